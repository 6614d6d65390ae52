package coq

import (
	"math"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
)

// cost estimates Coq's work on a theorem. It is in floats, because a claim's
// numbers may be near 2^63. The constants are fitted to BenchmarkClaims.
type cost struct{ heaps, seconds, bytes float64 }

// plus is the cost of one piece of work after another.
func (c cost) plus(d cost) cost {
	return cost{max(c.heaps, d.heaps), c.seconds + d.seconds, max(c.bytes, d.bytes)}
}

func (c cost) peakBytes() float64 {
	const idleCoq = 450 << 20
	return idleCoq + c.bytes
}

// span is e + p.
func span(r certificate.Relation) float64 { return float64(max(0, r.E)) + float64(r.P) }

// leastCost is below that of any plan for the claim.
func leastCost(claim certificate.Regularity) cost {
	s, r := claim.Sequence, claim.Relation
	var c cost
	switch {
	case s.IsOutcomes() && !s.IsSelfContained(): // a law gives the far heaps
	case !s.IsOutcomes() && s.Game.IsFinite() && r.IsPeriodic() && claim.Method != certificate.Automaton && !claim.WithPass():
		window, _ := proveValueRelation(s, r, plan.GuySmith{}) // the library has that rule
		c = window.cost
	default:
		c = relationReader(s, r, span(r)).cost
	}
	return c.plus(proveValues(statedRegularity{Regularity: claim}.printed()).cost)
}

// planCost is that of proving a relation. The automaton's nodes count only if the plan gave a proof.
func planCost(s engine.Sequence, r certificate.Relation, how plan.Plan) cost {
	heaps := lastHeap(s.Game, float64(max(0, r.E)), float64(r.P), how)
	c := tableCost(s, heaps, climb(r)*heaps)
	if automaton, ok := how.(plan.Automaton); ok {
		c = c.plus(automatonCost(s, automaton))
	}
	return c
}

// lastHeap is the last_heap of the plan in the library.
func lastHeap(game engine.Code, e, p float64, how plan.Plan) float64 {
	k := float64(game.K())
	guySmith := float64(max(1, game.MaxParts()))*(e+p) + k
	switch how := how.(type) {
	case plan.AllButWindow:
		return e + p + 2*k + 1
	case plan.Corollary1:
		return 2*e + 3*p + k
	case plan.Theorem1:
		return max(2*e+7*p, guySmith)
	case plan.Lifting:
		e, lifted := float64(how.E), float64(how.M)*p
		return max(e+lifted+p, lastHeap(game, e, lifted, how.Lift))
	case plan.Automaton:
		last := float64(how.E) + float64(how.P)
		if G := how.Underlying; G != nil {
			last = max(last, lastHeap(game, float64(max(0, G.Relation.E)), float64(G.Relation.P), G.Plan))
		}
		return last
	}
	return guySmith
}

// climb is how much the values rise with each heap.
func climb(r certificate.Relation) float64 {
	if r.IsPeriodic() {
		return 0
	}
	return min(float64(r.Saltus)/float64(r.P), 4) // no game that we know climbs faster, so such a claim is false
}

// tableCost is that of computing the heaps' values, of which the largest is about as given.
func tableCost(s engine.Sequence, heaps, largest float64) cost {
	const (
		secondsAHeap, secondsADigit = 10e-6, 0.04e-6
		secondsAValue               = 0.25e-6  // that joins a set
		secondsAMember              = 0.025e-6 // of a set that joins another
		bytesAHeap, bytesAMember    = 1000, 60
	)
	game, width, pairs := s.Game, 32+largest, heaps*heaps/2
	c := cost{heaps, heaps * (secondsAHeap + min(heaps, float64(game.K()))*secondsADigit), heaps * bytesAHeap}
	switch parts := game.MaxParts(); {
	case parts == 3, parts == 2 && !game.IsFinite():
		c.seconds += pairs * (2*secondsAValue + width*secondsAMember)
		c.bytes += heaps * width * bytesAMember
	case !game.IsFinite():
		c.seconds += pairs * 4 * secondsAValue
	case parts == 2:
		c.seconds += pairs*2*secondsAValue + heaps*min(heaps, float64(len(slices.Collect(game.Takes(2)))))*width*secondsAMember
	}
	if s.WithPass() {
		c.seconds, c.bytes = 2*c.seconds, 2*c.bytes
	}
	return c
}

// automatonCost has two parts: listing the options, and a step from each node's set of states.
func automatonCost(s engine.Sequence, how plan.Automaton) cost {
	const secondsAPattern, secondsAFamilyANode, bytesASecond = 8e-6, 35e-6, 15e6
	e, p, parts := float64(how.E), float64(how.P), float64(max(1, s.Game.MaxParts()))
	heaps, takes := e+p, float64(s.Game.K()+1)
	if !s.Game.IsFinite() {
		takes = heaps
	}
	// Fixed heaps of one total size merge into one pattern, and families do not.
	patterns := math.Pow(p, parts) / parts
	if parts > 1 {
		patterns += parts * heaps * heaps
	}
	seconds := (patterns + takes*parts*heaps) * secondsAPattern
	seconds += float64(how.Nodes) * (p + e/4) * secondsAFamilyANode * math.Pow(3, parts-3)
	if s.WithPass() {
		seconds *= 3
	}
	return cost{heaps, seconds, seconds * bytesASecond}
}
