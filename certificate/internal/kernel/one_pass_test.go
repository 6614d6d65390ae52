package kernel

import (
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
)

// passOverSpikes streams values that are 0, but for a 1 at each odd heap. It returns the last heap read.
func passOverSpikes(t *testing.T, r certificate.Relation, rule plan.Plan, reach int64, odd ...int64) (Outcome, int64) {
	t.Helper()
	source := &listed{G: spike(1000, 1, odd...), reach: reach}
	return mustCheck(t, source, certificate.Bare(plain(t, "0.77"), r), rule), source.read
}

func heapOf(f Fact) int64 {
	if f.Counterexample() == nil {
		return -1
	}
	return f.Counterexample().Heap.Int64()
}

func TestOnePassReadsExactlyItsWindow(t *testing.T) {
	const e, p, w, k = 40, 6, 9, 2
	r := certificate.Relation{E: e, P: p}
	for rule, last := range map[plan.Plan]int64{plan.ShorterWindow{}: e + p + w + k + 1, plan.GuySmith{OnePass: true}: 2*(e+p) + k} {
		if out, read := passOverSpikes(t, r, rule, w, last+1); !out.Fact.IsTrue() || read != last || out.Fact.Plan() != rule {
			t.Errorf("%T: proved is %t after heap %d, and the window ends at %d", rule, out.Fact.IsTrue(), read, last)
		}
		// An odd value first breaks the relation as G(n) up to heap e + p, and as G(n+p) after it.
		for odd, want := range map[int64]int64{e + 1: e + 1 + p, e + p + 1: e + p + 1, last: last} {
			if out, _ := passOverSpikes(t, r, rule, w, odd); heapOf(out.Fact) != want {
				t.Errorf("%T: an odd value at heap %d gives heap %d, want %d", rule, odd, heapOf(out.Fact), want)
			}
		}
		if out, _ := passOverSpikes(t, r, rule, w, e); !out.Fact.IsTrue() || out.Least.Relation().E != e {
			t.Errorf("%T: an odd value at heap e gives the least form %v", rule, out.Least.Relation())
		}
	}
}

func TestOnePassTestsHeapZeroOnlyWhenEIsMinusOne(t *testing.T) {
	if out, _ := passOverSpikes(t, certificate.Relation{E: -1, P: 6}, plan.ShorterWindow{}, 9, 0); heapOf(out.Fact) != 6 {
		t.Errorf("with e = -1, the counterexample is at %d", heapOf(out.Fact))
	}
	if out, _ := passOverSpikes(t, certificate.Relation{P: 6}, plan.ShorterWindow{}, 9, 0); !out.Fact.IsTrue() || out.Least.Relation().E != 0 {
		t.Errorf("with e = 0, the counterexample is at %d", heapOf(out.Fact))
	}
}

func TestOnePassRaisesEOnlyAsFarAsItIsTold(t *testing.T) {
	const e, p, w, k = 40, 6, 9, 2
	const raised = e + 1
	r := certificate.Relation{E: e, P: p}
	out, read := passOverSpikes(t, r, plan.ShorterWindow{RaiseTo: raised}, w, raised)
	if want := int64(raised + p + w + k + 1); read != want || !out.Least.IsTrue() || out.Least.Relation().E != raised {
		t.Errorf("the repair is %v after heap %d, and its window ends at %d", out.Least.Relation(), read, want)
	}
	if out, _ := passOverSpikes(t, r, plan.ShorterWindow{RaiseTo: raised - 1}, w, raised); out.Least.IsTrue() || !out.Fact.IsFalse() {
		t.Errorf("the repair is %v", out.Least.Relation())
	}
}
