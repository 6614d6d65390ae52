package checker

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/internal/job"
)

// With the test that the form has a control for each field of each kind, this shows that it can state any claim.
func TestEveryClaimComesBackFromItsAddress(t *testing.T) {
	met := map[string]bool{"mention": true} // which claims nothing
	paths, _ := filepath.Glob("../../../fixtures/cases/*.jsonl")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			var c struct{ Certificate certificate.Certificate }
			if json.Unmarshal([]byte(line), &c) != nil || c.Certificate.Claim == nil || certificate.ClaimsNothing(c.Certificate.Claim) {
				continue
			}
			form, _ := url.ParseQuery(AddressOf(c.Certificate.Claim))
			r := Request{Job: form.Get("job"), Fields: fields{}}
			for name := range form {
				r.Fields[name] = form.Get(name)
			}
			met[form.Get("kind")] = true
			run, err := r.job()
			again := slices.Collect(run.Preview(func(job.Input) bool { return true }))
			if err != nil || len(again) != 1 || certificate.Gist(again[0].Certificate.Claim) != certificate.Gist(c.Certificate.Claim) {
				t.Errorf("%.300s is not %.300s: %v", form, c.Certificate.Fingerprint(), err)
			}
		}
	}
	for _, kind := range certificate.Kinds() {
		if !met[kind.Name] {
			t.Errorf("no case is of the kind %s", kind.Name)
		}
	}
}
