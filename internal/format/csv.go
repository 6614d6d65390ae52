package format

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/engine"
)

// claimColumns are the keys of a certificate's JSON, for every kind of claim.
var claimColumns = []string{
	"id", "game", "with_pass", "pass_rule", "e", "p", "s", "S", "any_preperiod", "h", "method", "formula", "exceptions", "exception_count", "values", "values_from",
	"position", "genus", "tame", "quotient", "p_set", "pretending",
	"source",
}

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
	row, err := claimCells(r)
	if err != nil {
		return err
	}
	return w.writeRow(slices.Concat(row, resultCells(r), []string{strconv.Itoa(certificate.Format)}))
}

// Flush ends the table.
func (w CSV) Flush() error { return w.out.Flush() }

func claimCells(r proof.Result) ([]string, error) {
	cells := make([]string, len(claimColumns))
	set := func(key, content string) { cells[slices.Index(claimColumns, key)] = content }
	if r.Certificate != nil {
		claim := asRow(r)
		var fields map[string]jsontext.Value
		if err := json.Unmarshal([]byte(certificate.Certificate{Claim: claim}.Fingerprint()), &fields); err != nil {
			return nil, err
		}
		for key, value := range fields {
			if !slices.Contains(claimColumns, key) {
				return nil, fmt.Errorf("the CSV table has no column for the field %s", key)
			}
			content, err := cellOf(key, value)
			if err != nil {
				return nil, err
			}
			set(key, content)
		}
		if s, ok := certificate.SequenceOf(claim); ok {
			set("game", asCode(s.Game.Name()))
			// Said outright, so that no --pass-rule can change the claim when it is read back.
			if s.Pass == engine.HeapPass {
				set("pass_rule", string(engine.HeapPass))
			}
		}
	}
	set("id", asText(r.ID))
	set("source", asText(r.Source))
	return cells, nil
}

// asRow keeps an unclaimed row's values only if they refuted it, since in this table values are a claim.
// A game that solve left undecided claims nothing, or its partial quotient would pass for the game's.
func asRow(r proof.Result) certificate.Claim {
	claim := r.Certificate.Claim
	if partial, ok := claim.(certificate.Quotient); ok && r.Status == proof.Undecided && r.Searched() > 0 {
		return certificate.Mention{Sequence: engine.Sequence{Game: partial.Game}, PassUnsaid: true}
	}
	row, isUnclaimed := claim.(certificate.Mention)
	switch {
	case !isUnclaimed:
		return claim
	case r.Status == proof.Refuted:
		_, printed := row.Parts()
		return *printed
	}
	row.Values = nil
	return row
}

func cellOf(key string, value jsontext.Value) (string, error) {
	switch value.Kind() {
	case '"':
		var text string
		err := json.Unmarshal(value, &text)
		if key == "game" {
			return asCode(text), err
		}
		return asText(text), err
	case '[':
		// A blank S is empty, but other blank lists are not claimed.
		if string(value) == "[]" && key != "S" {
			return "[]", nil
		}
		return asNumbers(strings.NewReplacer(",", " ", "[", "", "]", "", `"`, "").Replace(string(value))), nil
	}
	return asNumbers(string(value)), nil
}
