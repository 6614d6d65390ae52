package page

import (
	"math"
	"math/big"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

func TestLastHeap(t *testing.T) {
	for _, c := range []struct{ e, p, counterexample, otherBreak, want int64 }{
		{70, 12, 0, 0, 118},
		{0, 1, 0, 0, 40},
		{0, 1, 800, 0, 902},
		{0, 1, 2, 800, 902},
		{0, 1, 1000, 0, 1000},
		{0, 1, 1001, 0, 40},
		{900, math.MaxInt64, 0, 0, 1000},
		{1e15, 12, 0, 0, 120},
	} {
		r := proof.Result{
			Certificate: &certificate.Certificate{Claim: certificate.Regularity{Relation: certificate.Relation{E: c.e, P: c.p}}},
			Finding:     &proof.Counterexample{Heap: big.NewInt(c.counterexample)},
			Checks:      []proof.Check{{Name: "relation", Heap: &c.otherBreak}},
		}
		if got := lastHeap(view.Of(r), 1000); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
