package genus

import (
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/engine"
)

// Game is Nim, or an octal or hexadecimal game. The zero Game is Nim.
type Game struct {
	coded bool
	code  engine.Code
}

// GameOf returns the game with a code.
func GameOf(code engine.Code) Game { return Game{true, code} }

// ParseGame reads "nim", in any letter case, or a code such as 0.77.
func ParseGame(text string) (Game, error) {
	text = strings.TrimSpace(text)
	if strings.EqualFold(text, "nim") {
		return Game{}, nil
	}
	code, err := engine.ParseCode(text)
	if err != nil && !strings.ContainsAny(text, "0123456789.·") {
		return Game{}, fmt.Errorf("%.40q is not a game: write nim, or a code such as 0.77", text)
	} else if err != nil {
		return Game{}, err
	}
	return GameOf(code), nil
}

// String is the game's one spelling.
func (g Game) String() string {
	if !g.coded {
		return "nim"
	}
	return g.code.String()
}

// MarshalText gives the text of [Game.String].
func (g Game) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// rule allows a move that takes some beans and leaves some non-empty heaps.
type rule struct{ takes, leaves uint64 }

// rules lists the moves of one game.
type rules struct {
	isNim bool
	list  []rule // by beans taken
}

func (g Game) rules() rules {
	r := rules{isNim: !g.coded}
	for u := range g.code.K() + 1 {
		for j := range 4 {
			if g.code.Allows(u, j) {
				r.list = append(r.list, rule{uint64(u), uint64(j)})
			}
		}
	}
	return r
}

// eachMove yields the heaps a ≤ b ≤ c that each move from a heap leaves, until
// yield returns false. A zero is no heap.
func (r *rules) eachMove(size uint64, yield func(a, b, c uint64) bool) {
	for left := uint64(0); r.isNim && left < size; left++ {
		if !yield(0, 0, left) {
			return
		}
	}
	for _, rule := range r.list {
		if rule.takes > size {
			return
		}
		switch rest := size - rule.takes; rule.leaves {
		case 0, 1:
			if min(rest, 1) == rule.leaves && !yield(0, 0, rest) {
				return
			}
		case 2:
			for a := uint64(1); a <= rest/2; a++ {
				if !yield(0, a, rest-a) {
					return
				}
			}
		case 3:
			for a := uint64(1); a <= rest/3; a++ {
				for b := a; b <= (rest-a)/2; b++ {
					if !yield(a, b, rest-a-b) {
						return
					}
				}
			}
		}
	}
}

// manyMoves is past every limit, and small enough that sums of it cannot wrap.
const manyMoves = 1 << 40

// countMoves is how often eachMove yields, or manyMoves if that is less.
// The size is at most largestHeap.
func (r *rules) countMoves(size uint64) (count uint64) {
	if r.isNim {
		return size
	}
	for _, rule := range r.list {
		if rule.takes > size {
			break
		}
		switch rest := size - rule.takes; rule.leaves {
		case 0, 1:
			if min(rest, 1) == rule.leaves {
				count++
			}
		case 2:
			count += rest / 2
		case 3:
			rest = min(rest, 1<<31)
			count += min((rest*rest+3)/12, manyMoves) // the partitions of rest into three parts
		}
	}
	return min(count, manyMoves)
}

// canMove is countMoves > 0, but stops at the first move.
func (r *rules) canMove(size uint64) bool {
	for _, rule := range r.list {
		if rule.takes >= size {
			return rule.takes == size && rule.leaves == 0
		}
		if rule.leaves > 0 && size-rule.takes >= rule.leaves {
			return true
		}
	}
	return r.isNim && size > 0
}
