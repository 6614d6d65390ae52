package engine

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// randomRuleset draws a set or a repeating code. It gives the text, and the
// digits of the same game to place last as a finite code, which is written here
// without the parser's help.
func randomRuleset(random *rand.Rand, last int) (text, expanded string) {
	digits := make([]byte, last+1)
	if kind := random.IntN(4); kind < 2 {
		word, inside, outside := "subtraction", byte('3'), "0"
		if kind == 1 {
			word, inside, outside = "allbut", '0', "3"
		}
		copy(digits, "0"+strings.Repeat(outside, last))
		var members []string
		for range 1 + random.IntN(4) {
			u := 1 + random.IntN(last)
			digits[u], members = inside, append(members, fmt.Sprint(u))
		}
		if random.IntN(2) == 0 { // no heap reaches it, but the set is held in another form
			members = append(members, fmt.Sprint(MaxPlaces+1+random.IntN(MaxMember-MaxPlaces)))
		}
		text = word + "(" + strings.Join(members, ",") + ")"
	} else {
		base, head, block := 4<<random.IntN(3), 1+random.IntN(3), 1+random.IntN(3)
		for u := range digits {
			if digits[u] = digitSymbols[random.IntN(base)]; u >= head+block {
				digits[u] = digits[u-block]
			}
		}
		digits[0] = digitSymbols[4*random.IntN(base/4)]
		text = fmt.Sprintf("%c.%s(%s)", digits[0], digits[1:head], digits[head:head+block])
	}
	return text, fmt.Sprintf("%c.%s", digits[0], digits[1:])
}

// oneTime is the value of a heap, or of none, by the rules of play, while the one-time pass is unspent.
func (g gameTree) oneTime(heap []int) (mex uint64) {
	isOption := map[uint64]bool{}
	for _, size := range heap {
		for _, left := range g.moves(size) {
			isOption[g.oneTime(left)], isOption[g.value(heap, 0)] = true, true
		}
	}
	for isOption[mex] {
		mex++
	}
	return mex
}

func TestSetsAndRepeatingCodesAgreeWithTheGameTree(t *testing.T) {
	const last = 9
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		text, expanded := randomRuleset(random, last)
		code, tree := mustParse(t, text), gameTree{mustParse(t, expanded), map[string]uint64{}}
		G, H := valuesOf(t, code, false, last), valuesOf(t, code, true, last)
		once, err := NewReference(code, OneTimePass).Values(t.Context(), true, last)
		if splits := strings.ContainsAny(expanded, "456789ABCDEF"); (err != nil) != splits {
			t.Fatalf("%s with the one-time pass gives the error %v", text, err)
		}
		for n := 1; n <= last; n++ {
			if g, h := tree.value([]int{n}, 0), tree.value(nil, n); g != G[n] || h != H[n] {
				t.Fatalf("%s at heap %d: G = %d and H = %d, but the tree gives %d and %d", text, n, G[n], H[n], g, h)
			}
			if err == nil && once[n] != tree.oneTime([]int{n}) {
				t.Fatalf("%s at heap %d: the one-time pass gives %d, but the tree gives %d", text, n, once[n], tree.oneTime([]int{n}))
			}
		}
	}
}
