package coq

import (
	"fmt"
	"math/bits"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// BenchmarkFamilies has a family for each term of the estimate, and every shared case.
func BenchmarkFamilies(b *testing.B) {
	for _, test := range []struct{ name, certificate string }{
		{"members", `{"game":"{1}","with_pass":false,"for":"k=1..2000","e":"k%2","p":2}`},
		{"values", `{"game":"{k}","with_pass":false,"for":"k=1..1000000","where":"k*k < 4","e":-1,"p":"2*k"}`},
		{"passes", `{"game":"{a,b}","with_pass":false,"for":"a=1..20, b=a+1..","e":-1,"p":"2*a if b%(2*a) == a else a + b"}`},
	} {
		b.Run(test.name, func(b *testing.B) { measure(b, parse(b, test.certificate)) })
	}
	b.Run("shared", func(b *testing.B) { measure(b, sharedFamilies(b)) })
	b.Run("conjecture", func(b *testing.B) { measureTheorems(b, theoremsBy(b, exacting, fixture(b, "conjecture/claim.json"))) })
	b.Run("2,5,7", func(b *testing.B) {
		measureTheorems(b, theoremsBy(b, exacting, []certificate.Certificate{solvedFamily(b, "2,5,7", 1, engine.Sequence{})}))
	})
}

// BenchmarkEverySmallSet has the least forms of S ∪ {c}, for every c above S, for the 175 sets of up to three members below 11.
func BenchmarkEverySmallSet(b *testing.B) {
	var all []certificate.Certificate
	for set := uint(2); set < 1<<11; set += 2 {
		var moves []string
		for u := range 11 {
			if set>>u&1 == 1 {
				moves = append(moves, fmt.Sprint(u))
			}
		}
		if len(moves) <= 3 {
			all = append(all, solvedFamily(b, strings.Join(moves, ","), bits.Len(set), engine.Sequence{}))
		}
	}
	measureTheorems(b, theoremsBy(b, exacting, all))
}
