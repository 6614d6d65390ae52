package proof_test

import (
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

// BenchmarkSmallClaims is the cost of judging a claim whose values are already known.
func BenchmarkSmallClaims(b *testing.B) {
	var claims []certificate.Certificate
	for _, row := range []struct {
		game    string
		pass    bool
		e, p, s int64
	}{{"0.77", false, 70, 12, 0}, {"0.07", true, 124, 34, 0}, {"0.26", true, 3, 4, 0}, {"0.157", true, 3, 9, 4}, {"4.32", true, 1, 4, 0}} {
		for n := range int64(97) {
			relation := certificate.Relation{E: row.e + n, P: row.p * (1 + n%3), Saltus: row.s * (1 + n%3)}
			claim := certificate.Regularity{Sequence: engine.Sequence{Game: bruteforce.Code(b, row.game), Pass: bruteforce.PassIf(row.pass)}, Relation: relation, Method: certificate.Auto}
			claims = append(claims, certificate.Certificate{Claim: claim})
		}
	}
	verifier := proof.NewVerifier(proof.Options{})
	for i := 0; b.Loop(); i++ {
		if result, err := verifier.Verify(b.Context(), claims[i%len(claims)]); err != nil || result.Status != proof.Proved {
			b.Fatal(result.Message, err)
		}
	}
}
