package coq

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

var agreementGames = flag.Int("coq.games", 60, "how many random games the Go rules and the Coq checker are compared on")

// window is a window rule, perhaps applied to a lift, in a form that is easy to vary.
type window struct {
	rule certificate.Method
	h    *int64
	lift *lift
}

type lift struct{ e, m int64 }

func (w window) plan() (how plan.Plan) {
	switch w.rule {
	case certificate.Corollary1:
		how, _ = plan.Named(certificate.Regularity{Method: w.rule, H: w.h})
	case certificate.Theorem1:
		how = plan.Theorem1{H: *w.h}
	default:
		how = plan.GuySmith{}
	}
	if w.lift != nil {
		return plan.Lifting{E: w.lift.e, M: w.lift.m, Lift: how}
	}
	return how
}

func (w window) String() string {
	term, _ := planTerm(engine.Sequence{}, w.plan())
	return term
}

// question is a claim with a plan, and what the Go rules say of the pair.
type question struct {
	claim      certificate.Regularity
	how        window
	status     proof.Status
	conditions []proof.Check // of Theorem 1 or Corollary 1
}

// answerDefinition gives the checker's verdict, then its answer to each condition of the rule.
const answerDefinition = `From Mexcheck Require Import Lifting Table Plans.
Definition answer C how rule e m :=
  let g := Code (game C) in let pass := rule_for (with_pass C) in let p := period C in
  let (G, v) := sequences g pass (last_heap rule g e (m * p)) in
  (Values.values_test v (values_from C) (values C) && Checker.check how g pass (last_exception C) p (saltus C) (residues C))%bool ::
  conditions rule g pass G v e (m * p) (m * saltus C) (lift_residues m p (residues C)).
`

func TestGoAndCoqAgree(t *testing.T) {
	source := importsText([]string{"Checker", "Values", "Corollary1", "Theorem1"}) + answerDefinition
	mustAccept(t, source) // skips early without Coq
	questions := randomQuestions(t, *agreementGames)
	for _, q := range questions {
		by := cmp.Or(q.how.lift, &lift{max(0, q.claim.Relation.E), 1})
		source += fmt.Sprintf("Eval vm_compute in answer %s %s %s %d %d.\n", claimTerm(q.claim), q.how, window{rule: q.how.rule, h: q.how.h}, by.e, by.m)
	}
	answers := regexp.MustCompile(`(?s)= \[(.*?)\]`).FindAllStringSubmatch(mustAccept(t, source), -1)
	if len(answers) != len(questions) {
		t.Fatalf("Coq gave %d answers to %d questions", len(answers), len(questions))
	}

	seen := map[string]int{}
	for i, q := range questions {
		want := []string{fmt.Sprint(q.status == proof.Proved)}
		for _, condition := range q.conditions {
			want = append(want, fmt.Sprint(condition.OK))
			seen[fmt.Sprint(q.how.rule, " ", condition.Name, " ", condition.OK)]++
		}
		got := strings.Fields(strings.ReplaceAll(answers[i][1], ";", " "))
		if len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
			t.Errorf("%s by %s: Go says %v, and Coq %v", claimTerm(q.claim), q.how, want, got)
		}
		seen[fmt.Sprint(q.how.rule, " lifted=", q.how.lift != nil, " ", q.status)]++
		seen[string(q.status)]++
	}
	t.Logf("%d certificates: %d proved, %d rejected, %d refuted", len(questions), seen["proved"], seen["rejected"], seen["refuted"])
	// Each of the 10 conditions holds and fails; there are 3 statuses, in all and
	// for either paper rule with and without a lift; Guy–Smith never rejects.
	if want := 10*2 + 3 + 3*4 + 2; len(seen) != want {
		t.Errorf("the questions are of %d kinds, not %d: %v", len(seen), want, seen)
	}
}

// randomQuestions gives, for each game, true claims and their near misses.
func randomQuestions(t *testing.T, games int) (questions []question) {
	random := rand.New(rand.NewPCG(7, 516))
	for found := 0; found < games; {
		claim, how, ok := randomTrueClaim(t, random, found%3)
		if !ok {
			continue
		}
		found++
		if how.rule == certificate.Corollary1 && how.lift == nil {
			how.lift = &lift{e: claim.Relation.E + 1, m: 2} // few need a lift, but any may have one
		}
		asGiven := window{rule: how.rule, h: how.h}
		bases := []question{{claim: claim, how: asGiven}}
		if how.lift != nil {
			bases = append(bases, question{claim: claim, how: how}, question{claim: lifted(claim, *how.lift), how: asGiven})
		}
		for _, q := range bases {
			questions = append(questions, askGo(t, q))
			for range 4 {
				if q := nearMiss(q, random); (certificate.Certificate{Claim: named(q.claim, q.how)}).Validate() == nil {
					questions = append(questions, askGo(t, q))
				}
			}
		}
	}
	return questions
}

