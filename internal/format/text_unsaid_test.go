package format

import (
	"testing"

	"github.com/mexcheck/mexcheck/certificate/proof"
)

func TestEachInputIsToldOnceThatItMustSay(t *testing.T) {
	for records, rest := range map[int]string{
		1: "",
		2: "INVALID    a.csv: the record on line 2 does not say either\n",
		6: "INVALID    a.csv: 5 more records do not say either, on lines 2, 3, 4, 5, 6\n",
		7: "INVALID    a.csv: 6 more records do not say either, on lines 2, 3, 4, 5, 6, …\n",
	} {
		var unsaid Unsaid
		got := ""
		for line := 1; line <= records; line++ {
			got += unsaid.Once(proof.Result{Input: "a.csv", Line: line, LacksPass: true}, "a\n")
		}
		got += unsaid.Once(proof.Result{Input: "b.csv", Line: 1, LacksPass: true}, "b\n") + unsaid.Rest()
		if want := "a\n" + rest + "b\n"; got != want {
			t.Errorf("%d records give %q, not %q", records, got, want)
		}
	}
}
