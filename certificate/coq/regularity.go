package coq

import (
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

// statedRegularity is a claim with the proof of its verdict. For a claim about some e, known has the sequence's own.
type statedRegularity struct {
	certificate.Regularity
	known certificate.Relation
	proof *proof.Proof
	block *certificate.Relation // of a word, if another relation is claimed beside it

	isMember bool // of a family, whose statement has one form for all
}

func regularityTheorem(claim certificate.Regularity, r proof.Result) (theorem, error) {
	c := statedRegularity{claim, claim.Relation, r.Proof, nil, r.Family != nil}
	if word, ok := r.Certificate.Claim.(certificate.Word); ok && word.Beside != nil {
		if own := word.Relation(); own != nil && (c.isMember || own.E != claim.Relation.E || own.P != claim.Relation.P) {
			c.block = own
		}
	}
	if claim.AnyPreperiod {
		c.known.E = r.Proof.Own.E
	}
	if r.Status == proof.Refuted {
		return c.refute(r)
	}
	return c.prove()
}

// isRecord is true wherever holds can state the claim, since users' proofs rely on that form.
func (c statedRegularity) isRecord() bool {
	return !c.IsOutcomes() && c.Game.IsFinite() && !c.Game.IsGrundys() && c.Game.K() <= engine.MaxPlaces && c.Pass != engine.OneTimePass &&
		c.ValuesAt == nil && !c.AnyPreperiod && len(c.remarks()) == 0 && c.block == nil && !c.isMember
}

func (c statedRegularity) printed() certificate.Values {
	return certificate.Values{Sequence: c.Sequence, Values: c.Values, ValuesFrom: c.ValuesFrom, ValuesAt: c.ValuesAt}
}

// remark is something said of a true relation, which the values up to e + p decide.
type remark struct {
	property string
	trial    string // of library/Exceptions.v, if it is about those
}

const ofHeap, ofList, ofCount = "Exceptions.of_heap", "Exceptions.of_list", "Exceptions.of_count"

func (c statedRegularity) remarks() []remark {
	r := c.Relation
	return remarksOn(c.Regularity, c.proof.IsLeast, c.e(), fmt.Sprint(r.P), fmt.Sprint(r.Saltus), func(count int64) string { return fmt.Sprint(count) })
}

// remarksOn takes the terms for a claim's numbers, which in a family are its author's expressions.
func remarksOn(claim certificate.Regularity, isLeast bool, e, p, s string, countTerm func(int64) string) (remarks []remark) {
	listed, numbers := claim.Exceptions, fmt.Sprintf("v %s %s %s %s ", e, p, s, argument(numbersTerm(claim.Relation.Residues)))
	if kernel.ListsZero(listed) {
		listed, remarks = listed[1:], append(remarks, remark{"is_exception " + numbers + "0", ofHeap})
	}
	if listed != nil {
		remarks = append(remarks, remark{"has_exceptions " + numbers + argument(numbersTerm(listed)), ofList})
	}
	if claim.ExceptionCount != nil {
		remarks = append(remarks, remark{"has_exception_count " + numbers + countTerm(*claim.ExceptionCount), ofCount})
	}
	if isLeast {
		remarks = append(remarks, remark{property: "is_least v " + e + " " + p})
	}
	return remarks
}

func (c statedRegularity) e() string {
	if c.AnyPreperiod {
		return "e"
	}
	return argument(fmt.Sprint(c.Relation.E))
}

func (c statedRegularity) statement() string {
	if c.isRecord() {
		return "holds\n  " + claimTerm(c.Regularity)
	}
	properties := []string{fmt.Sprintf("regular v %s %s", c.e(), stepTerm(c.Relation))}
	for _, r := range c.remarks() {
		properties = append(properties, r.property)
	}
	relation := strings.Join(properties, and)
	if c.AnyPreperiod {
		relation = "exists e, " + relation
	}
	if c.block != nil {
		relation = regularTerm(*c.block) + and + relation
	}
	if len(c.Values) == 0 {
		return satisfiesTerm(c.Sequence, relation)
	}
	return satisfiesTerm(c.Sequence, valuesTerm(c.printed()), relation)
}

func claimTerm(claim certificate.Regularity) string {
	r := claim.Relation
	return fmt.Sprintf(`{| game := %s; with_pass := %t;
     last_exception := %d; period := %d; saltus := %d;
     residues := %s;
     values_from := %d; values := %s |}`,
		codeTerm(claim.Game), claim.WithPass(), r.E, r.P, r.Saltus, numbersTerm(r.Residues), claim.ValuesFrom, numbersTerm(claim.Values))
}

// relation proves the claim's own, past the known e.
func (c statedRegularity) relation() (theorem, error) {
	how := c.proof.Plan
	if c.AnyPreperiod {
		how = forMultiple(how, c.proof.Own.P, c.Relation.P)
	}
	return relationTheorem(c.Sequence, c.known, how)
}

func (c statedRegularity) prove() (theorem, error) {
	relation, err := c.relation()
	if c.isRecord() {
		return theorem{c.statement(), inParts(relation.script, proveValues(c.printed()))}, err
	}
	scripts, early := []script{relation.script}, relationReader(c.Sequence, c.known, span(c.known))
	for _, r := range c.remarks() {
		if r.trial == "" {
			scripts = append(scripts, early.by("Least.form"))
		} else {
			scripts = append(scripts, early.by("Exceptions.right", r.trial))
		}
	}
	if c.AnyPreperiod {
		scripts = []script{inParts(scripts...).after(fmt.Sprintf("Reader.past (%d)%%Z", c.known.E))}
	}
	if c.block != nil { // the relation beside the word is a law, from which the word's own follows
		beside := law{theorem: relation, Law: kernel.Law{E: max(0, c.known.E), P: c.known.P}, of: c.Sequence}
		first := []script{proveValues(c.printed()), beside.period(*c.block), {tactic: "exact law"}}
		return theorem{c.statement(), beside.proves(inParts(append(first, scripts[1:]...)...))}, err
	}
	if len(c.Values) > 0 {
		scripts = append([]script{proveValues(c.printed())}, scripts...)
	}
	return theorem{c.statement(), inParts(scripts...)}, err
}

// forMultiple turns the plan for a relation of period own into one for its lift of period p.
func forMultiple(how plan.Plan, own, p int64) plan.Plan {
	switch how := how.(type) {
	case plan.Lifting:
		how.M = kernel.Multiplier(p/own, how.M)
		return how
	case plan.Automaton:
		how.P = kernel.Times(p, kernel.Multiplier(p, how.P))
		return how
	}
	return how
}

// refute names the part of the claim that is false, and where.
func (c statedRegularity) refute(r proof.Result) (theorem, error) {
	s, p := c.Sequence, c.proof
	switch {
	case p.FalsePart == kernel.Printed:
		return misprint(c.statement(), c.printed(), p), nil
	case p.FalsePart == kernel.Exceptions:
		return c.refuteExceptions()
	case p.Heap == nil:
		return theorem{}, refusal("the first heap where it fails is too far for Coq")
	}
	heap, _ := p.Heap.Float64()
	if c.AnyPreperiod { // it fails past the sequence's own e, and so in every later period too
		own, err := relationTheorem(s, p.Own, p.Plan)
		return refutation(c.statement(), relationReader(s, p.Own, heap).by("Refuter.wrong_for_ever", p.Heap).knowing(own).after("Refuter.relation_alone")), err
	}
	return refutation(c.statement(), c.contradiction(r)), nil
}

// contradiction computes the heap at which the relation fails, or has the automaton follow the path to it.
func (c statedRegularity) contradiction(r proof.Result) script {
	s, p := c.Sequence, c.proof
	heap, _ := p.Heap.Float64()
	best := relationReader(s, c.Relation, heap).by("Refuter.wrong_relation", p.Heap)
	if automaton, ok := p.Plan.(plan.Automaton); ok {
		// Coq follows one path, and so pays for the first sets and not for the nodes.
		cost := planCost(s, c.Relation, automaton)
		if layout, err := layoutTerm(s, automaton); err == nil && cost.seconds < best.cost.seconds {
			best = by(cost, "Carry.wrong_far_heap %s %s %s", layout, p.Heap, witness(r))
		}
	}
	return best.orByLaw(s, p.Plan, "Refuter.wrong_relation", p.Heap)
}

func (c statedRegularity) refuteExceptions() (theorem, error) {
	trial := ofList
	if c.proof.IsMiscounted {
		trial = ofCount
	} else if c.proof.Heap.Sign() == 0 {
		trial = ofHeap
	}
	wrong := relationReader(c.Sequence, c.known, span(c.known)).by("Exceptions.wrong", trial)
	if !c.AnyPreperiod {
		return refutation(c.statement(), wrong), nil
	}
	relation, err := c.relation()
	return refutation(c.statement(), wrong.after("Exceptions.at_known_preperiod").knowing(relation)), err
}
