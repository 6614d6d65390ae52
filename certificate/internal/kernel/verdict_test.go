package kernel

import (
	"errors"
	"math/big"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
)

// The values of 0.33 are n mod 3.

func TestAWholeClaimNeedsAFactForEachPart(t *testing.T) {
	s := plain(t, "0.33")
	source := trueValues(t, s, 100)
	bare := certificate.Bare(s, certificate.Relation{E: 1, P: 3})
	relation := mustCheck(t, source, bare, plan.GuySmith{}).Fact
	other := mustCheck(t, source, certificate.Bare(s, certificate.Relation{E: 2, P: 3}), plan.GuySmith{}).Fact
	printed := certificate.Values{Sequence: s, ValuesFrom: 1, Values: []uint64{1, 2, 0}}
	values := mustCheck(t, source, printed, plan.Scan{Last: 3}).Fact
	some := mustCheck(t, source, printed, plan.Scan{Last: 2}).Fact
	exceptions := mustCheck(t, source, bare, plan.Exceptions{}, relation).Fact
	cutShort := mustCheck(t, source, bare, plan.Exceptions{Most: -1}, relation).Fact

	whole := bare
	whole.Values, whole.ValuesFrom, whole.Exceptions = printed.Values, 1, []int64{}
	named := bare
	named.Method = certificate.Automaton
	for name, c := range map[string]struct {
		claim certificate.Claim
		facts []Fact
		want  bool
	}{
		"every part":           {whole, []Fact{values, exceptions, relation}, true},
		"no fact":              {bare, nil, false},
		"another relation":     {whole, []Fact{other, values, exceptions}, false},
		"some of the values":   {whole, []Fact{relation, some, exceptions}, false},
		"no exceptions":        {whole, []Fact{relation, values}, false},
		"some exceptions":      {whole, []Fact{relation, values, cutShort}, false},
		"another method used":  {named, []Fact{relation}, false},
		"a row with no period": {certificate.Mention{Sequence: s, ValuesFrom: 1, Values: printed.Values}, []Fact{relation, values}, false},
	} {
		if verdict := mustDecide(t, Goal{Claim: c.claim}, c.facts...); verdict.Passes() != c.want || verdict.Refutes() {
			t.Errorf("%s: it passes is %t, and it refutes %t", name, verdict.Passes(), verdict.Refutes())
		}
	}
	if _, err := testKernel.Over(source).Decide(Goal{Claim: bare}, relation, Fact{origin: &testKernel, claim: bare}); !errors.Is(err, ErrContradiction) {
		t.Errorf("two facts that disagree give %v", err)
	}
}

func TestOnlyTheLeastFormIsLeast(t *testing.T) {
	s := plain(t, "0.137") // whose least form is e = 51, p = 34
	source := trueValues(t, s, 500)
	for r, want := range map[[2]int64]bool{{51, 34}: true, {52, 34}: false, {100, 34}: false, {51, 68}: false} {
		claim := certificate.Bare(s, certificate.Relation{E: r[0], P: r[1]})
		fact := mustCheck(t, source, claim, plan.GuySmith{}).Fact
		if mustDecide(t, Goal{claim, true}, fact).Passes() || !mustDecide(t, Goal{claim, false}, fact).Passes() {
			t.Errorf("%v: a true claim was taken for a least one", r)
		}
		if got := mustDecide(t, Goal{claim, true}, fact, mustCheck(t, source, claim, plan.Least{}, fact).Least).Passes(); got != want {
			t.Errorf("%v is least: %t", r, got)
		}
	}
	for e, want := range map[int64]bool{4: true, 5: false} {
		claim, source := formulaOf(t, plain(t, "0.33"), e, "n%3 + (n == 4)"), trueValues(t, plain(t, "0.33"), 100)
		fact := mustCheck(t, source, claim, plan.Automaton{E: e, P: 3}).Fact
		if got := mustDecide(t, Goal{claim, true}, fact, mustCheck(t, source, claim, plan.Least{}, fact).Least).Passes(); got != want {
			t.Errorf("the formula with e = %d is least: %t", e, got)
		}
	}
}

func TestAKernelTakesOnlyItsOwnFacts(t *testing.T) {
	claim := certificate.Bare(plain(t, "0.77"), certificate.Relation{P: 1})
	forged, err := new(Kernel).Over(&listed{G: spike(100, 0)}).Check(claim, plan.GuySmith{})
	if err != nil || !forged.Fact.IsTrue() {
		t.Fatalf("made-up values prove nothing: %v", err)
	}
	ours := testKernel.Over(trueValues(t, claim.Sequence, 100))
	for _, fact := range []Fact{forged.Fact, Recalled(claim)} {
		_, checkErr := ours.Check(claim, plan.Implied{}, fact)
		if _, err := ours.Decide(Goal{Claim: claim}, fact); !errors.Is(err, ErrForeign) || !errors.Is(checkErr, ErrForeign) {
			t.Errorf("a foreign fact gives %v and %v", err, checkErr)
		}
	}
}

func TestOnlyChainingDischargesWhatAShardAssumes(t *testing.T) {
	s := plain(t, "0.33")
	shard, claim := trueValues(t, s, 100), certificate.Bare(s, certificate.Relation{P: 3})
	shard.basis.Assumed = Link{"route", 0, 4}
	assuming := mustCheck(t, shard, claim, plan.GuySmith{}).Fact

	// What is drawn from that fact assumes as much, whatever source draws it.
	lift := certificate.Bare(s, certificate.Relation{P: 6})
	verdict := mustDecide(t, Goal{Claim: lift}, mustCheck(t, trueValues(t, s, 100), lift, plan.Implied{}, assuming).Fact)
	if _, err := testKernel.Over(shard).Continue(verdict); verdict.Passes() || verdict.Fact().IsTrue() || err == nil {
		t.Fatal("a verdict that assumes segments passes")
	}
	if short, err := verdict.Discharge(Link{"route", 0, 1}, Link{"route", 2, 4}); !errors.Is(err, ErrChain) || short.Passes() {
		t.Errorf("a gap gives %v", err)
	}
	if whole, err := verdict.Discharge(Link{"route", 0, 2}, Link{"route", 2, 4}); err != nil || !whole.Passes() {
		t.Errorf("segments that chain give %v", err)
	}
	wrong := certificate.Bare(s, certificate.Relation{P: 2})
	if mustDecide(t, Goal{Claim: wrong}, mustCheck(t, shard, wrong, plan.GuySmith{}).Fact).Refutes() {
		t.Error("a verdict that assumes segments refutes")
	}
}

func TestATableConfirmsOnlyALegalMoveToItsValue(t *testing.T) {
	s := plain(t, "0.33")
	source, claim := trueValues(t, s, 100), certificate.Bare(s, certificate.Relation{P: 3})
	table, err := testKernel.Over(source).Continue(mustDecide(t, Goal{Claim: claim}, mustCheck(t, source, claim, plan.GuySmith{}).Fact))
	if err != nil {
		t.Fatal(err)
	}
	const heap = 3e15 + 2
	for _, c := range []struct {
		takes  int64
		leaves []int64
		want   bool
	}{{2, []int64{heap - 2}, true}, {1, []int64{heap - 1}, false}, {5, []int64{heap - 5}, false}, {2, []int64{3}, false}, {2, []int64{3, heap - 5}, false}} {
		if got := table.Confirms(engine.Move{From: heap, Takes: c.takes, Leaves: c.leaves}, new(big.Int)); got != c.want {
			t.Errorf("taking %d to leave %v is confirmed: %t", c.takes, c.leaves, got)
		}
	}
}
