package coq

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// sumsReader reads misère outcomes where moves split. It has no cost until [theorem.payingForSums] has seen the whole proof.
func sumsReader(game engine.Code, heaps float64) reader {
	return reader{"(Sums.reader " + rulesetTerm(game) + ")", cost{heaps: heaps}}
}

var punctuation = regexp.MustCompile(`\W`)

// quotientName is that of the premise that a game's quotient is true.
func quotientName(game engine.Code) string {
	return "quotient_" + punctuation.ReplaceAllString(game.String(), "_")
}

// payingForSums adds the cost of each sumsReader, or reads those heaps from a quotient that the kernel proved.
func (t theorem) payingForSums(r proof.Result) (_ theorem, err error) {
	claim := r.Certificate.Claim
	if s, _ := certificate.SequenceOf(claim); s.IsMisere() {
		t.script, err = t.payingFor(s.Game, r.Proof.Quotients)
	}
	if same, ok := claim.(certificate.Same); ok && err == nil && same.IsMisere() && same.Other().Game != same.Game {
		t.script, err = t.payingFor(same.Other().Game, r.Proof.Quotients)
	}
	return t, err
}

func (s script) payingFor(game engine.Code, quotients []plan.Premise) (script, error) {
	played, name := sumsReader(game, 0).term, quotientName(game)
	uses := float64(strings.Count(s.tactic, played))
	if uses == 0 {
		return s, nil
	}
	best, err := script{cost: cost{seconds: math.Inf(1)}}, error(refusal(fmt.Sprintf(
		"no quotient was found that covers heap %.0f, and without one Coq tries at most %d moves in the sums that it splits into", s.cost.heaps, mostTried)))
	for _, premise := range quotients {
		claim := premise.Claim.(certificate.Quotient)
		if claim.Game != game || claim.P == 0 && float64(claim.Words.Heaps()) < s.cost.heaps {
			continue
		}
		q, tooLong := stateQuotient(claim, premise.Plan.(plan.Quotient))
		pretended := script{strings.ReplaceAll(s.tactic, played, fmt.Sprintf("(Pretending.reader %s %s)", name, q.hints)), s.cost}
		pretended.cost.seconds += uses * q.table.seconds
		if err = tooLong; err == nil {
			best = pretended.knowingAs(name, q.decides())
		}
	}
	if strings.Contains(s.tactic, name+")") { // it is a law's premise
		return best, err
	}
	play, isWhole := playCost(game, s.cost.heaps, best.cost.seconds/uses)
	if !isWhole {
		return best, err
	}
	play.seconds *= uses
	return script{s.tactic, s.cost.plus(play)}, nil
}

const mostTried = 2_000_000

// playCost plays as Sums.v does: it lists a position's moves, and tries them until one wins. It gives up past so many seconds.
func playCost(game engine.Code, last, seconds float64) (c cost, isWhole bool) {
	const secondsListed, secondsTried, secondsAPosition, bytesAPosition = 3e-6, 6e-6, 30e-6, 1000
	tried, known := 0, map[string]bool{}
	isWithin := func() bool { return tried <= mostTried && c.seconds <= seconds }
	var loses func(genus.Position) bool
	loses = func(position genus.Position) bool {
		var sizes []rune
		for _, heap := range position.Heaps() {
			sizes = append(sizes, rune(heap.Size))
		}
		lost, isKnown := known[string(sizes)]
		if isKnown || !isWithin() {
			return lost
		}
		won := false
		for game, move := range position.Moves() {
			// Coq takes the heaps left in every order.
			orders := [...]float64{1, 1, 2, 6}[len(move.Leaves)]
			if c.seconds += orders * secondsListed; !won {
				tried, c.seconds = tried+1, c.seconds+orders*secondsTried
				won = loses(position.After(game, move))
			}
			lost = !won
		}
		known[string(sizes)], c.seconds, c.bytes = lost, c.seconds+secondsAPosition, c.bytes+bytesAPosition
		return lost
	}
	for heap := 0.0; heap <= last && isWithin(); heap++ {
		loses(genus.Sum(genus.Heap{Game: game, Size: uint64(heap)}))
	}
	return c, isWithin()
}
