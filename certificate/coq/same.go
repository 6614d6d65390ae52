package coq

import (
	"cmp"
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

// secondsAStep is what Coq spends on any use of a rule. It is most of the cost of most equalities.
const secondsAStep = 2.5e-3

type statedSame struct{ certificate.Same }

func sameTheorem(claim certificate.Same, r proof.Result) (t theorem, err error) {
	c := statedSame{claim}
	t.statement = c.statement()
	if r.Status == proof.Refuted {
		return refutation(t.statement, c.contradiction(r)), nil
	}
	switch how := r.Proof.Plan.(type) {
	case plan.IdleMoves:
		t.script = c.byIdleMoves(how)
	case plan.Transfer:
		t.script, err = c.byTransfer(how)
	default:
		err = refusal(fmt.Sprintf("its rule, %T, is not proved in Coq", how))
	}
	return t, err
}

func (c statedSame) statement() string {
	return fmt.Sprintf("are_equal %s\n  %s %s", definitionTerm(c.Sequence), definitionTerm(c.Other()), integerTerm(c.Shift))
}

func integerTerm(n int64) string { return argument(fmt.Sprint(n)) }

// readers reads the game up to a heap, and the other game up to its counterpart. The values climb by so much a heap.
func (c statedSame) readers(last, climb float64) reader {
	counterpart := max(0, last-float64(c.Shift))
	own, other := readerOf(c.Sequence, last, climb*last), readerOf(c.Other(), counterpart, climb*counterpart)
	both := own.cost.plus(other.cost)
	both.seconds, both.bytes = both.seconds+secondsAStep, own.cost.bytes+other.cost.bytes
	return reader{own.term + " " + other.term, both}
}

func (c statedSame) byIdleMoves(how plan.IdleMoves) script {
	if c.Game == c.As && c.Shift == 0 {
		return readerOf(c.Sequence, 0, 0).by("Equal.itself")
	} else if c.IsOutcomes() {
		c.Sequence = engine.Sequence{Game: c.Game}
		return c.byIdleMoves(how).after("apply Equal.outcomes")
	}
	const secondsAPair = 1e-6 // of moves, or of idle heaps
	zeros := float64(how.Zeros + c.Shift)
	most := max(placesWithout(c.Game, zeros), placesWithout(c.As, float64(how.Zeros)))
	start := c.readers(zeros+most, 0)
	start.cost.seconds += most * most * secondsAPair
	return start.by("IdleMoves.by_lemma", how.Zeros)
}

// placesWithout is places in library/IdleMoves.v.
func placesWithout(game engine.Code, zeros float64) float64 {
	return float64(game.K()) + float64(max(0, game.MaxParts()-1))*zeros
}

// lawTheorem states a bare relation or formula, and proves it.
func lawTheorem(law certificate.Claim, how plan.Plan) (t theorem, err error) {
	switch law := law.(type) {
	case certificate.Regularity:
		return relationTheorem(law.Sequence, law.Relation, how)
	case certificate.Formula:
		f := statedFormula{law, law.Expression.Tree()}
		t.statement = satisfiesTerm(f.Sequence, f.property("has_formula"))
		t.script, err = f.prove(how)
	}
	return t, err
}

// transferOf names the module that moves a law, and gives the numbers of the law and of the moved one.
func transferOf(law, moved certificate.Claim) (module, hints string) {
	if f, ok := law.(certificate.Formula); ok {
		// Naming the type has the export import its constructors.
		return "FormulaTransfer", fmt.Sprintf("%s %d (%s : Formula.formula)", integerTerm(f.E), moved.(certificate.Formula).E, formulaTerm(f.Expression.Tree()))
	}
	r, own := law.(certificate.Regularity).Relation, moved.(certificate.Regularity).Relation
	return "Transfer", fmt.Sprint(integerTerm(r.E), " ", own.E, " ", stepTerm(r), " ", argument(numbersTerm(own.Residues)))
}

// byLaws applies a rule whose first premises have scripts of their own.
func byLaws(c cost, rule string, first, second script) script {
	c.seconds += 2 * secondsAStep
	return script{fmt.Sprintf("eapply (%s);\n  [ %s\n  | %s\n  | Reader.settle.. ]", rule, first.tactic, second.tactic), c.plus(first.cost).plus(second.cost)}
}

func (c statedSame) byTransfer(how plan.Transfer) (script, error) {
	moved, last, _ := kernel.Move(how.Claim, c.Same) // the kernel has moved it once
	other, otherErr := lawTheorem(how.Claim, how.Plan)
	own, err := lawTheorem(moved, how.Moved)
	rise := 1.0
	if r, ok := moved.(certificate.Regularity); ok {
		rise = climb(r.Relation)
	}
	start := c.readers(float64(last), rise)
	module, hints := transferOf(how.Claim, moved)
	return byLaws(start.cost, fmt.Sprintf("%s.equal %s %s", module, start.term, hints), other.script, own.script), cmp.Or(otherErr, err)
}

// contradiction computes the heap in both games, unless it costs less to refute a law.
func (c statedSame) contradiction(r proof.Result) script {
	at := r.Finding.(*proof.Counterexample)
	heap, _ := at.Heap.Float64()
	value, _ := at.Actual.Float64()
	best := c.readers(heap, value/max(1, heap)).by("Equal.wrong_heap", at.Heap)
	if how, ok := r.Proof.Plan.(plan.Transfer); ok {
		if far, err := c.refuteLaw(how, r); err == nil && far.cost.seconds < best.cost.seconds {
			return far
		}
	}
	return best
}

// refuteLaw moves the other game's relation or formula to the game, of which it is false.
func (c statedSame) refuteLaw(how plan.Transfer, r proof.Result) (script, error) {
	moved, _, _ := kernel.Move(how.Claim, c.Same)
	r.Proof = &proof.Proof{Plan: how.Moved, Heap: r.Proof.Heap}
	var wrong script
	switch moved := moved.(type) {
	case certificate.Regularity:
		wrong = statedRegularity{Regularity: moved, proof: r.Proof}.contradiction(r)
	case certificate.Formula:
		wrong = statedFormula{moved, moved.Expression.Tree()}.contradiction(r)
	}
	other, err := lawTheorem(how.Claim, how.Plan)
	module, hints := transferOf(how.Claim, moved)
	return byLaws(cost{seconds: secondsAStep}, fmt.Sprintf("%s.unequal ltac:(eassumption) %s", module, hints), other.script, wrong.after("intro")), err
}
