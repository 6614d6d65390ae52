package coq

import (
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// A position is small enough for Coq if play from it has at most so many moves, and so many beans.
const mostMoves, mostBeans = 200_000, 10_000

// genusTheorem states a position's genus. It does not say whether that is tame, which the symbol shows.
func genusTheorem(claim certificate.Genus, r proof.Result) (theorem, error) {
	var games, heaps []string
	var numbers []uint64
	for _, heap := range claim.Position.Heaps() {
		term := rulesetTerm(heap.Game)
		games = slices.Compact(append(games, term)) // heaps come sorted by game
		heaps, numbers = append(heaps, fmt.Sprintf("(%s, %d)", term, heap.Size)), append(numbers, uint64(len(games)-1))
	}
	for i, heap := range claim.Position.Heaps() {
		numbers[i] += heap.Size * uint64(len(games)) // as decode in Genus.v reads it
	}

	c, err := searchCost(claim.Position)
	hints := fmt.Sprintf("(%s : list ruleset) (%s : list N)", listTerm(games, 4), numbersTerm(numbers))
	written := theorem{fmt.Sprintf("Misere.has_genus %s %s", argument(listTerm(heaps, 4)), symbolTerm(claim.Symbol)), script{"Genus.by_search " + hints, c}}
	if r.Status == proof.Proved || err != nil {
		return written, err
	}
	actual, term := r.Finding.(*proof.TrueGenus), 0
	if actual.Difference == nil {
		return theorem{}, refusal("only tame is wrong, and a theorem leaves that out")
	} else if actual.Difference.Term != nil {
		term = *actual.Difference.Term
	}
	written.statement, written.tactic = "~ "+written.statement, fmt.Sprintf("Genus.by_true_genus %s %s %d", hints, symbolTerm(actual.Symbol), term)
	return written, nil
}

// symbolTerm is the base, and the terms as far as the one from which they alternate.
func symbolTerm(s genus.Symbol) string {
	terms := make([]uint64, len(s.String())) // its spelling has them all
	for k := range terms {
		terms[k] = s.Term(k)
	}
	for n := len(terms); n > 1 && terms[n-1] == terms[n-2]^2; n-- {
		terms = terms[:n-1]
	}
	return fmt.Sprint(s.Base(), " ", argument(numbersTerm(terms)))
}

// searchCost counts the moves that Genus.v will make, which keeps the heaps that cannot move.
func searchCost(start genus.Position) (cost, error) {
	tooLarge := refusal(fmt.Sprintf("Coq takes only a position of at most %d beans, in whose play there are at most %d moves", mostBeans, mostMoves))
	var beans uint64
	for _, heap := range start.Heaps() {
		if beans += min(heap.Size, mostBeans+1); beans > mostBeans {
			return cost{}, tooLarge
		}
	}
	c, moves := cost{heaps: float64(beans)}, 0
	for queue, seen := []genus.Position{start}, map[string]bool{}; len(queue) > 0; queue = queue[1:] {
		for game, move := range queue[0].Moves() {
			if moves++; moves > mostMoves {
				return cost{}, tooLarge
			}
			to := queue[0].After(game, move)
			if name := to.String(); !seen[name] {
				seen[name], queue = true, append(queue, to)
			}
			// Coq tries the heaps left in every order, and equal heaps each in turn.
			orders := [...]float64{1, 1, 2, 6}[len(move.Leaves)]
			c.seconds += orders*float64(4+len(to.Heaps()))*4e-6 + float64(move.From)*0.1e-6
		}
		c.bytes += 1000
	}
	return c, nil
}
