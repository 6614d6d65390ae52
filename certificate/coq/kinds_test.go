package coq

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/engine"
)

const kaylesExceptions = "3,6,9,11,15,18,21,22,28,34,39,57,70" // Guy and Smith's, less heap 0

// Each verdict comes with a part of its theorem, and a change to the statement that reverses it.
var verdicts = []struct{ certificate, uses, old, new string }{
	{`{"game":"0.3F","with_pass":false,"e":0,"p":6,"s":3}`, "Alone 0 6", "saltus := 3", "saltus := 4"},
	{`{"game":"0.3F","with_pass":false,"e":0,"p":6,"s":3}`, "holds", "[0; 3; 15]", "[0; 3; 7]"},
	{`{"game":"0.B","with_pass":false,"e":0,"p":2}`, "GuySmith.window", "period := 2", "period := 1"},
	{`{"game":"0.8B","with_pass":true,"e":4,"p":7,"s":4}`, "Carry.Over", "last_exception := 4", "last_exception := 3"},
	{`{"game":"0.CA","with_pass":true,"e":0,"p":2,"s":1}`, "Carry.Over", "saltus := 1", "saltus := 2"},
	{`{"game":"laskers-nim","with_pass":false,"e":0,"p":4,"s":4}`, "Repeating [4] [3]", "v 0 4 4", "v (-1) 4 4"},
	{`{"game":"0.(1)","with_pass":true,"pass_rule":"one-time","e":0,"p":1}`, "One_time_pass", "v 0 1 0", "v (-1) 1 0"},
	{`{"game":"nim","with_pass":false,"e":-1,"p":1,"s":1}`, "AllBut.window", "All_but []", "All_but [1]"},
	{`{"game":"nim","with_pass":true,"pass_rule":"one-time","e":0,"p":2,"s":2}`, "Carry.Over", "v 0 2 2", "v 0 1 1"},
	{`{"game":"allbut(2)","with_pass":false,"e":-1,"p":4,"s":2}`, "All_but [2]", "4 2 []", "2 1 []"},
	{`{"game":"subtraction(1,1001)","with_pass":false,"e":-1,"p":2}`, "Subtraction [1; 1001]", "1001", "1000"},
	{`{"game":"subtraction(1,2)","with_pass":true,"pass_rule":"one-time","e":3,"p":3}`, "one_time_window", "v 3 3", "v 0 3"},
	{`{"game":"0.77","with_pass":false,"values":[1,2,3,1,4]}`, "Values.listed", "1; 4]", "1; 5]"},
	{`{"game":"0.77","with_pass":false,"e":70,"p":12,"exceptions":[` + kaylesExceptions + `]}`, "has_exceptions", "; 70]", "]"},
	{`{"game":"0.77","with_pass":false,"e":80,"p":24,"values":[1,2],"exceptions":[` + kaylesExceptions + `]}`, "has_values", "[3;", "[2; 3;"},
	{`{"game":"0.77","with_pass":false,"any_preperiod":true,"p":24,"values":[1,2]}`, "exists e", "e 24", "e 18"},
	{`{"game":"0.57","with_pass":true,"any_preperiod":true,"p":18,"s":12}`, "exists e", "e 18 12", "e 18 11"},
	{`{"game":"0.3F","with_pass":false,"any_preperiod":true,"p":12,"s":6}`, "exists e", "e 12 6", "e 12 5"},
	{`{"game":"0.77","with_pass":false,"any_preperiod":true,"p":12,"exceptions":[` + kaylesExceptions + `]}`, "exists e", "[3; 6;", "[6;"},
	{`{"game":"0.33","with_pass":false,"word":"(012)"}`, "last_exception := -1; period := 3", "[0; 1; 2]", "[0; 2; 1]"},
	{`{"game":"0.33","with_pass":false,"word":"(12 0)","values_from":1,"p":6}`, "regular v 0 3 0 []", "v 0 3", "v 0 4"},
	{`{"game":"0.03","with_pass":false,"word":"0^2 1^2"}`, "has_values v 0 [0; 0; 1; 1]", "v 0", "v 1"},
	{`{"game":"0.03","with_pass":false,"e":0,"formula":"n%4 in (2, 3)"}`, "has_formula", "(Subtraction [2])", "(Subtraction [1])"},
	{`{"game":"0.77","with_pass":false,"values":[1,4],"values_at":[1,5]}`, "has_values_at v [(1, 1); (5, 4)]", "(5, 4)", "(4, 4)"},
	{`{"game":"0.77","with_pass":false,"e":70,"p":12,"exceptions":[0,` + kaylesExceptions + `]}`, "is_exception v 70 12 0 [] 0", "[] 0", "[] 1"},
	{`{"game":"0.77","with_pass":false,"any_preperiod":true,"p":12,"exception_count":13}`, "has_exception_count", "13", "14"},

	{`{"game":"0.77","with_pass":false,"values":[1,5],"values_at":[1,5]}`, "wrong_value_at", "(5, 5)", "(5, 4)"},
	{`{"game":"0.77","with_pass":false,"e":70,"p":12,"exceptions":[` + kaylesExceptions + `],"exception_count":14}`, "of_count", "[] 14", "[] 13"},
	{`{"game":"0.33","with_pass":false,"e":5,"p":3,"exceptions":[0]}`, "of_heap", "(Subtraction [1; 2])", "(Code [4; 7])"},
	{`{"game":"0.77","with_pass":false,"any_preperiod":true,"p":24,"exceptions":[3],"exception_count":13}`, "of_list", "[3]", "[" + strings.ReplaceAll(kaylesExceptions, ",", "; ") + "]"},
	{`{"game":"0.77","with_pass":false,"e":69,"p":12}`, "wrong_relation (Table.reader _ _) 82", ":= 69", ":= 70"},
	{`{"game":"4.7","with_pass":false,"e":-1,"p":2}`, "wrong_relation (Table.reader _ _) 2", ":= -1", ":= 0"},
	{`{"game":"0.77","with_pass":false,"e":70,"p":12,"values":[1,2,4]}`, "wrong_value (Table.reader _ _) 3", "2; 4]", "2; 3]"},
	{`{"game":"0.77","with_pass":false,"values_from":2,"values":[2,4]}`, "wrong_value (Table.reader _ _) 3", "2; 4]", "2; 3]"},
	{`{"game":"0.77","with_pass":false,"e":69,"p":12,"values":[1,2],"exceptions":[3]}`, "wrong_relation (Table.reader _ _) 82", "v 69 12 0 [] /", "v 70 12 0 [] /"},
	{`{"game":"0.77","with_pass":false,"e":70,"p":12,"values":[1,2],"exceptions":[3,6]}`, "of_list", "[3; 6]", "[" + strings.ReplaceAll(kaylesExceptions, ",", "; ") + "]"},
	{`{"game":"0.77","with_pass":false,"e":70,"p":12,"exceptions":[` + kaylesExceptions + `,500]}`, "of_list", "; 500", ""},
	{`{"game":"0.77","with_pass":false,"any_preperiod":true,"p":6,"values":[1,2],"exceptions":[3]}`, "wrong_for_ever", "regular v e 6", "regular v e 12"},
	{`{"game":"0.77","with_pass":false,"any_preperiod":true,"p":12,"values":[1,3]}`, "wrong_value (Table.reader _ _) 2", "[1; 3]", "[1; 2]"},
	{`{"game":"0.33","with_pass":false,"word":"(011)"}`, "wrong_value (Table.reader _ _) 2", "[0; 1; 1]", "[0; 1; 2]"},
	{`{"game":"0.33","with_pass":false,"word":"(01)"}`, "wrong_relation (Table.reader _ _) 2", "period := 2", "period := 3"},
}

