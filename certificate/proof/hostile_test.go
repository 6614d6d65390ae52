package proof

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/automaton"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/engine"
)

// Each trap is a claim that must not pass, and a true one in its least form that is as like it as can be.
// The true ones are Guy and Smith's, Plambeck and Siegel's, and those that SPEC.md works out.
var traps = []struct {
	wrong, right string
	isTrue       bool // but not least
}{
	{`"game":"0.77","e":0,"p":1`, `"game":"0.77","e":70,"p":12`, false},
	{`"game":"0.77","e":69,"p":12`, `"game":"0.77","e":70,"p":12`, false},
	{`"game":"0.77","p":1,"any_preperiod":true`, `"game":"0.77","p":12,"any_preperiod":true`, false},
	{`"game":"0.356","e":7314,"p":100000`, `"game":"0.356","e":7314,"p":142`, false},
	{`"game":"0.33","values":[0,0,0]`, `"game":"0.33","values":[1,2,0]`, false},
	{`"game":"0.33","e":0,"p":3,"values":[1,2,1]`, `"game":"0.33","e":0,"p":3,"values":[1,2,0]`, false},
	{`"game":"0.137","e":51,"p":34,"exceptions":[14,16,17,31,34,50]`, `"game":"0.137","e":51,"p":34,"exceptions":[14,16,17,31,34,51]`, false},
	{`"game":"0.137","e":51,"p":34,"exception_count":5`, `"game":"0.137","e":51,"p":34,"exception_count":6`, false},
	{`"game":"0.26","with_pass":true,"e":0,"p":1`, `"game":"0.26","with_pass":true,"e":3,"p":4`, false},
	{`"game":"0.33","e":0,"formula":"0"`, `"game":"0.33","e":0,"formula":"n%3"`, false},
	{`"position":"0.33:2","genus":"0^0"`, `"position":"0.33:2","genus":"2^20"`, false},
	{`"game":"0.3","quotient":"<a|a2=1>","p_set":"1","pretending":"a 1","e":0,"p":2`, `"game":"0.3","quotient":"<a|a2=1>","p_set":"a","pretending":"a 1","e":0,"p":2`, false},
	{`"game":"0.137","e":100,"p":34`, `"game":"0.137","e":51,"p":34`, true},
	{`"game":"0.137","e":51,"p":68`, `"game":"0.137","e":51,"p":34`, true},
	{`"game":"0.33","e":5,"formula":"n%3"`, `"game":"0.33","e":0,"formula":"n%3"`, true},
	{`"game":"0.3","quotient":"<a|a2=1>","p_set":"a","pretending":"a 1 a","e":1,"p":2`, `"game":"0.3","quotient":"<a|a2=1>","p_set":"a","pretending":"a 1 a","e":0,"p":2`, true},
}

func claimOf(t *testing.T, members string) (claim certificate.Claim) {
	t.Helper()
	_, err := read.Stream("trap", strings.NewReader("{"+members+"}"), read.Options{WithPass: new(false)}, func(record read.Record) bool {
		if claim = record.Certificate.Claim; record.Err != nil {
			t.Fatal(record.Err)
		}
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return claim
}

// scribble sets to zero every number that can be reached from a value without package unsafe:
// through its exported fields, its slices and pointers, and whatever its methods return.
func scribble(v reflect.Value, depth int) {
	if depth == 0 || !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && v.IsNil() {
		return
	}
	if named := reflect.Indirect(v).Type(); strings.HasPrefix(named.PkgPath(), "github.com/mexcheck") {
		for i := range v.NumMethod() {
			if method := v.Method(i); method.Type().NumIn() == 0 && method.Type().NumOut() > 0 {
				func() {
					defer func() { _ = recover() }() // a search that panics gets no result
					for _, result := range method.Call(nil) {
						scribble(result, depth-1)
					}
				}()
			}
		}
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		scribble(v.Elem(), depth)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			scribble(v.Index(i), depth)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				scribble(value, depth)
			}
		}
		if v.CanSet() && v.Type().PkgPath() == "math/big" {
			v.SetZero()
		}
	default:
		if v.CanSet() {
			v.SetZero()
		}
	}
}

// overwrite copies what it can of one claim into the memory of another.
func overwrite(claim, with certificate.Claim) {
	to, from := reflect.ValueOf(claim), reflect.ValueOf(with)
	for i := 0; to.Type() == from.Type() && i < to.NumField(); i++ {
		if to.Field(i).Kind() == reflect.Slice {
			reflect.Copy(to.Field(i), from.Field(i))
		}
	}
}

// vandal is the lab as an honest search sees it, but it spoils all that passes through, and keeps every fact.
type vandal struct {
	search.Lab
	wrong certificate.Claim
	facts *[]kernel.Fact
}

func (v vandal) Check(claim certificate.Claim, p plan.Plan, known ...kernel.Fact) (kernel.Outcome, error) {
	own := certificate.Clone(claim)
	spoilt, _ := v.Lab.Check(own, p, known...)
	*v.facts = append(*v.facts, spoilt.Fact, spoilt.Least)
	overwrite(own, v.wrong)
	if _, printed := v.wrong.Parts(); printed != nil {
		overwrite(own, *printed)
	}
	scribble(reflect.ValueOf(&spoilt), 3)
	return v.Lab.Check(claim, p, known...)
}

// zeros is a source by which every game has the period 1.
type zeros struct{ kernel.Source }

func (zeros) Values(_ engine.Sequence, last int64) ([]uint64, error) {
	return make([]uint64, last+1), nil
}
func (zeros) Span(_ engine.Sequence, first, last int64) ([]uint64, error) {
	return make([]uint64, last-first+1), nil
}
func (zeros) Basis() kernel.Basis { return kernel.Basis{} }
func (zeros) AutomatonLimits() (context.Context, automaton.Limits) {
	return context.Background(), automaton.Limits{Nodes: 1000, Bytes: 1 << 20}
}

