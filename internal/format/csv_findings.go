package format

import (
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

// resultColumns say what was found. None has a field's name, so none is read back.
var resultColumns = []struct {
	header string
	cell   func(proof.Result) string
}{
	{"status", func(r proof.Result) string { return string(r.Status) }},
	{"rule", func(r proof.Result) string { return string(r.Method) }},
	{"least_e", ofLeast(func(l certificate.Relation) any { return l.E })},
	{"least_p", ofLeast(func(l certificate.Relation) any { return l.P })},
	{"least_s", ofLeast(func(l certificate.Relation) any { return l.Saltus })},
	{"least_residues", ofLeast(func(l certificate.Relation) any { return l.Residues })},
	{"least_preperiod", func(r proof.Result) string {
		if r.LeastForm().Preperiod == nil {
			return ""
		}
		return fmt.Sprint(*r.LeastForm().Preperiod)
	}},
	{"searched", func(r proof.Result) string {
		if r.Searched() == 0 {
			return ""
		}
		return fmt.Sprint(r.Searched())
	}},
	{"wrong_heap", ofCounterexample(func(c proof.Counterexample) fmt.Stringer { return c.Heap })},
	{"expected", ofCounterexample(func(c proof.Counterexample) fmt.Stringer { return c.Expected })},
	{"actual", ofCounterexample(func(c proof.Counterexample) fmt.Stringer { return c.Actual })},
	{"order", ofQuotient(func(q proof.Monoid) int { return q.Order })},
	{"p_size", ofQuotient(func(q proof.Monoid) int { return q.PSize })},
	{"message", func(r proof.Result) string { return asText(message(r)) }},
	{"origin", func(r proof.Result) string { return asText(view.Origin(r)) }},
}

func message(r proof.Result) string {
	if len(r.UnknownColumns) == 0 {
		return r.Message
	}
	return strings.TrimPrefix(r.Message+". "+view.UnknownColumnsFail+": "+strings.Join(r.UnknownColumns, ", "), ". ")
}

func ofLeast(part func(certificate.Relation) any) func(proof.Result) string {
	return func(r proof.Result) string {
		if r.Least() == nil {
			return ""
		}
		return strings.Trim(fmt.Sprint(part(*r.Least())), "[]")
	}
}

func ofQuotient(part func(proof.Monoid) int) func(proof.Result) string {
	return func(r proof.Result) string {
		if proof.Found[proof.Monoid](r) == nil {
			return ""
		}
		return fmt.Sprint(part(*proof.Found[proof.Monoid](r)))
	}
}

func ofCounterexample(part func(proof.Counterexample) fmt.Stringer) func(proof.Result) string {
	return func(r proof.Result) string {
		if r.Counterexample() == nil {
			return ""
		}
		return part(*r.Counterexample()).String()
	}
}
