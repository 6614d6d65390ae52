package site

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/page"
	"github.com/mexcheck/mexcheck/internal/site/atlas"
	"github.com/mexcheck/mexcheck/internal/view"
)

var asKey = strings.NewReplacer(" ", "-", "è", "e")

func atlasRows(a atlas.Atlas) (rows []page.Row) {
	equals := map[engine.Sequence]page.Equality{}
	for _, same := range a.Equalities {
		equals[same.Sequence], equals[same.Other()] = page.Equality{Game: same.As.String(), Shift: same.Shift}, page.Equality{Game: same.As.String()}
	}
	for position, r := range explained(a.Results) {
		c := view.Of(r)
		row := page.RowOf(position, c)
		// A link to a game must outlast the rows that are added before it, and a mail program would cut off a last dot.
		row.Key, row.Origin, row.Source = strings.TrimRight(asKey.Replace(c.Claim.Subject), "."), "", ""
		if c.Claim.Sequence != nil {
			row.Equals = equals[*c.Claim.Sequence]
		}
		if name, isVouched := a.Vouched[position]; isVouched && r.Status == proof.Proved {
			row.Finding += ", says the stored report " + name + "; this build did not check it again"
		} else if c.Searched > 0 && !atlas.StoppedInPlainGame(r) {
			row.Finding = "searched to heap " + view.Count(c.Searched)
		}
		row.Finding = view.Join("; ", row.Finding, row.ID)
		rows = append(rows, row)
	}
	return rows
}

// explained words each search of a pass that stopped in the plain game by what the atlas knows of that game, which may be more than the search did.
func explained(results []proof.Result) []proof.Result {
	own := map[engine.Sequence]proof.Result{}
	for _, r := range results {
		if s, ok := certificate.SequenceOf(r.Certificate.Claim); ok {
			own[s] = r
		}
	}
	results = slices.Clone(results)
	for i, r := range results {
		if !atlas.StoppedInPlainGame(r) {
			continue
		}
		s, _ := certificate.SequenceOf(r.Certificate.Claim)
		plain := own[s.Plain()]
		results[i].Message = "the plain game must settle first; it was searched to heap " + view.Count(max(r.Searched(), plain.Searched()))
		if least := plain.Least(); plain.Status == proof.Proved && least != nil {
			results[i].Message = fmt.Sprintf("the plain game is proved, with e = %d and p = %d, but the search with a pass stopped short of that, at heap %s", least.E, least.P, view.Count(r.Searched()))
		} else if plain.Status == proof.Proved {
			results[i].Message = "the plain game has a formula, but every rule for a pass needs it to have a period"
		}
	}
	return results
}