func TestCoqAcceptsEachKindOfVerdictAndRefusesItsOpposite(t *testing.T) {
	var all []certificate.Certificate
	var opposites string
	for _, v := range verdicts {
		c := parse(t, v.certificate)
		n := theoremsOf(t, c)[0]
		if text := n.text(n.tactic); !strings.Contains(text, v.uses) {
			t.Errorf("%q is not in %s", v.uses, text)
		}
		all, opposites = append(all, c...), opposites+refusedText(t, n, v.old, v.new)
	}
	mustProve(t, all, 15)
	mustAccept(t, opposites)
}

// 0.123456789 climbs by 1 in 2, but for the heaps 2^k + 6.
func TestAFarCounterexampleIsFollowedByTheAutomaton(t *testing.T) {
	const claim = `{"game":"0.123456789","with_pass":false,"e":%d,"p":2,"s":1,"method":"automaton"}`
	far := theoremsOf(t, parse(t, fmt.Sprintf(claim, 1100)))[0]
	if want := "Carry.wrong_far_heap (Carry.Alone 1100 2) 2054 1024"; !strings.Contains(far.tactic, want) {
		t.Errorf("the proof is %s, not %s", far.tactic, want)
	}
	far = theoremsOf(t, parse(t, fmt.Sprintf(claim, 40)))[0] // the same, but quick
	far.script = by(cost{}, "Carry.wrong_far_heap (Carry.Alone 40 2) 70 32").after("Reader.suppose")
	// The true claim about 0.137F has the same numbers.
	mustAccept(t, proofsText([]numbered{far})+refusedText(t, far, "[0; 1; 2; 3; 4; 5; 6; 7; 8; 9]", "[0; 1; 3; 7; 15]"))
}