// randomTrueClaim tries one game, for a small proof by the given one of the three rules.
func randomTrueClaim(t *testing.T, random *rand.Rand, rule int) (claim certificate.Regularity, how window, ok bool) {
	text, mask := fmt.Sprint(4*random.IntN(2), "."), []int{7, 7, 7, 3}[random.IntN(4)]
	for range 1 + random.IntN(4) {
		text += fmt.Sprint(random.IntN(8) & mask)
	}
	code, err := engine.ParseCode(text)
	must(t, err)
	var relations [2]certificate.Relation
	for i := range relations {
		values, err := engine.NewReference(code, engine.HeapPass).Values(t.Context(), i == 1 && rule > 0, 200)
		must(t, err)
		if relations[i], ok = bruteforce.Least(values, 50, 40); !ok {
			return claim, how, false
		}
		claim = certificate.Regularity{Sequence: engine.Sequence{Game: code, Pass: bruteforce.PassIf(rule > 0)}, Relation: relations[i], Method: certificate.Auto, Values: values[1:6], ValuesFrom: 1}
	}
	result := verify(t, claim)
	how = window{rule: result.Method}
	if result.Lifted != nil {
		lifted := result.Lifted.Claim.(certificate.Regularity)
		how.h, how.lift = lifted.H, &lift{e: lifted.Relation.E, m: lifted.Relation.P / claim.Relation.P}
	}
	wanted := []certificate.Method{certificate.GuySmith, certificate.Corollary1, certificate.Theorem1}[rule]
	return claim, how, result.Status == proof.Proved && how.rule == wanted && lastHeap(code, float64(claim.Relation.E), float64(claim.Relation.P), how.plan()) <= 300
}

func nearMiss(q question, random *rand.Rand) question {
	r, nudge := &q.claim.Relation, int64(2*random.IntN(2)-1)
	switch random.IntN(9) {
	case 0, 1:
		r.E += nudge
	case 2:
		r.E = -1
	case 3:
		r.P = max(1, []int64{r.P + nudge, r.P / 2, 2 * r.P}[random.IntN(3)])
	case 4:
		r.Saltus = []int64{1, r.Saltus / 2, 2 * r.Saltus}[random.IntN(3)]
	case 5:
		residue := random.Int64N(r.P)
		others := slices.DeleteFunc(slices.Clone(r.Residues), func(x int64) bool { return x == residue })
		if len(others) == len(r.Residues) {
			others = append(others, residue)
		}
		r.Residues = slices.Sorted(slices.Values(others))
	case 6:
		q.how.h = new(1 + random.Int64N(4))
	case 7:
		q.claim.Values = slices.Clone(q.claim.Values)
		q.claim.Values[random.IntN(len(q.claim.Values))]++
	case 8:
		if q.how.lift != nil {
			q.how.lift = &lift{e: q.how.lift.e, m: max(1, q.how.lift.m+nudge)}
		}
	}
	if q.how.lift != nil {
		q.how.lift = &lift{e: max(q.how.lift.e, r.E), m: q.how.lift.m}
	}
	return q
}

// askGo applies the plan's rule literally. A lift that the rule accepts proves the claim exactly when that is true.
func askGo(t *testing.T, q question) question {
	literal := q.claim
	if q.how.lift != nil {
		literal = lifted(q.claim, *q.how.lift)
	}
	result := verify(t, named(literal, q.how))
	q.status = result.Status
	q.conditions = slices.DeleteFunc(result.Checks, func(c proof.Check) bool { return c.Name == "relation" || c.Name == "values" })
	if q.how.lift != nil && verify(t, q.claim).Status == proof.Refuted {
		q.status = proof.Refuted
	}
	return q
}

func lifted(claim certificate.Regularity, by lift) certificate.Regularity {
	r := claim.Relation
	claim.Relation = certificate.Relation{E: by.e, P: by.m * r.P, Saltus: by.m * r.Saltus}
	for residue := range claim.Relation.P {
		if r.InS(residue) {
			claim.Relation.Residues = append(claim.Relation.Residues, residue)
		}
	}
	return claim
}

func named(claim certificate.Regularity, how window) certificate.Regularity {
	claim.Method, claim.H = how.rule, how.h
	return claim
}

func verify(t *testing.T, claim certificate.Regularity) proof.Result {
	result, err := verifier.Verify(t.Context(), certificate.Certificate{Claim: claim})
	must(t, err)
	return result
}

// Real games seldom fail at the very end of a window. So each Coq condition is
// shown a sequence of zeros with one spike: at the last heap that Go's condition
// reads it must fail, and one heap later it must hold.
func TestGoAndCoqHaveTheSameWindows(t *testing.T) {
	source := "From Mexcheck Require Import Numbers Plans Corollary1 Theorem1.\nDefinition spike heap n := if n =? heap then 100 else 0.\n"
	windows := 0
	for _, c := range parse(t, `{"game":"0.516","with_pass":true,"e":16,"p":36,"s":1,"h":0}
{"game":"0.3003","with_pass":true,"e":5,"p":7,"s":1,"h":0}
{"game":"4.12","with_pass":true,"e":8,"p":7,"h":0}
{"game":"0.3003","with_pass":true,"e":5,"p":7,"h":0}`) {
		claim := c.Claim.(certificate.Regularity)
		e, p, how := claim.Relation.E, claim.Relation.P, window{rule: claim.Method, h: claim.H}
		for i, condition := range askGo(t, question{claim: claim, how: how}).conditions {
			if condition.Through == nil {
				continue
			}
			last, sAndS := *condition.Through+p, fmt.Sprintf("1 (span 0 %d)", p-1)
			switch {
			case condition.Name == "condition 5":
				sAndS = "0 []"
			case condition.Name == "h", condition.Name == "condition 6", condition.Name == "condition 2" && how.rule == certificate.Theorem1:
				last = *condition.Through // these bound v(n), and do not read v(n+p)
			}
			windows++
			source += fmt.Sprintf("Goal map (fun heap => nth %d (conditions %s (Code %s) Heap_pass (spike heap) (spike heap) %d %d %s) false) [%d; %d] = [false; true].\n"+
				"Proof. vm_compute. reflexivity. Qed.\n", i, how, codeTerm(claim.Game), e, p, sAndS, last, last+1)
		}
	}
	if windows != 2*5+2*3 {
		t.Errorf("%d windows were compared", windows)
	}
	mustAccept(t, source)
}
