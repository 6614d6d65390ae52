package coq

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

func BenchmarkEqualGames(b *testing.B) {
	b.Run("fixture", func(b *testing.B) { measure(b, fixture(b, "equal-games.csv")) })
	for _, test := range []struct{ name, game, as, shift string }{
		{"formula", "0.123456789", "0.1234567B33B", "0"},
		{"many zeros", "0." + strings.Repeat("0", 299) + "6", "0." + strings.Repeat("0", 299) + "61", "0"},
		{"many moves", "0.0" + strings.Repeat("7", 300), "0.13" + strings.Repeat("7", 300), "1"},
	} {
		b.Run(test.name, func(b *testing.B) {
			measure(b, parse(b, fmt.Sprintf(`{"game":%q,"with_pass":false,"same_as":%q,"shift":%s}`, test.game, test.as, test.shift)))
		})
	}
}

func BenchmarkGrundysGame(b *testing.B) {
	for _, test := range []struct {
		pass engine.Pass
		last int64
	}{{engine.NoPass, 10_000}, {engine.HeapPass, 5000}} {
		s := engine.Sequence{Game: bruteforce.Code(b, "grundy"), Pass: test.pass}
		b.Run(s.Subject(), func(b *testing.B) {
			values := bruteforce.Sequence(b, s, test.last)
			measure(b, []certificate.Certificate{{Claim: certificate.Values{Sequence: s, ValuesFrom: test.last, Values: values[test.last:]}}})
		})
	}
}
