package certificate

import (
	"cmp"
	"errors"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/internal/presentation"
	"github.com/mexcheck/mexcheck/engine"
)

// Quotient claims a game's misère quotient: the second player wins a sum of
// heaps exactly when the product of their words is in PSet, the heaps generate
// the monoid, and no two of its elements act alike in every sum.
type Quotient struct {
	Game         engine.Code
	Presentation string   // of a commutative monoid, such as <a,b | a2=1, b3=b>
	PSet         []string // words, such as ab2
	Pretending   []string // the word of each heap from 1 on

	// The words repeat with period P past heap E, and the claim is about all
	// heaps. If both are 0, it is only about the heaps listed.
	E, P int64
}

// Subject implements [Claim].
func (q Quotient) Subject() string { return q.Game.String() + " in misère play" }

func (q Quotient) validate() error {
	_, err := q.parse()
	words := int64(len(q.Pretending))
	switch {
	case err != nil:
		return err
	case words == 0:
		return fieldError("pretending", "is empty, so nothing is claimed")
	case q.E == 0 && q.P == 0:
		return nil
	case q.P < 1:
		return fieldError("p", "must be at least 1, not %d", q.P)
	case q.E < 0:
		return fieldError("e", "puts heap 0 in the period, but the words start at heap 1; the least e is 0, and the least preperiod 1")
	case q.E > words-q.P:
		return fieldError("pretending", "has %d words, fewer than e + p with e = %d and p = %d; it starts at heap 1", words, q.E, q.P)
	case !q.Game.IsFinite():
		return fieldError("p", "needs a finite code, as the periodicity theorem does, and a move of %s may take any number of beans; "+
			"leave out e and p to claim the heaps listed", q.Game.Name())
	}
	return nil
}

func (q Quotient) parse() (presentation.Solution, error) {
	s, err := presentation.ParseSolution(q.Presentation, q.PSet, q.Pretending, q.E, q.P)
	if part, ok := errors.AsType[*presentation.PartError](err); ok {
		err = fieldError(part.Part, "%v", part.Cause)
	}
	return s, err
}

// encode gives a claim one spelling, however its author typeset it.
func (q Quotient) encode() canonical {
	if s, err := q.parse(); err == nil {
		q.Presentation, q.PSet, q.Pretending = s.String(), s.SpellAll(s.PSet), s.SpellAll(s.Pretending)
	}
	out := canonical{
		Game: q.Game.String(), Quotient: q.Presentation,
		PSet: cmp.Or(strings.Join(q.PSet, ", "), "{}"), Pretending: strings.Join(q.Pretending, " "),
	}
	if q.E != 0 || q.P != 0 {
		out.E, out.P = &q.E, &q.P
	}
	return out
}

func decodeQuotient(in canonical) (Quotient, error) {
	game, gameErr := engine.ParseCode(in.Game)
	pSet, pSetErr := presentation.SplitList(in.PSet)
	pretending, pretendingErr := presentation.SplitList(in.Pretending)
	q := Quotient{game, in.Quotient, pSet, pretending, valueOr(in.E, 0), valueOr(in.P, 0)}
	if (in.E != nil) != (in.P != nil) || in.P != nil && q.P == 0 {
		return q, fieldError("p", "must be at least 1 if e is given, and absent if not")
	}
	return q, errors.Join(gameErr, pSetErr, pretendingErr)
}
