package certificate

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/certificate/internal/loops"
)

// Gist is equal for two valid claims that differ only in spelling, and for no others. A fingerprint
// keeps its author's text of a formula or a family; here that is replaced by what it was parsed as.
func Gist(claim Claim) string {
	parsed := map[Field]string{}
	switch c := claim.(type) {
	case Formula:
		parsed[FormulaField] = treeGist(c.Expression.Tree())
	case Condition:
		parsed[LosingField] = treeGist(c.Expression.Tree())
	case Family:
		parsed[GameField], parsed[ForField] = gameGist(c.game), fmt.Sprint(c.loops.Names(), rangesGist(c.loops.Bounds()), termGist(c.loops.Where()))
		for _, t := range c.said {
			parsed[t.field] = termGist(t.number) + termGist(t.expression) + gameGist(t.game)
		}
	}
	var gist []string
	for _, entry := range withMethod(claim).encode(nil) {
		if f, _ := FieldNamed(entry.Name); parsed[f] != "" {
			gist = append(gist, entry.Name, parsed[f])
		} else if f != WhereField { // which is with the loops
			gist = append(gist, entry.Name, entry.Content)
		}
	}
	return fmt.Sprintf("%q", gist)
}

func gameGist(g loops.Game) string {
	if members, isAllBut := g.Set(); len(members) > 0 {
		return fmt.Sprint(isAllBut, rangesGist(members))
	} else if g.String() == "" {
		return ""
	}
	code, _ := g.Code(nil) // a game that is no set has no parameter
	return code.String()
}

func rangesGist(ranges []loops.Range) (gists [][2]string) {
	for _, r := range ranges {
		gists = append(gists, [2]string{termGist(r.From), termGist(r.To)})
	}
	return gists
}

func termGist(t formula.Term) string {
	if t.String() == "" {
		return ""
	}
	return treeGist(t.Tree())
}

func treeGist(e *formula.Expr) string {
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		args[i] = treeGist(arg)
	}
	return fmt.Sprintf("(%v %v %v %v)", e.Op, e.Value, e.List, args)
}
