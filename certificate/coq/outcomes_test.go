package coq

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// mustProveAll has Coq accept the theorems, and then the text that shows what it refuses.
func mustProveAll(t *testing.T, theorems []numbered, refused string) {
	t.Helper()
	needLong(t)
	for i := range theorems {
		theorems[i].record = int64(i + 1)
	}
	refused = requirement.ReplaceAllString(refused, "") // each import makes every later refusal slower
	if output := mustAccept(t, proofsText(theorems)+assumptionsText(theorems)+refused); output != closed {
		t.Errorf("coqc says:\n%s", output)
	}
}

const (
	dawsonsZeros = `n%34 in (5, 9, 21, 25, 29)`
	powersOfTwo  = `"game":"0.123456789","with_pass":false` // its values have a formula, and no relation
)

// Each verdict comes with a part of its proof, and a change to the statement that reverses it.
var outcomeVerdicts = []struct{ certificate, uses, old, new string }{
	{`{"game":"subtraction(1,4,10)","with_pass":false,"outcomes":true,"e":10,"p":11}`, "window OutcomeWindow.normal", "v 10", "v 9"},
	{`{"game":"subtraction(1,4,10)","misere":true,"e":11,"p":11}`, "window OutcomeWindow.misere", "v 11", "v 10"},
	{`{"game":"subtraction(1,1001)","misere":true,"e":-1,"p":2}`, "OutcomeWindow.window", "1001", "1000"},
	{`{"game":"0.1","misere":true,"e":1,"p":1}`, "OutcomeWindow.window", "[0; 1]", "[0; 2]"},
	{`{"game":"allbut(1,2,3)","misere":true,"e":7,"p":1}`, "OutcomeWindow.window", "v 7", "v 6"},
	{`{"game":"0.(003)","with_pass":false,"outcomes":true,"e":2,"p":1}`, "Laws.other_period", "v 2", "v 1"},
	{`{"game":"0.(003)","with_pass":false,"outcomes":true,"e":2,"p":3}`, "OutcomeWindow.window", "v 2 3", "v 1 3"},
	{`{"game":"0.07","with_pass":false,"outcomes":true,"any_preperiod":true,"p":68,"exceptions":[1,15,35]}`, "Zeros.period", "[1; 15; 35]", "[1; 15]"},
	{`{"game":"0.07","with_pass":false,"outcomes":true,"e":100000,"p":34}`, "Laws.other_period", " 34", " 17"},
	{`{"game":"0.07","with_pass":false,"e":34,"losing":"` + dawsonsZeros + ` or n == 35"}`, "by_relation", "(Int 35)", "(Int 36)"},
	{`{"game":"0.07","with_pass":false,"e":35,"losing":"` + dawsonsZeros + ` and n != 1000"}`, "by_relation", "1000", "1025"},
	{`{"game":"0.57","with_pass":true,"outcomes":true,"e":0,"p":1}`, "Heap_pass", "v 0 1", "v (-1) 1"},
	{`{"game":"laskers-nim","with_pass":false,"outcomes":true,"e":0,"p":1}`, "regular v 4 4 0 []", "v 0 1", "v (-1) 1"},
	{`{"game":"nim","with_pass":true,"pass_rule":"one-time","outcomes":true,"e":0,"p":1}`, "One_time_pass", "v 0 1", "v (-1) 1"},
	{`{` + powersOfTwo + `,"outcomes":true,"e":20,"p":1}`, "FormulaLaw.period", "v 20", "v 0"},
	{`{` + powersOfTwo + `,"e":20,"losing":"n == 0"}`, "FormulaLaw.other_formula", "(Int 0)", "(Int 1000000)"},
	{`{"game":"0.75","misere":true,"e":7,"p":2,"values":[0,1]}`, "Pretending.period", "v 7 2", "v (-1) 1"},
	{`{"game":"0.75","misere":true,"values":[1],"values_from":100000}`, "Pretending.reader", "100000", "1"},
	{`{"game":"0.07","misere":true,"losing":[2,3,7,8,12],"through":15}`, "Sums.reader", "1 15", "1 16"},
	{`{"game":"grundy","misere":true,"values":[1,1,1,0],"values_from":0}`, "Sums.reader Grundy", "v 0", "v 1"},
	{`{"game":"0.33","with_pass":false,"word":"01(201)","e":0,"p":6,"exceptions":[]}`, "regular v 1 3 0 []", "v 1 3", "v 1 2"},
	{`{"game":"subtraction(a)","for":"a=1..3","misere":true,"word":"(1^a 0^a)","p":"4*a"}`, "Laws.other_period", "has_word v 0", "has_word v 1"},
	{`{"game":"0.33","misere":true,"word":"(NPN)","e":5,"p":9}`, "regular v (-1) 3 0 []", "(-1) 3", "(-1) 4"},

	{`{"game":"0.07","with_pass":false,"e":35,"losing":"` + dawsonsZeros + ` or n == 1000000000000"}`, "wrong_formula (Laws.reader", "1000000000000", "340000000005"},
	{`{"game":"0.07","with_pass":false,"e":35,"losing":"` + dawsonsZeros + ` or n == 50000"}`, "wrong_formula (Laws.reader", "50000", "34005"},
	{`{"game":"0.33","misere":true,"e":0,"losing":"n%3 == 1 or n == 3000000000000"}`, "wrong_formula (Laws.reader", "3000000000000", "3000000000001"},
	{`{` + powersOfTwo + `,"e":20,"losing":"n == 1000000000000"}`, "wrong_formula (FormulaLaw.reader", "1000000000000", "0"},
	{`{"game":"0.75","misere":true,"e":7,"losing":"n == 1000000000002"}`, "Pretending.reader", "1000000000002", "1"},
	{`{"game":"0.07","with_pass":false,"outcomes":true,"any_preperiod":true,"p":17}`, "wrong_for_ever", "e 17", "e 34"},
	{`{"game":"0.77","with_pass":false,"word":"(0)","e":70,"p":12}`, "wrong_value", "(Code [0; 7; 7])", "(Code [0])"},
}

