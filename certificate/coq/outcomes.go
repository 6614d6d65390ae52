package coq

import (
	"context"
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
)

func outcomesReader(s engine.Sequence, heaps float64) reader {
	switch {
	case s.IsSelfContained():
		return reader{"(OutcomeWindow.reader " + playTerm(s) + ")", recurrenceCost(s.Game, heaps)}
	case s.IsMisere():
		return sumsReader(s.Game, heaps)
	}
	values := readerOf(s.Valued(), heaps, largestValue(s.Game, heaps))
	return reader{"(Zeros.reader " + values.term + ")", values.cost}
}

// largestValue guesses from the first heaps how far a game's values climb, since its outcomes do not show that.
func largestValue(game engine.Code, heaps float64) float64 {
	const sample = 128
	if heaps <= sample || game.IsFinite() && game.IsOctal() { // it then costs little either way
		return 0
	}
	v, _ := engine.NewReference(game, engine.NoPass).Values(context.Background(), false, sample) // nothing can stop it
	if largest := slices.Max(v); 2*largest > 3*slices.Max(v[:sample/2]) {
		return float64(largest) * heaps / sample
	}
	return 0
}

func playTerm(s engine.Sequence) string {
	if s.IsMisere() {
		return "OutcomeWindow.misere"
	}
	return "OutcomeWindow.normal"
}

// recurrenceCost counts the moves that Coq tries. At a winning heap it stops at the first good one.
func recurrenceCost(game engine.Code, heaps float64) cost {
	const secondsAHeap, secondsAMove, secondsAPlace, bytesAHeap = 7e-6, 0.5e-6, 0.07e-6, 300
	moves, places := float64(len(game.Members())), 0.0
	if moves == 0 && game.IsFinite() {
		moves, places = float64(len(slices.Collect(game.Takes(1)))), min(heaps, float64(game.K()))
	} else if _, isAllBut := game.AllBut(); !isAllBut && !game.IsFinite() {
		places = heaps
	}
	return cost{heaps, heaps*(secondsAHeap+min(heaps, moves)*secondsAMove) + places*places*secondsAPlace, heaps * bytesAHeap}
}

func proveOutcomeRelation(s engine.Sequence, r certificate.Relation, how plan.Plan) (script, error) {
	switch how := how.(type) {
	case plan.OutcomeWindow:
		return by(recurrenceCost(s.Game, float64(kernel.OutcomeHeaps(s.Game, r))), "OutcomeWindow.window %s", playTerm(s)), nil
	case plan.Lifting: // of a period, this is the rule of zeros with the lift as its premise
		if how.M == 1 && how.E <= max(0, r.E) {
			return proveOutcomeRelation(s, r, how.Lift)
		}
		lift := certificate.Bare(s, certificate.Relation{E: how.E, P: kernel.Times(how.M, r.P)})
		return proveOutcomeRelation(s, r, plan.Zeros{Premise: plan.Premise{Claim: lift, Plan: how.Lift}})
	case plan.Zeros:
		known, err := lawOf(s, how)
		return known.proves(known.period(r)), err
	}
	return script{}, refusal(fmt.Sprintf("its rule, %T, is not proved in Coq", how))
}
