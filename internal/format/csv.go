package format

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/view"
)

// claimColumns are the id, the fields of every kind of claim, and the source.
var claimColumns = func() []string {
	columns := []string{certificate.IDField.String()}
	for f := range certificate.ClaimFieldCount {
		columns = append(columns, f.String())
	}
	return append(columns, certificate.SourceField.String())
}()

// CSVMark matches the start of a table that a [CSV] wrote, also once a spreadsheet has saved it again.
const CSVMark = `^[^\r\n]*[,;\t]"?` + read.OwnTableHeader + `"?(\r|\n|$)`

// CSV writes a row for each result as it comes.
type CSV struct{ out *bufio.Writer }

// NewCSV starts a table with its header.
func NewCSV(w io.Writer) CSV {
	table := CSV{bufio.NewWriter(w)}
	table.writeRow(slices.Concat(claimColumns, resultColumns, []string{read.OwnTableHeader})) // an error stays with the writer
	return table
}

func (w CSV) writeRow(cells []string) error {
	for i, content := range cells {
		cells[i] = quoted(content)
	}
	_, err := w.out.WriteString(strings.Join(cells, ",") + "\n")
	return err
}

// Add writes one result.
func (w CSV) Add(r proof.Result) error {
	c := view.Of(r)
	return w.writeRow(slices.Concat(claimCells(c), resultCells(c), []string{read.OwnTableCell(r.UnknownColumns)}))
}

// Flush ends the table.
func (w CSV) Flush() error { return w.out.Flush() }

func claimCells(r view.Card) []string {
	var cells [certificate.ClaimFieldCount]string
	if r.Certificate != nil {
		claim := asRow(r)
		for _, entry := range certificate.Entries(claim) {
			if f, isField := certificate.FieldNamed(entry.Name); isField {
				cells[f] = cellOf(f, entry)
			}
		}
		if s, ok := certificate.SequenceOf(claim); ok {
			// The rule is said outright, so that no --pass-rule can change the claim when it is read back.
			cells[certificate.GameField], cells[certificate.PassRuleField] = asCode(s.Game.Name()), string(s.Pass)
		}
		if family := r.Claim.Family; family != nil {
			cells[certificate.PassRuleField] = string(family.Of().Pass)
		}
		if same, ok := claim.(certificate.Same); ok {
			cells[certificate.SameAsField] = asCode(same.As.Name())
		}
	}
	return slices.Concat([]string{asText(r.ID)}, cells[:], []string{asText(r.Source)})
}

// asRow keeps an unclaimed row's values only if they refuted it, since in this table values are a claim.
// A game that solve left undecided claims nothing, or its partial quotient would pass for the game's.
func asRow(c view.Card) certificate.Claim {
	switch {
	case c.Claim.Quotient != nil && c.Status == proof.Undecided && c.Searched > 0:
		return certificate.Mention{Sequence: engine.Sequence{Game: *c.Claim.Game}, PassUnsaid: true}
	case c.Claim.Noun == "" && c.Status == proof.Refuted:
		return c.Claim.Printed
	}
	return c.Certificate.Claim
}

func cellOf(f certificate.Field, entry certificate.Entry) string {
	switch content := entry.Content; {
	case f == certificate.GameField || f == certificate.SameAsField:
		return asCode(content)
	case f == certificate.WordField:
		return asWord(content)
	case entry.IsText():
		return asText(content)
	case content == "[]" && f != certificate.ResiduesField: // a blank S is empty, but other blank lists are not claimed
		return content
	}
	return asNumbers(strings.ReplaceAll(strings.Trim(entry.Content, "[]"), ",", " "))
}

// resultColumns say what was found. None has a field's name, so none is read back.
var resultColumns = []string{
	"status", "rule", "least_e", "least_p", "least_s", "least_residues", "least_preperiod", "searched",
	"wrong_heap", "expected", "actual", "order", "p_size", "message", "origin", "least_word", "searched_sequence",
}

func resultCells(c view.Card) []string {
	cells := make([]string, len(resultColumns))
	fill := func(firstColumn string, values ...any) {
		for i, value := range values {
			cells[slices.Index(resultColumns, firstColumn)+i] = asNumbers(fmt.Sprint(value))
		}
	}
	if len(c.UnknownColumns) > 0 {
		c.Message = view.Join(". ", c.Message, view.UnknownColumnsFail+": "+strings.Join(c.UnknownColumns, ", "))
	}
	fill("status", c.Status, c.Method)
	fill("message", asText(c.Message), asText(view.InputAndLine(c.Result)))
	if least := c.Least.Relation; least != nil {
		fill("least_e", least.E, least.P, least.Saltus, strings.Trim(fmt.Sprint(least.Residues), "[]"))
	}
	if c.Least.Preperiod != nil {
		fill("least_preperiod", *c.Least.Preperiod)
	}
	fill("least_word", asWord(c.Least.Word))
	if c.Searched > 0 {
		fill("searched", c.Searched)
	}
	if unsolved := proof.Found[proof.Unsolved](c.Result); unsolved != nil {
		fill("searched_sequence", unsolved.Sequence)
	}
	if wrong := c.Counterexample; wrong != nil {
		fill("wrong_heap", wrong.Heap, wrong.Expected, wrong.Actual)
	}
	if c.Monoid != nil {
		fill("order", c.Monoid.Order, c.Monoid.PSize)
	}
	return cells
}
