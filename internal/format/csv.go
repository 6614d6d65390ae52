package format

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/engine"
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
	return w.writeRow(slices.Concat(claimCells(r), resultCells(r), []string{read.OwnTableCell(r.UnknownColumns)}))
}

// Flush ends the table.
func (w CSV) Flush() error { return w.out.Flush() }

func claimCells(r proof.Result) []string {
	var cells [certificate.ClaimFieldCount]string
	if r.Certificate != nil {
		claim := asRow(r)
		for _, entry := range certificate.Entries(claim) {
			f, _ := certificate.FieldNamed(entry.Name)
			cells[f] = cellOf(f, entry.Content)
		}
		if s, ok := certificate.SequenceOf(claim); ok {
			// The rule is said outright, so that no --pass-rule can change the claim when it is read back.
			cells[certificate.GameField], cells[certificate.PassRuleField] = asCode(s.Game.Name()), string(s.Pass)
		}
	}
	return slices.Concat([]string{asText(r.ID)}, cells[:], []string{asText(r.Source)})
}

// asRow keeps an unclaimed row's values only if they refuted it, since in this table values are a claim.
// A game that solve left undecided claims nothing, or its partial quotient would pass for the game's.
func asRow(r proof.Result) certificate.Claim {
	claim := r.Certificate.Claim
	if partial, ok := claim.(certificate.Quotient); ok && r.Status == proof.Undecided && r.Searched() > 0 {
		return certificate.Mention{Sequence: engine.Sequence{Game: partial.Game}, PassUnsaid: true}
	}
	if row, isUnclaimed := claim.(certificate.Mention); isUnclaimed && r.Status == proof.Refuted {
		_, printed := row.Parts()
		return *printed
	}
	return claim
}

func cellOf(f certificate.Field, content string) string {
	switch {
	case f == certificate.GameField:
		return asCode(content)
	case f.Type() == certificate.Text || f.Type() == certificate.WordList:
		return asText(content)
	case content == "[]" && f != certificate.ResiduesField: // a blank S is empty, but other blank lists are not claimed
		return content
	}
	return asNumbers(strings.ReplaceAll(strings.Trim(content, "[]"), ",", " "))
}
