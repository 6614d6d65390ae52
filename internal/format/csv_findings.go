package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

// resultColumns say what was found. None has a field's name, so none is read back.
var resultColumns = []string{
	"status", "rule", "least_e", "least_p", "least_s", "least_residues", "least_preperiod", "searched",
	"wrong_heap", "expected", "actual", "order", "p_size", "message", "origin",
}

func resultCells(r proof.Result) []string {
	c, cells := view.Of(r), make([]string, len(resultColumns))
	fill := func(firstColumn string, values ...any) {
		for i, value := range values {
			cells[slices.Index(resultColumns, firstColumn)+i] = asNumbers(fmt.Sprint(value))
		}
	}
	if len(c.UnknownColumns) > 0 {
		c.Message = view.Join(". ", c.Message, view.UnknownColumnsFail+": "+strings.Join(c.UnknownColumns, ", "))
	}
	fill("status", c.Status, c.Method)
	fill("message", asText(c.Message), asText(view.Origin(r)))
	if least := c.Least.Relation; least != nil {
		fill("least_e", least.E, least.P, least.Saltus, strings.Trim(fmt.Sprint(least.Residues), "[]"))
	}
	if c.Least.Preperiod != nil {
		fill("least_preperiod", *c.Least.Preperiod)
	}
	if c.Searched > 0 {
		fill("searched", c.Searched)
	}
	if wrong := c.Counterexample; wrong != nil {
		fill("wrong_heap", wrong.Heap, wrong.Expected, wrong.Actual)
	}
	if c.Monoid != nil {
		fill("order", c.Monoid.Order, c.Monoid.PSize)
	}
	return cells
}
