package coq

import (
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// theorem is a verdict in Coq's words. Its text is made only from numbers and
// fixed words, never from a label, a file name or other text of the user's.
type theorem struct {
	statement string // only the trusted files are imported, so that no other file's name or notation can enter it
	script
}

// script proves one goal, from which it takes the game and the claim's numbers. It is a hint: a wrong one makes Coq refuse.
type script struct {
	tactic string
	cost   cost
}

// by applies one of the library's theorems. Each premise is a test for Coq to run, or is already known.
func by(c cost, rule string, hints ...any) script {
	return script{"eapply (" + fmt.Sprintf(rule, hints...) + "); Reader.settle", c}
}

// after runs a tactic that needs no computing, and then the script.
func (s script) after(tactic string) script { return script{tactic + "; " + s.tactic, s.cost} }

// knowing first proves a theorem that the script takes as a premise.
func (s script) knowing(premise theorem) script {
	return script{fmt.Sprintf("assert (%s)\n    by (%s);\n  %s", premise.statement, premise.tactic, s.tactic), premise.cost.plus(s.cost)}
}

// knowingAs names the premise, and puts it behind any part of a claim that has its shape.
func (s script) knowingAs(name string, premise theorem) script {
	premise.statement = name + " : " + premise.statement
	return s.after("move " + name + " at top").knowing(premise)
}

// inParts proves a statement of several properties, each of which may rely on those before it.
func inParts(scripts ...script) (all script) {
	if len(scripts) == 1 {
		return scripts[0]
	}
	var tactics []string
	for _, s := range scripts {
		tactics, all.cost = append(tactics, s.tactic), all.cost.plus(s.cost)
	}
	all.tactic = "Reader.parts;\n  [ " + strings.Join(tactics, "\n  | ") + " ]"
	return all
}

// refutation is the theorem that a statement is false. The script finds each of its properties among the premises.
func refutation(statement string, contradiction script) theorem {
	return theorem{"~ " + statement, contradiction.after("Reader.suppose")}
}

// refusal says why a verdict has no theorem.
type refusal string

func (r refusal) Error() string { return string(r) }

// theoremOf prints a result's proof.
func theoremOf(r proof.Result) (theorem, error) {
	if r.Proof == nil {
		return theorem{}, refusal("the result holds no proof")
	} else if family, ok := r.Certificate.Claim.(certificate.Family); ok {
		return familyTheorem(family, r)
	}
	written, err := theoremByKind(r)
	if err != nil {
		return written, err
	}
	return written.payingForSums(r)
}

// theoremByKind has a case for each kind of claim.
func theoremByKind(r proof.Result) (theorem, error) {
	switch claim := certificate.Meaning(r.Certificate.Claim).(type) {
	case certificate.Regularity:
		return regularityTheorem(claim, r)
	case certificate.Formula:
		return formulaTheorem(claim, r)
	case certificate.Values, certificate.Mention: // a mention is refuted by its values
		_, printed := claim.Parts()
		return valuesTheorem(*printed, r), nil
	case certificate.Losing:
		return losingTheorem(claim, r), nil
	case certificate.Same:
		return sameTheorem(claim, r)
	case certificate.Genus:
		return genusTheorem(claim, r)
	case certificate.Quotient:
		return quotientTheorem(claim, r)
	}
	return theorem{}, refusal(fmt.Sprintf("a claim of the kind %T is outside the theorems proved in Coq", r.Certificate.Claim))
}
