package format

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/view"
)

// maxLaTeXCell keeps a row to about a page.
const maxLaTeXCell = 600

type column int

const (
	labelColumn column = iota
	gameColumn
	passColumn
	eColumn
	periodColumn
	saltusColumn
	residuesColumn
	claimColumn
	resultColumn
	columnCount
)

var headings = [columnCount]string{"Label", "Game", "Pass", "$e$", "$p$", "$s$", "$S$", "Claim", "Result"}

func (c column) isNumber() bool { return c == eColumn || c == periodColumn || c == saltusColumn }

// row holds plain text, which is not yet escaped.
type row [columnCount]string

func rowOf(result proof.Result) (r row) {
	r[labelColumn], r[resultColumn] = result.ID, resultCell(result)
	if result.Certificate != nil {
		r.state(result.Certificate.Claim)
	}
	for c := range r {
		r[c] = norm.NFC.String(view.Text(r[c], maxLaTeXCell))
	}
	return r
}

func (r *row) state(claim certificate.Claim) {
	r[gameColumn] = claim.Subject()
	if s, ok := certificate.SequenceOf(claim); ok {
		if r[gameColumn] = s.Game.Name(); s.WithPass() {
			r[passColumn] = string(cmp.Or(s.Pass, engine.HeapPass))
		}
	}
	switch claim := claim.(type) {
	case certificate.Mention:
	case certificate.Regularity:
		relation := claim.Relation
		r[eColumn], r[periodColumn] = strconv.FormatInt(relation.E, 10), strconv.FormatInt(relation.P, 10)
		if claim.AnyPreperiod {
			r[eColumn] = "some"
		}
		if relation.Saltus != 0 {
			r[saltusColumn] = strconv.FormatInt(relation.Saltus, 10)
		}
		r[residuesColumn] = commaSeparated(relation.Residues)
		if claim.Exceptions != nil {
			r[claimColumn] = "exceptions: " + cmp.Or(commaSeparated(claim.Exceptions), "none")
		}
		if claim.ExceptionCount != nil {
			r[claimColumn] = strings.TrimSuffix(view.Plural(*claim.ExceptionCount, "exception")+"; "+r[claimColumn], "; ")
		}
	case certificate.Formula:
		r[eColumn], r[claimColumn] = strconv.FormatInt(claim.E, 10), view.FormulaText(claim)
	default:
		r[claimColumn] = view.Numbers(claim)
	}
}

func commaSeparated(numbers []int64) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ")
}

func resultCell(r proof.Result) string {
	switch {
	case r.Status == proof.Proved:
		return strings.Join(append([]string{"proved"}, view.Remarks(r)...), "; ")
	case r.Counterexample() != nil:
		return fmt.Sprintf("%s at heap %s", r.Status, r.Counterexample().Heap)
	case r.Searched() > 0:
		return fmt.Sprintf("%s after %d heaps", r.Status, r.Searched())
	case r.Status == proof.Invalid:
		return "invalid (" + view.Origin(r) + ")"
	}
	return string(r.Status)
}