func TestCoqAcceptsTheHexadecimalFixtures(t *testing.T) {
	needLong(t)
	tooLarge := func(c certificate.Certificate) bool { return c.ID == "settles late" }
	mustProve(t, slices.DeleteFunc(fixture(t, "hexadecimal.jsonl"), tooLarge), 0)
}

var sweepSample = flag.Int("coq.sweep", 600, "with -coq.long, how many of the three-digit sweep's true claims Coq checks, drawn with a fixed seed")

// sweep returns the claims of the three-digit sweep, the true ones cheapest first.
func sweep(t testing.TB) (proved, refuted []certificate.Certificate) {
	seconds := map[engine.Sequence]float64{}
	sequence := func(c certificate.Certificate) engine.Sequence {
		return c.Claim.(certificate.Regularity).Sequence
	}
	text := contents(t, "../../fixtures/three-digit-hexadecimal.csv")
	_, err := read.Stream("sweep.csv", strings.NewReader(text), read.Options{WithPass: new(false)}, func(record read.Record) bool {
		must(t, record.Err)
		result, err := Judge{Verifier: verifier}.Verify(t.Context(), record.Certificate)
		must(t, err)
		switch c := record.Certificate; result.Status {
		case proof.Proved:
			written, _ := theoremOf(result)
			proved, seconds[sequence(c)] = append(proved, c), written.cost.seconds
		case proof.Refuted:
			refuted = append(refuted, c)
		}
		return true
	})
	must(t, err)
	if len(proved) != 2076 || len(refuted) != 5 {
		t.Fatalf("%d claims can be exported, and %d are false", len(proved), len(refuted))
	}
	slices.SortStableFunc(proved, func(a, b certificate.Certificate) int { return cmp.Compare(seconds[sequence(a)], seconds[sequence(b)]) })
	return proved, refuted
}

func TestCoqAcceptsASampleOfTheSweep(t *testing.T) {
	needLong(t)
	proved, refuted := sweep(t)
	rand.New(rand.NewPCG(3, 15)).Shuffle(len(proved), func(i, j int) { proved[i], proved[j] = proved[j], proved[i] })
	mustProve(t, append(refuted, proved[:min(len(proved), *sweepSample)]...), 5)
}