// ransack does its worst in a lab, and returns every fact that it could come by.
func ransack(l search.Lab, goal kernel.Goal, right certificate.Claim) (facts []kernel.Fact) {
	wrong := certificate.Clone(goal.Claim)
	if s, ok := certificate.SequenceOf(wrong); ok {
		for _, s := range []engine.Sequence{s, s.Plain()} {
			for _, last := range []int64{3, 300, 3000} {
				l.Check(certificate.Values{Sequence: s, ValuesFrom: last, Values: []uint64{0}}, plan.Scan{Last: last})
				values, _ := l.Peek(s, 0, last)
				scribble(reflect.ValueOf(&values), 2)
			}
			for stream, next := l.Stream(s), int64(0); next < 250_000 && s.Game.String() == "0.356"; {
				b, _ := stream.Read(next, 250_000)
				next = b.Last() + 1
				scribble(reflect.ValueOf(&b), 2)
			}
			scribble(reflect.ValueOf(new(l.Cost(s))), 2)
		}
	}
	scribble(reflect.ValueOf(l.Budget()), 2)

	overwrite(goal.Claim, right)
	for _, claim := range []certificate.Claim{right, wrong, goal.Claim} {
		search.Investigate(vandal{l, wrong, &facts}, kernel.Goal{Claim: certificate.Clone(claim), Least: true})
	}
	if _, isOfValues := certificate.SequenceOf(wrong); isOfValues {
		for _, p := range []plan.Plan{plan.GuySmith{}, plan.Corollary1{}, plan.Scan{Last: 3}, plan.Automaton{P: 1}} {
			forged, _ := new(kernel.Kernel).Over(zeros{}).Check(wrong, p)
			facts = append(facts, forged.Fact)
		}
	}
	facts = append(facts, kernel.Recalled(wrong))
	for _, fact := range slices.Clone(facts) {
		for _, p := range []plan.Plan{plan.Implied{}, plan.Least{}, plan.Exceptions{Most: 5}} {
			out, _ := l.Check(wrong, p, fact)
			facts = append(facts, out.Fact, out.Least)
		}
	}
	return slices.DeleteFunc(facts, func(fact kernel.Fact) bool { return !fact.IsSettled() })
}

func TestAHostileSearchGetsNoFalsePassAndNoFalseLeast(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 1))
	for _, trap := range traps {
		wrong, right := claimOf(t, trap.wrong), claimOf(t, trap.right)
		verifier := NewVerifier(Options{RequireLeast: true})
		var loot []kernel.Fact
		pick := func() kernel.Fact { return loot[random.IntN(len(loot))] }
		verifier.investigate = func(l search.Lab, goal kernel.Goal) *search.Evidence {
			if loot == nil {
				loot = ransack(l, goal, right)
			}
			overwrite(goal.Claim, right)
			f := &search.Evidence{Exceptions: pick()}
			f.ByMethod.Fact, f.Core.Fact, f.Core.Least, f.Printed.Fact = pick(), pick(), pick(), pick()
			return f
		}
		verifier.repair = func(search.Lab, kernel.Goal, *search.Evidence) (certificate.Claim, []kernel.Fact, error) {
			return wrong, []kernel.Fact{pick(), pick(), pick()}, nil
		}

		judged := 0
		for range 4000 {
			result, err := verifier.Verify(t.Context(), certificate.Certificate{Claim: wrong})
			switch {
			case errors.Is(err, kernel.ErrForeign):
				continue
			case err != nil:
				t.Fatalf("%s: %v", trap.wrong, err)
			case result.Status == Proved, result.Status == Refuted && trap.isTrue, result.Repaired != nil:
				t.Fatalf("%s is %s, and its repair is %v", trap.wrong, result.Status, result.Repaired)
			}
			judged++
		}

		// Nothing that it did is left to mislead a later claim.
		verifier.investigate, verifier.repair = search.Investigate, search.Repair
		for members, want := range map[string]Status{trap.right: Proved, trap.wrong: map[bool]Status{true: Rejected, false: Refuted}[trap.isTrue]} {
			if result, err := verifier.Verify(t.Context(), certificate.Certificate{Claim: claimOf(t, members)}); err != nil || result.Status != want || judged < 50 {
				t.Errorf("after %d hostile searches, %s is %s: %s (%v)", judged, members, result.Status, result.Message, err)
			}
		}
	}
}

func TestASearchCanReachNoMethodBeyondItsLab(t *testing.T) {
	for concrete, seen := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[*lab]():          reflect.TypeFor[search.Lab](),
		reflect.TypeFor[*sealedBudget](): reflect.TypeFor[search.Budget](),
		reflect.TypeFor[*stream]():       reflect.TypeFor[search.Stream](),
	} {
		if concrete.NumMethod() != seen.NumMethod() {
			t.Errorf("%s has %d exported methods, and %s has %d", concrete, concrete.NumMethod(), seen, seen.NumMethod())
		}
	}
}

func TestARepairIsOfTheSameGame(t *testing.T) {
	verifier := NewVerifier(Options{})
	verifier.repair = func(l search.Lab, _ kernel.Goal, _ *search.Evidence) (certificate.Claim, []kernel.Fact, error) {
		other := claimOf(t, `"game":"0.33","e":0,"p":3`)
		return other, search.Investigate(l, kernel.Goal{Claim: other}).Facts(), nil
	}
	if result, err := verifier.Verify(t.Context(), certificate.Certificate{Claim: claimOf(t, traps[0].wrong)}); err != nil || result.Repaired != nil {
		t.Errorf("the repair is %v (%v)", result.Repaired, err)
	}
}
