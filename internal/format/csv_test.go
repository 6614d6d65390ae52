package format

import (
	"encoding/csv"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/runs"
)

// claims has one of every kind, with every field.
var claims = []string{
	`{"game":"0.77","with_pass":false,"e":-1,"p":12,"s":0,"S":[],"method":"guy-smith"}`,
	`{"game":"0.516","with_pass":true,"e":16,"p":36,"s":16,"S":[0,1,3],"h":4,"method":"theorem1","values":[2,2,4],"values_from":0}`,
	`{"game":"0.1E2","with_pass":false,"e":1,"p":2,"s":0,"S":[],"method":"auto"}`,
	`{"game":"subtraction(2,1001)","with_pass":true,"pass_rule":"one-time","any_preperiod":true,"p":2,"s":0,"S":[],"method":"auto","exceptions":[]}`,
	`{"game":"0.7(03)","with_pass":true,"e":5,"p":2,"s":0,"S":[],"method":"auto","exceptions":[3,5]}`,
	`{"game":"0.6","with_pass":false,"values":[319],"values_from":1274955}`,
	`{"game":"0.03000000000303","with_pass":false}`,
	`{"game":"nim","with_pass":true,"e":3,"formula":"-1 + n + [2,1][n%2]","values":[2,1]}`,
	`{"game":"nim","with_pass":false,"e":-1,"formula":"[0,1][n%2]"}`,
	`{"game":"0.00001","with_pass":false}`,
	`{"game":"allbut(2,3)"}`,
	`{"game":"0.004","with_pass":false,"e":465384263796,"p":328226140474,"exceptions":[5,120]}`,
	`{"game":"0.33","quotient":"<a,b_1 | a2=1, b_1^3=b_1>","p_set":"a, b_1^2","pretending":"a b_1 1","e":0,"p":3}`,
	`{"game":"0.003","quotient":"< | >","p_set":"{}","pretending":"1 1"}`,
	`{"position":"0.77:1 + 0.77:5","genus":"5^057","tame":false}`,
}

func csvOf(t *testing.T, results ...proof.Result) string {
	t.Helper()
	var text strings.Builder
	w := NewCSV(&text)
	for _, r := range results {
		if err := w.Add(r); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// readBack gives defaults that would change any claim that left them open.
func readBack(t *testing.T, text string) (records []read.Record) {
	t.Helper()
	options := read.Options{PassRule: engine.OneTimePass, AnyPreperiod: true}
	if _, err := read.Stream("t.csv", strings.NewReader(text), options, func(r read.Record) bool {
		records = append(records, r)
		return true
	}); err != nil {
		t.Fatal(err)
	}
	return records
}

func TestEveryClaimIsReadBack(t *testing.T) {
	for _, text := range claims {
		var c certificate.Certificate
		if err := c.UnmarshalJSON([]byte(text)); err != nil {
			t.Fatal(err)
		}
		got := readBack(t, csvOf(t, proof.Result{Status: proof.Undecided, Certificate: &c}))
		if len(got) != 1 || got[0].Certificate.Fingerprint() != c.Fingerprint() {
			t.Errorf("%s is read back as %+v", text, got)
		}
	}
}

func TestAnInvalidRecordStaysInvalid(t *testing.T) {
	if got := readBack(t, csvOf(t, runs.Result(proof.Invalid))); len(got) != 1 || got[0].Err == nil || got[0].Line != 2 {
		t.Errorf("it is read back as %+v", got)
	}
}

func TestCSVUsersTextStaysText(t *testing.T) {
	marked := []string{"=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "＝1", "'quoted", "007", "1/2", "1E5", "12345678901234567890",
		"Mar-1", "1 March 2024", "Okt 5", "(5)", "$5", "5 pm", "2024-01-02T10:00", "NA", "n/a", "#N/A", "TRUE"}
	for _, label := range append([]string{"May", "Nab", "x;=6*7", "x\t=6*7", "7", "# 3", "a, \"b\"\nc; d", "**bold**", "Table 1 0.07"}, marked...) {
		r := runs.Result(proof.Refuted)
		r.ID, r.Source, r.Message, r.Input, r.Line = label, label, label, label, 0
		text := csvOf(t, r)
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		want := label
		if slices.Contains(marked, label) {
			want = "'" + label
		}
		for _, header := range []string{"id", "source", "message", "origin"} {
			if got := rows[1][slices.Index(rows[0], header)]; got != want {
				t.Errorf("the %s %q is written as %q", header, label, got)
			}
		}
		if got := readBack(t, text)[0].Certificate; !reflect.DeepEqual([]string{got.ID, got.Source}, []string{label, label}) {
			t.Errorf("%q is read back as %q and %q", label, got.ID, got.Source)
		}
	}
}

func TestOnlyFragileCodesAreMarked(t *testing.T) {
	for code, isMarked := range map[string]bool{
		"0.77": false, "0.07": false, "0.004": true, "4.124": true, "4.7": true, "0.0": true, "0.0001": true, "0.00001": true, "0.1E2": true, "0.1E": false, "0.3F": false, "0.1234567123": true, "0.(3)": false,
	} {
		if got := asCode(code); (got != code) != isMarked {
			t.Errorf("%s is written as %s", code, got)
		}
	}
}

func TestNumbersThatWouldBeRewrittenAreMarked(t *testing.T) {
	var c certificate.Certificate
	if err := c.UnmarshalJSON([]byte(`{"game":"0.106","with_pass":false,"e":465384263796,"p":32822614047,"exceptions":[5,120],"values":[1,0,0]}`)); err != nil {
		t.Fatal(err)
	}
	text := csvOf(t, proof.Result{Status: proof.Undecided, Certificate: &c, Finding: &proof.Unsolved{Searched: 793610404270}})
	for _, want := range []string{",'0.106,", ",'465384263796,32822614047,", ",'5 120,,1 0 0,", ",'793610404270,"} {
		if !strings.Contains(text, want) {
			t.Errorf("%s is not in %s", want, text)
		}
	}
}

func TestOtherSeparatorsAreQuoted(t *testing.T) {
	for _, label := range []string{"x;=6*7", "x\t=6*7"} {
		if text := csvOf(t, proof.Result{Status: proof.Invalid, ID: label}); !strings.Contains(text, "\n\""+label+"\",") {
			t.Errorf("%q is not quoted in %s", label, text)
		}
	}
}

func TestCSVMark(t *testing.T) {
	ours, mark := csvOf(t), regexp.MustCompile(CSVMark)
	if !mark.MatchString(ours) || !mark.MatchString(strings.ReplaceAll(ours, ",", ";")) || mark.MatchString("game,e,p\n"+ours) {
		t.Error("the mark is the last cell of the first line, and nothing else")
	}
}
