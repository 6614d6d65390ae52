package coq

import (
	"fmt"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
)

func BenchmarkMisere(b *testing.B) {
	run := func(name string, c certificate.Certificate) {
		b.Run(name, func(b *testing.B) {
			measure(b, []certificate.Certificate{c})
		})
	}
	for _, q := range []struct {
		game  string
		heaps int64
	}{{"0.75", 0}, {"0.123", 0}, {"0.77", 0}, {"0.15", 0}, {"0.B1", 0}, {"0.07", 29}, {"0.07", 30}} {
		run(fmt.Sprint(q.game, "/", q.heaps), solvedMisere(b, q.game, q.heaps))
	}
	run("genus", parse(b, `{"position":"0.77:25","genus":"1^731"}`)[0])
}
