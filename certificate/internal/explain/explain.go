// Package explain puts what the kernel found into words. No pass depends on it.
package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
)

// Check is one condition of a rule, in words.
type Check struct {
	Name    string `json:"name"`
	OK      bool   `json:"ok"`
	Detail  string `json:"detail"`
	Through *int64 `json:"through,omitzero"` // the end of the window of n, if it scans one
	Heap    *int64 `json:"heap,omitzero"`    // where it fails, if it fails at a heap
}

// Checks are those of the rule as it was applied, and then of the claim's parts. It has a case for each kind of core.
func Checks(goal kernel.Goal, verdict kernel.Verdict, ev *search.Evidence) []Check {
	all := make([]Check, 0, len(ev.ByMethod.Conditions)+1)
	switch c := goal.Claim.(type) {
	case certificate.Regularity:
		all = append(append(all, conditions(c, ev)...), relation(c, verdict, ev.Core)...)
	case certificate.Formula:
		all = append(all, formula(c, ev.Core)...)
	case certificate.Losing:
		all = append(all, losing(c, ev)...)
	case certificate.Same:
		all = append(all, same(c, ev.Core)...)
	case certificate.Genus:
		all = append(all, genusChecks(c, ev.Core)...)
	case certificate.Quotient:
		all = append(all, quotient(c, ev.Core, ev.Shift != 0)...)
	}
	if ev.Printed.Conditions != nil {
		_, values := goal.Claim.Parts()
		all = append(all, printed(*values, ev)...)
	}
	if c, ok := goal.Claim.(certificate.Regularity); ok {
		all = append(all, exceptions(c, verdict)...)
	}
	if form, isLeast := verdict.Least(); goal.Least && form.IsTrue() && ev.Core.Fact.IsTrue() {
		all = append(all, Check{Name: "least", OK: isLeast, Detail: least(form.Claim(), isLeast)})
	}
	return all
}

func least(form certificate.Claim, isLeast bool) string {
	switch c := form.(type) {
	case certificate.Regularity:
		return choose(isLeast, "the claim is in its least form", "the least form is "+c.Relation.FromZero().String())
	case certificate.Formula:
		return choose(isLeast, "the formula is claimed with its least e", fmt.Sprintf("the formula holds for every n > %d", max(0, c.E)))
	case certificate.Quotient:
		return fmt.Sprintf("the least form has e = %d and p = %d", c.E, c.P)
	}
	return ""
}

// Refutation says where a false claim fails. It also reports whether a limit
// kept some part of the claim from being tested at every lower heap.
func Refutation(claim certificate.Claim, verdict kernel.Verdict, ev *search.Evidence, checks []Check) (text string, maybeNotLeast bool) {
	part, falsehood := verdict.Falsehood()
	at := falsehood.Counterexample()
	if at == nil {
		return firstFailure(checks), false
	}
	_, values := claim.Parts()
	name, lag, isOpen := "", int64(0), !ev.Core.Fact.IsSettled()
	switch c := claim.(type) {
	case certificate.Regularity:
		name, lag, isOpen = "relation", c.Relation.P, isOpen && !c.AnyPreperiod
		if part == kernel.Core {
			text = brokenRelation(c, at)
		}
	case certificate.Formula:
		name, text = "formula", wrongFormula(c, at)
	case certificate.Losing, certificate.Same:
		text = firstFailure(checks)
	}
	switch {
	case part == kernel.Printed && name != "" && isOpen && ev.Core.Through < at.Heap.Int64()-lag:
		return misprint(*values, at, ev) + "; the " + name + " may fail at a lower heap, since " + string(ev.Open), true
	case part == kernel.Printed:
		return misprint(*values, at, ev), false
	case values != nil && !ev.Printed.Fact.IsSettled():
		uncompared := values.ValuesFrom
		if len(ev.Printed.Conditions) > 0 {
			uncompared = *ev.Printed.Conditions[0].Through + 1
		}
		return text + "; not all of the values given were compared", !at.Heap.IsInt64() || at.Heap.Int64() > uncompared
	}
	return text, false
}

// Rejection says why a certificate that is not known to be false does not pass.
func Rejection(claim certificate.Claim, ev *search.Evidence, checks []Check) string {
	if _, isRegularity := claim.(certificate.Regularity); !isRegularity {
		return firstFailure(checks)
	}
	var failed []string
	for _, check := range checks {
		if !check.OK {
			failed = append(failed, check.Name)
		}
	}
	text := "the certificate fails " + strings.Join(failed, ", ")
	switch {
	case ev.Core.Fact.IsTrue():
		return text + ", although its relation is true"
	case ev.Open != "":
		return text + "; no counterexample was found, and the relation is not settled: " + string(ev.Open)
	}
	return text + "; no counterexample was found"
}

// Fails reports whether a check does.
func Fails(c Check) bool { return !c.OK }

func firstFailure(checks []Check) string {
	if i := slices.IndexFunc(checks, Fails); i >= 0 {
		return checks[i].Detail
	}
	return ""
}

// worded puts each of a rule's conditions into words.
func worded(conditions []kernel.Condition, detail func(kernel.Condition) string) (all []Check) {
	for _, c := range conditions {
		all = append(all, Check{Name: c.Name, OK: c.OK, Detail: detail(c), Through: c.Through, Heap: c.Heap})
	}
	return all
}

func choose(ok bool, yes, no string) string {
	if ok {
		return yes
	}
	return no
}
