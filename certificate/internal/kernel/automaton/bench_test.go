package automaton

import (
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

// BenchmarkDecide times the automaton alone, with a formula's compiling, from values already computed.
func BenchmarkDecide(b *testing.B) {
	for _, claim := range []struct {
		game    string
		e, p, s int64
	}{{"0.3F", 0, 6, 3}, {"0.338", 0, 17, 6}, {"0.123456789", 300, 2, 1}, {"0.7B8", 918, 17, 16}, {"0.F6", 603, 43, 32}} {
		b.Run(claim.game, func(b *testing.B) {
			code := bruteforce.Code(b, claim.game)
			G := Sequence{Relation: certificate.Relation{E: claim.e, P: claim.p, Saltus: claim.s}, Values: bruteforce.Values(b, code, false, claim.e+claim.p)}
			benchmark(b, code, G)
		})
	}
	for _, claim := range trueFormulas {
		b.Run("formula/"+claim.game, func(b *testing.B) { benchmark(b, bruteforce.Code(b, claim.game), claim.sequence(b, false)) })
	}
}

func benchmark(b *testing.B, code engine.Code, G Sequence) {
	b.ReportAllocs()
	var outcome Outcome
	var err error
	for b.Loop() {
		if outcome, err = Decide(b.Context(), code, G, nil, roomy); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(outcome.Nodes), "nodes")
}
