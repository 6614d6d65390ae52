package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/view"
)

const (
	// MaxResults is the most results of one status that a table lists.
	MaxResults = 10_000

	// MaxCell is the most characters in a cell.
	MaxCell = 200

	maxGames = 20 // of a sum, by which the filter finds it
	maxClaim = 60 // in the narrow columns of the game, and of e, p and s
)

// Row holds a claim's numbers as text, since JavaScript would round them. scripts/types.d.ts mirrors it, and [Detail].
type Row struct {
	Key      string       `json:"key"`      // names the row in the address
	Position int          `json:"position"` // among the results kept
	Status   proof.Status `json:"status"`
	Subject  string       `json:"subject,omitzero"`
	Record   string       `json:"record,omitzero"` // instead, if it is invalid
	Games    []string     `json:"games,omitzero"`  // that it is about, or its family's
	Names    []string     `json:"names,omitzero"`  // the usual ones, of any of those
	IsFamily bool         `json:"family,omitzero"`
	Equals   Equality     `json:"equals,omitzero"`   // which only the atlas knows
	Notation string       `json:"notation,omitzero"` // of its powers, which a script raises
	Pass     *bool        `json:"pass,omitzero"`
	E        string       `json:"e,omitzero"`
	P        string       `json:"p,omitzero"`
	Saltus   string       `json:"s,omitzero"`
	Claim    string       `json:"claim,omitzero"`   // instead of those three
	Least    *least       `json:"least,omitzero"`   // if it is proved
	Formula  string       `json:"formula,omitzero"` // if one is proved, the filter for its kind
	Finding  string       `json:"finding,omitzero"`
	Origin   string       `json:"origin,omitzero"`
	ID       string       `json:"id,omitzero"`
	Source   string       `json:"source,omitzero"`
}

// Equality says that, for every n ≥ 0, heap n + Shift of a row's game is proved to have the nim-value of heap n of this one.
type Equality struct {
	Game  string `json:"game"`
	Shift int64  `json:"shift"`
}

type least struct {
	Kind      string `json:"kind"`
	Preperiod string `json:"preperiod"`
	Period    string `json:"period"`
	Saltus    string `json:"saltus"`
}

// RowsOf lists a sample, failures first.
func RowsOf(sample view.Sample) []Row {
	rows := []Row{}
	for _, position := range sample.FailuresFirst() {
		rows = append(rows, RowOf(position, view.Of(sample.Results[position])))
	}
	return rows
}

// RowOf is the row of the result at a position.
func RowOf(position int, c view.Card) Row {
	cell := func(text string) string { return view.Text(text, MaxCell) }
	claim := c.Claim
	row := Row{
		Key: fmt.Sprint(position + 1), Position: position, Status: c.Status, Subject: cell(claim.Title()),
		Record: view.Text(strings.Join(strings.Fields(c.Record), " "), maxClaim), IsFamily: claim.Family != nil, Notation: notationOf(claim),
		Finding: cell(inProse(c, c.Reason())), Origin: cell(view.Origin(c.Result)), ID: cell(c.ID), Source: cell(c.Source),
	}
	row.addGames(c)
	if claim.Sequence != nil {
		row.Pass = new(claim.Sequence.WithPass())
	} else if claim.Family != nil {
		row.Pass = new(claim.Family.Of().WithPass())
	}
	switch {
	case claim.Relation != nil:
		if row.P, row.Saltus = fmt.Sprint(claim.Relation.P), fmt.Sprint(claim.Relation.Saltus); claim.E != nil {
			row.E = fmt.Sprint(*claim.E)
		}
	case claim.Quotient != nil && claim.Quotient.P > 0:
		row.E, row.P = fmt.Sprint(claim.Quotient.E), fmt.Sprint(claim.Quotient.P)
	case !wasSearched(c):
		row.Claim = view.Text(numbersOf(claim), maxClaim)
	}
	if c.Status == proof.Proved {
		row.Finding, row.Formula = cell(view.Join(", ", c.Kind, c.Reason())), claim.FormulaKind.Filter
		if r := c.Least.Relation; r != nil {
			row.Least = &least{view.KindOf(*r).Name, fmt.Sprint(*c.Least.Preperiod), fmt.Sprint(r.P), fmt.Sprint(r.Saltus)}
		}
	}
	return row
}

// wasSearched reports whether a result is that of a search which settled nothing.
func wasSearched(c view.Card) bool { return c.Claim.Noun == "" && c.Status == proof.Undecided }

// numbersOf leaves a formula's cases to the statement.
func numbersOf(claim view.Claim) string {
	phrase, _ := claim.FormulaCases()
	if claim.Only != "" && claim.Word == "" {
		phrase = view.Grouped(claim.Numbers)
	}
	return cmp.Or(phrase, claim.Numbers)
}

// inProse groups a message's numbers, unless it quotes an invalid record.
func inProse(c view.Card, message string) string {
	if c.Status == proof.Invalid {
		return message
	}
	return view.Grouped(message)
}

func (row *Row) addGames(c view.Card) {
	spell := func(game string) {
		if len(game) <= maxDetail && len(row.Games) < maxGames && !slices.Contains(row.Games, game) {
			row.Games = append(row.Games, game)
		}
	}
	add := func(game engine.Code) {
		if name := game.UsualName(); name != "" && !slices.Contains(row.Names, name) {
			row.Names = append(row.Names, name)
		}
		spell(game.Name())
	}
	if c.Certificate == nil {
		return
	} else if c.Claim.Game != nil {
		add(*c.Claim.Game)
	}
	switch claim := c.Certificate.Claim.(type) {
	case certificate.Family:
		spell(claim.Game().String())
	case certificate.Same:
		add(claim.As)
	case certificate.Genus:
		for _, heap := range claim.Position.Heaps() {
			add(heap.Game)
		}
	}
}

func notationOf(claim view.Claim) string {
	switch {
	case claim.Noun == "genus" || claim.Noun == "quotient":
		return claim.Noun
	case claim.Word != "" || claim.Family != nil: // no formula has a caret
		return "word"
	}
	return ""
}