func TestCoqAcceptsEachVerdictOnOutcomesAndRefusesItsOpposite(t *testing.T) {
	var theorems []numbered
	var opposites string
	for _, v := range outcomeVerdicts {
		n := theoremsOf(t, parse(t, v.certificate))[0]
		if text := n.text(n.tactic); !strings.Contains(text, v.uses) {
			t.Errorf("%q is not in %s", v.uses, text)
		}
		theorems, opposites = append(theorems, n), opposites+refusedText(t, n, v.old, v.new)
	}
	if count := strings.Count(proofsText(theorems), " : ~ "); count != 7 {
		t.Errorf("there are %d refutations", count)
	}
	mustProveAll(t, theorems, opposites)
}

// falsehoods make a true statement false. The first that fits is used.
var falsehoods = []struct {
	part    *regexp.Regexp
	becomes string
}{
	{regexp.MustCompile(`(has_values v \d+|values :=) \[`), "$1 [7; "},
	{regexp.MustCompile(`(has_losing v \d+ \d+) \[\d+; `), "$1 ["},
	{regexp.MustCompile(`(has_formula v \d+) \(Not `), "$1 (Neg "},
	{regexp.MustCompile(`regular v \d+ (\d+)`), "regular v (-1) (${1} + 1)"},
}

func TestCoqAcceptsTheSharedOutcomesAndWordsAndRefusesTheirOpposites(t *testing.T) {
	var theorems []numbered
	var opposites string
	for line := range strings.Lines(contents(t, "../../fixtures/cases/outcomes.jsonl") + contents(t, "../../fixtures/cases/words.jsonl")) {
		var shared struct {
			Certificate json.RawMessage
			Expect      struct{ Status proof.Status }
		}
		if must(t, json.Unmarshal([]byte(line), &shared)); shared.Expect.Status != proof.Proved && shared.Expect.Status != proof.Refuted {
			continue
		}
		c := parse(t, string(shared.Certificate))
		n, opposite := theoremsOf(t, c)[0], ""
		if strings.HasPrefix(n.statement, "~ ") != (shared.Expect.Status == proof.Refuted) {
			t.Errorf("%s has the theorem %s", line, n.statement)
		}
		strict, err := exacting.Verify(t.Context(), c[0])
		switch must(t, err); {
		case strict.Status == proof.Refuted && strict.Repaired != nil:
			opposite = "~ " + theoremsOf(t, []certificate.Certificate{*strict.Repaired})[0].statement
		case strict.Status == proof.Refuted: // Grundy's game has no known period but 0
			opposite = strings.Replace(n.statement, "regular v 6 3", "regular v 6 0", 1)
		case strict.Status == proof.Proved:
			if least := theoremsBy(t, exacting, c)[0]; least.statement != n.statement {
				theorems = append(theorems, least)
			}
			fallthrough
		default:
			for i := 0; opposite == "" || opposite == n.statement; i++ {
				opposite = falsehoods[i].part.ReplaceAllString(n.statement, falsehoods[i].becomes)
			}
		}
		theorems, opposites = append(theorems, n), opposites+refusedText(t, n, n.statement, opposite)
	}
	t.Logf("%d theorems", len(theorems))
	mustProveAll(t, theorems, opposites)
}

var randomGames = flag.Int("coq.outcomes", 12, "with -coq.long, of how many games Coq checks claims about outcomes, drawn with a fixed seed")

