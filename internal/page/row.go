package page

import (
	"fmt"
	"strings"
	"sync"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/view"
)

const (
	// MaxResults is the most results of one status that a table lists.
	MaxResults = 10_000

	// MaxCell is the most characters in a cell.
	MaxCell = 200

	maxClaim = 60 // in the narrow columns of e, p and s
)

// Row holds a claim's numbers as text, since JavaScript would round them.
type Row struct {
	Key       string       `json:"key"`      // names the row in the address
	Position  int          `json:"position"` // among the results kept
	Status    proof.Status `json:"status"`
	Subject   string       `json:"subject,omitzero"`
	Spellings []string     `json:"spellings,omitzero"` // of its game, in lower case
	Pass      *bool        `json:"pass,omitzero"`
	E         string       `json:"e,omitzero"`
	P         string       `json:"p,omitzero"`
	Saltus    string       `json:"s,omitzero"`
	Claim     string       `json:"claim,omitzero"`   // instead of those three
	Least     *least       `json:"least,omitzero"`   // if it is proved
	Formula   string       `json:"formula,omitzero"` // if one is proved, the filter for its kind
	Finding   string       `json:"finding,omitzero"`
	Origin    string       `json:"origin,omitzero"`
	ID        string       `json:"id,omitzero"`
	Source    string       `json:"source,omitzero"`
}

type least struct {
	Kind      job.Kind `json:"kind"`
	Preperiod string   `json:"preperiod"`
	Period    string   `json:"period"`
	Saltus    string   `json:"saltus"`
}

// RowsOf lists a sample, failures first.
func RowsOf(sample view.Sample) []Row {
	rows := []Row{}
	for _, position := range sample.FailuresFirst() {
		rows = append(rows, RowOf(position, sample.Results[position]))
	}
	return rows
}

// RowOf is the row of the result at a position.
func RowOf(position int, r proof.Result) Row {
	cell := func(text string) string { return view.Text(text, MaxCell) }
	row := Row{
		Key: fmt.Sprint(position + 1), Position: position, Status: r.Status,
		Finding: cell(view.Finding(r)), Origin: cell(view.Origin(r)), ID: cell(r.ID), Source: cell(r.Source),
	}
	if r.Certificate == nil {
		return row
	}
	claim := r.Certificate.Claim
	row.Subject = cell(claim.Subject())
	if game, withPass, ok := GameOf(claim); ok {
		row.Spellings, row.Pass = spellings(game), withPass
	}
	if regularity, ok := claim.(certificate.Regularity); ok {
		row.P, row.Saltus = fmt.Sprint(regularity.Relation.P), fmt.Sprint(regularity.Relation.Saltus)
		if !regularity.AnyPreperiod {
			row.E = fmt.Sprint(regularity.Relation.E)
		}
	} else if quotient, ok := claim.(certificate.Quotient); ok && quotient.P > 0 {
		row.E, row.P = fmt.Sprint(quotient.E), fmt.Sprint(quotient.P)
	} else if !wasSearched(r) {
		row.Claim = view.Text(view.Numbers(claim), maxClaim)
	}
	if r.Status == proof.Proved && r.Least() != nil {
		row.Least = &least{job.KindOf(*r.Least()), fmt.Sprint(leastPreperiod(r)), fmt.Sprint(r.Least().P), fmt.Sprint(r.Least().Saltus)}
		row.Finding = cell(kindInWords(r) + ", " + row.Finding)
	}
	if proof.Found[proof.Monoid](r) != nil && r.Status == proof.Proved {
		row.Finding = cell(fmt.Sprintf("a quotient of order %d, %s", proof.Found[proof.Monoid](r).Order, row.Finding))
	}
	if formula, ok := claim.(certificate.Formula); ok && r.Status == proof.Proved {
		row.Formula = formulaFilters[job.KindOfFormula(formula)]
		row.Finding = cell("a formula " + string(job.KindOfFormula(formula)) + ", " + row.Finding)
	}
	return row
}

// wasSearched reports whether a result is that of a search which settled nothing.
func wasSearched(r proof.Result) bool {
	_, unclaimed := r.Certificate.Claim.(certificate.Mention)
	return unclaimed && r.Status == proof.Undecided
}

// leastPreperiod is the first regular heap of a result that has a least form.
func leastPreperiod(r proof.Result) int64 {
	if r.LeastForm().Preperiod == nil { // as in an earlier version's report
		return r.Least().E + 1
	}
	return *r.LeastForm().Preperiod
}

func kindInWords(r proof.Result) string {
	kind := job.KindOf(*r.Least())
	if kind == job.Periodic && leastPreperiod(r) == 0 {
		return "purely periodic"
	}
	return string(kind)
}

// GameOf is the one game that a claim is about. withPass is nil if the claim does not say.
func GameOf(claim certificate.Claim) (game engine.Code, withPass *bool, ok bool) {
	if row, ok := claim.(certificate.Mention); ok && row.PassUnsaid {
		return row.Game, nil, true
	}
	if quotient, ok := claim.(certificate.Quotient); ok {
		return quotient.Game, nil, true
	}
	sequence, ok := certificate.SequenceOf(claim)
	return sequence.Game, new(sequence.WithPass()), ok
}

var usualNames = sync.OnceValue(func() map[engine.Code]string {
	names := map[engine.Code]string{}
	for _, name := range []string{"nim", "laskers-nim", "kayles", "dawsons-kayles", "dawsons-chess", "treblecross", "officers"} {
		if game, err := engine.ParseCode(name); err == nil {
			names[game] = name
		}
	}
	return names
})

func spellings(game engine.Code) []string {
	all := []string{strings.ToLower(view.Text(game.String(), MaxCell))}
	if name := game.Name(); name != game.String() {
		all = append(all, view.Text(name, MaxCell))
	}
	if members, isSet := strings.CutPrefix(all[len(all)-1], "subtraction("); isSet {
		all = append(all, "{"+strings.TrimSuffix(members, ")")+"}")
	}
	if name, ok := usualNames()[game]; ok {
		all = append(all, name)
	}
	return all
}
