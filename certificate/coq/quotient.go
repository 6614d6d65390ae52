package coq

import (
	"fmt"
	"math"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/presentation"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// longestWord bounds the letters of one word, which Misere.v lists one by one.
const longestWord = 1000

// statedQuotient is a quotient in Coq's words, with the hints from which Coq makes its table, and the cost of that.
type statedQuotient struct {
	term, hints        string
	table, transitions cost
}

func stateQuotient(claim certificate.Quotient, found plan.Quotient) (statedQuotient, error) {
	s := claim.Words.Solution(claim.E, claim.P)
	term, letters, err := quotientTerm(claim, s)
	return statedQuotient{term, fmt.Sprintf("%d %d", len(s.Generators), found.Order), monoidCost(s, found, letters), transitionsCost(claim, found)}, err
}

func (q statedQuotient) decides() theorem {
	return theorem{"Misere.decides" + q.term, script{"Quotient.by_transitions " + q.hints, q.table.plus(q.transitions)}}
}

// quotientTheorem states the outcome of every sum. It does not say that the monoid is reduced.
func quotientTheorem(claim certificate.Quotient, r proof.Result) (theorem, error) {
	found := r.Proof.Plan.(plan.Quotient)
	if found.Order == 0 {
		return theorem{}, refusal("its monoid has no table")
	}
	q, err := stateQuotient(claim, found)
	written := q.decides()
	if r.Status == proof.Proved {
		if r.Proof.IsLeast && claim.P > 0 {
			written.statement = fmt.Sprintf("let Q :=%s in\n  Misere.decides Q /\\ Misere.is_least Q", q.term)
			written.script = script{fmt.Sprintf("cbv zeta; split; [%s|Quotient.by_least %s]", written.tactic, q.hints), written.cost.plus(q.table)}
		}
		return written, err
	}
	heaps := r.Finding.(*proof.Misjudged).Heaps
	if claim.P > 0 && claim.Words.Heaps() > claim.E+claim.P && slices.ContainsFunc(heaps, func(heap int64) bool { return heap > claim.E+claim.P }) {
		return theorem{}, refusal("the fault may be in the words past e + p, which a theorem leaves out")
	}
	written = theorem{"~ " + written.statement, script{fmt.Sprintf("Quotient.by_sum %s (%s : list N)", q.hints, numbersTerm(heaps)), q.table}}
	for _, heap := range heaps {
		written.cost = written.cost.plus(movesCost(claim, float64(heap)))
	}
	return written, err
}

func quotientTerm(claim certificate.Quotient, s presentation.Solution) (term string, letters float64, err error) {
	word := func(w presentation.Word) string {
		var generators []int
		for _, power := range w {
			if int64(len(generators))+power.Exponent > longestWord {
				err = refusal(fmt.Sprintf("a word has more than %d letters, which is too long for Coq", longestWord))
				break
			}
			generators = append(generators, slices.Repeat([]int{power.Generator}, int(power.Exponent))...)
		}
		letters += float64(len(generators) + 1)
		return numbersTerm(generators)
	}
	words := func(list []presentation.Word) string {
		var terms []string
		for _, w := range list {
			terms = append(terms, word(w))
		}
		return listTerm(terms, 12)
	}
	var relations []string
	for _, r := range s.Relations {
		relations = append(relations, fmt.Sprintf("(%s, %s)", word(r.Left), word(r.Right)))
	}
	repeats := "None"
	if s.P > 0 {
		repeats, s.Pretending = fmt.Sprintf("Some (%d, %d)", s.E, s.P), s.Pretending[:s.E+s.P]
	}
	term = fmt.Sprintf("\n  {| Misere.played := %s;\n     Misere.relations := %s;\n     Misere.p_set := %s;\n"+
		"     Misere.pretending := %s;\n     Misere.repeats := %s |}",
		rulesetTerm(claim.Game), listTerm(relations, 4), words(s.PSet), words(s.Pretending), repeats)
	return term, letters, err
}

// monoidCost is that of reading the words, completing the relations, and making and checking the table.
func monoidCost(s presentation.Solution, found plan.Quotient, letters float64) cost {
	order, generators, relations := float64(found.Order), float64(len(s.Generators)), float64(len(s.Relations))
	seconds := letters*secondsAnItem + math.Pow(relations, 3)*0.1e-6 + order*generators*(order+10*generators+4*relations)*0.3e-6
	return cost{seconds: seconds, bytes: letters * 2000}
}

// transitionsCost is that of the test itself, on every heap up to the bound.
func transitionsCost(claim certificate.Quotient, found plan.Quotient) cost {
	heaps, order, kept := float64(claim.Words.Heaps()), float64(found.Order), float64(found.Transitions)
	if claim.P > 0 {
		heaps = lastHeap(claim.Game, float64(claim.E), float64(claim.P), plan.GuySmith{})
	}
	seconds := heaps * movesCost(claim, heaps).seconds / float64(max(1, claim.Game.MaxParts()))
	seconds += (heaps*min(heaps, order) + kept*min(heaps, kept)) * order * 10e-6
	return cost{heaps, seconds, (heaps + kept) * order * 100}
}

// movesCost is that of listing one heap's options, and finding the word of each.
func movesCost(claim certificate.Quotient, heap float64) cost {
	game, moves := claim.Game, 0.0
	takes := heap
	if game.IsFinite() {
		takes = min(heap, float64(game.K()))
	}
	for j := range game.MaxParts() + 1 {
		count := heap
		if game.IsFinite() {
			count = float64(len(slices.Collect(game.Takes(j))))
		}
		moves += count * math.Pow(heap, max(0, float64(j-1))) / max(1, float64(j-1))
	}
	return cost{heap, moves*(5e-6+float64(claim.Words.Heaps())*0.05e-6) + takes*takes*0.1e-6, moves * 100}
}