func randomOutcomes(random *rand.Rand) string {
	digits := func(alphabet string, most int) (text string) {
		for range 1 + random.IntN(most) {
			text += string(alphabet[random.IntN(len(alphabet))])
		}
		return text
	}
	games := []string{
		"0." + digits("0123", 8), "0." + digits("0123", 3) + "(" + digits("00123", 3) + ")",
		fmt.Sprintf("subtraction(%d,%d,%d)", 1+random.IntN(4), 5+random.IntN(6), 11+random.IntN(20)), fmt.Sprintf("allbut(%d,%d)", 1+random.IntN(2), 3+random.IntN(5)),
		"0." + digits("01234567", 3), "4." + digits("01234567", 2), "0." + digits("0123456789ABCDEF", 2), "0." + digits("1357", 2) + "(" + digits("1357", 2) + ")",
	}
	plays := []string{`"with_pass":false`, `"misere":true`, `"with_pass":true`, `"with_pass":true,"pass_rule":"one-time"`}
	game := random.IntN(len(games))
	if game >= 4 {
		plays = plays[:3]
	}
	return fmt.Sprintf(`"game":"%s","outcomes":true,%s`, games[game], plays[random.IntN(len(plays))])
}

// The claims are near the sequence's own period, so that some are true and some are false. Only its cost may keep one from Coq.
func TestCoqAcceptsEveryPlanForRandomOutcomes(t *testing.T) {
	needLong(t)
	quick := proof.NewVerifier(proof.Options{MaxHeaps: 4000, MaxOrder: 48, MaxPositions: 20_000, MaxNodes: 20_000})
	random, judge := rand.New(rand.NewPCG(25, 1)), Judge{Verifier: quick, Refutations: true, MaxTime: time.Second}
	tooLarge := regexp.MustCompile("too (large|far) for Coq")
	var project Project
	for range *randomGames {
		sequence := randomOutcomes(random)
		s, _ := certificate.SequenceOf(parse(t, "{"+sequence+`,"e":0,"p":1}`)[0].Claim)
		solved, err := quick.Solve(t.Context(), s)
		must(t, err)
		e, p := int64(3), int64(2)
		if solved.Status == proof.Proved {
			own := solved.Certificate.Claim.(certificate.Regularity).Relation
			e, p = own.E, own.P
		}
		w, err := quick.Values(t.Context(), s, e+p)
		must(t, err)
		word, losing := "", "n < 0"
		for heap := range e + p + 1 {
			if word += map[bool]string{true: "("}[heap == e+1] + fmt.Sprint(w[heap]); heap > e && w[heap] == 0 {
				losing += fmt.Sprintf(" or n%%%d == %d", p, heap%p)
			}
		}
		for _, claim := range []string{
			fmt.Sprintf(`"e":%d,"p":%d`, e-1+random.Int64N(3), p*(1+random.Int64N(3))),
			fmt.Sprintf(`"any_preperiod":true,"p":%d,"exception_count":%d`, p+p*random.Int64N(2)+random.Int64N(3)/2, random.IntN(2)),
			fmt.Sprintf(`"word":"%s)","e":%d,"p":%d`, word, e+random.Int64N(3), 2*p),
			fmt.Sprintf(`"e":%d,"losing":"%s"`, e, losing),
			fmt.Sprintf(`"e":%d,"losing":"%s or n == %d"`, e, losing, 1e12+random.Int64N(p)),
			fmt.Sprintf(`"values_from":%d,"values":[%d]`, random.IntN(40), random.IntN(2)),
		} {
			if solved.Status != proof.Proved && strings.Contains(claim, "any_preperiod") {
				continue // it would only be sought again
			}
			result, err := judge.Verify(t.Context(), parse(t, "{"+sequence+","+claim+"}")[0])
			must(t, err)
			isSettled := result.Status == proof.Refuted || strings.HasPrefix(result.Message, "the claim is true")
			if project.Add(result) == "" && isSettled && !tooLarge.MatchString(result.Message) {
				t.Errorf("{%s,%s}: %s", sequence, claim, result.Message)
			}
		}
	}
	t.Logf("%d theorems, in about %s", len(project.theorems), project.Time())
	mustProveAll(t, project.theorems, "")
}

func TestOutcomesThatCoqIsNotGiven(t *testing.T) {
	judge := Judge{Verifier: verifier, MaxTime: time.Minute}
	for text, want := range map[string]string{
		`{"game":"0.33","misere":true,"e":1000000000,"p":3}`:                       "--max-coq-time",
		`{"game":"0.07","with_pass":false,"losing":[100033],"values_from":100032}`: "--max-coq-time",
	} {
		if result, err := judge.Verify(t.Context(), parse(t, text)[0]); err != nil || result.Proof != nil || !strings.Contains(result.Message, want) {
			t.Errorf("%s: got %s, %v; want %s", text, result.Message, err, want)
		}
	}
}
