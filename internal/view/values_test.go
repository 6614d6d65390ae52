package view

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

func cardOf(t *testing.T, stored string) Card {
	var r proof.Result
	if err := json.Unmarshal([]byte("{"+stored+"}"), &r); err != nil {
		t.Fatalf("%s: %v", stored, err)
	}
	return Of(r)
}

func (t *ValueTable) lines() (lines []string) {
	for _, row := range t.Rows {
		line := map[bool]string{true: "… "}[row.AfterGap] + fmt.Sprint(row.First, ":")
		for _, value := range row.Values {
			line += " " + value.Text + map[bool]string{true: "*"}[value.IsException]
		}
		lines = append(lines, line)
	}
	return lines
}

// Each row is held against the reference engine, and each star against the relation, stepped forwards one period at a time.
func TestATableHasTheTrueValuesAndStarsExactlyTheExceptions(t *testing.T) {
	verifier := proof.NewVerifier(proof.Options{})
	for _, c := range []struct {
		game string
		pass engine.Pass
		last string // how the last row starts
	}{
		{"0.77", "", "72:"}, {"0.07", "", "68:"}, {"0.45", "", "… 500:"}, {"0.156", "", "3619:"}, {"0.3F", "", "24:"}, {"nim", "", "24:"},
		{"0.516", engine.HeapPass, "54:"}, {"S(100,201)", "", "300:"}, {"0.123456789", "", "40:"},
	} {
		game, _ := engine.ParseCode(c.game)
		r, err := verifier.Solve(t.Context(), engine.Sequence{Game: game, Pass: c.pass})
		if err != nil {
			t.Fatal(err)
		}
		card := Of(r)
		table := card.ValueTable(t.Context(), verifier)
		if lines := table.lines(); len(lines) > mostRows || !strings.HasPrefix(lines[len(lines)-1], c.last) {
			t.Errorf("%s has the rows %q", c.game, lines)
		}
		last, least := table.Rows[len(table.Rows)-1].First+40, card.Least.Relation
		if least != nil {
			last = max(last, least.E+least.P)
		}
		truth, _ := engine.NewReference(game, c.pass).Values(t.Context(), c.pass != "", int(last))
		for _, row := range table.Rows {
			for i, shown := range row.Values {
				heap := row.First + int64(i)
				later, expected := heap, truth[heap]
				for ; least != nil && later <= least.E; later += least.P {
					expected += least.Step(later)
				}
				if want := (Value{fmt.Sprint(truth[heap]), truth[later] != expected}); shown != want {
					t.Errorf("%s shows %v at heap %d, not %v", c.game, shown, heap, want)
				}
			}
		}
	}
}

func TestARecordPeriodIsCutAndNeedsFewHeaps(t *testing.T) {
	c := cardOf(t, `"status":"proved","certificate":{"game":"0.106","with_pass":false,"e":465384263796,"p":328226140474},`+
		`"least":{"e":465384263796,"p":328226140474,"s":0,"S":[]},"least_preperiod":465384263797`)
	table := c.ValueTable(t.Context(), proof.NewVerifier(proof.Options{MaxHeaps: 200}))
	if len(table.Rows) != 8 || !strings.Contains(table.Notes[0], "328,226,140,474, from heap 465,384,263,797 on") {
		t.Errorf("the table is %q, with %q", table.lines(), table.Notes)
	}
	if s := c.Claim.Statement(); s.Lead[0] != "for every n > 465,384,263,796," || s.Display[0] != "G(n+328,226,140,474) = G(n)" || s.Brief != "e = 465384263796, p = 328226140474" {
		t.Errorf("the statement is %q", s)
	}
}

func TestOnlyAProofForEveryHeapHasATable(t *testing.T) {
	for _, stored := range []string{
		`"status":"refuted","certificate":{"game":"0.77","with_pass":false,"e":7,"p":12}`,
		`"status":"undecided","certificate":{"game":"0.007","with_pass":false}`,
		`"status":"proved","certificate":{"game":"0.77","with_pass":false,"values":[1,2,3]}`,
		`"status":"proved","certificate":{"position":"0.77:2","genus":"2^20"}`,
		`"status":"invalid"`,
	} {
		if table := cardOf(t, stored).ValueTable(t.Context(), proof.NewVerifier(proof.Options{})); table != nil {
			t.Errorf("%s has the table %v", stored, table)
		}
	}
}
