package coq

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/engine"
)

func passTerm(s engine.Sequence) string {
	switch {
	case !s.WithPass():
		return "No_pass"
	case s.Pass == engine.OneTimePass:
		return "One_time_pass"
	}
	return "Heap_pass"
}

func rulesetTerm(game engine.Code) string {
	_, isAllBut := game.AllBut()
	switch members := argument(numbersTerm(game.Members())); {
	case game.IsGrundys():
		return "Grundy"
	case isAllBut:
		return fmt.Sprintf("(All_but %s)", members)
	case len(game.Members()) > 0:
		return fmt.Sprintf("(Subtraction %s)", members)
	case game.IsFinite():
		return fmt.Sprintf("(Code %s)", argument(codeTerm(game)))
	}
	return fmt.Sprintf("(Repeating %s %s)", argument(codeTerm(game)), argument(digitsTerm(game, game.K()+1, game.Block())))
}

// codeTerm lists the digits before any repeating block.
func codeTerm(game engine.Code) string { return digitsTerm(game, 0, game.K()+1) }

func digitsTerm(game engine.Code, first, count int) string {
	digits := make([]int64, count)
	for i := range digits {
		for j := range game.MaxParts() + 1 {
			if game.Allows(first+i, j) {
				digits[i] |= 1 << j
			}
		}
	}
	return numbersTerm(digits)
}

// argument brackets a negative number, or a list in parts.
func argument(term string) string {
	if strings.ContainsAny(term, "+-") {
		return "(" + term + ")"
	}
	return term
}

func numbersTerm[N int | int64 | uint64 | *big.Int](numbers []N) string {
	items := make([]string, len(numbers))
	for i, number := range numbers {
		items[i] = fmt.Sprint(number)
	}
	return listTerm(items, 18)
}

// listTerm writes a long list in parts, since one of 60,000 items overflows Coq's stack.
func listTerm(items []string, itemsALine int) string {
	const itemsAPart, newLine = 1000, "\n       "
	if len(items) == 0 {
		return "[]"
	}
	var parts []string
	for part := range slices.Chunk(items, itemsAPart) {
		var lines []string
		for line := range slices.Chunk(part, itemsALine) {
			lines = append(lines, strings.Join(line, "; "))
		}
		parts = append(parts, "["+strings.Join(lines, ";"+newLine)+"]")
	}
	return strings.Join(parts, " ++"+newLine)
}
