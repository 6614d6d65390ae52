package certificate

import (
	"cmp"
	"errors"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/internal/presentation"
	"github.com/mexcheck/mexcheck/engine"
)

// Quotient claims a game's misère quotient: the second player wins a sum of
// heaps exactly when the product of their words is in P, the heaps generate
// the monoid, and no two of its elements act alike in every sum.
type Quotient struct {
	Game  engine.Code
	Words Words

	// The words repeat with period P past heap E, and the claim is about all
	// heaps. If both are 0, it is only about the heaps listed.
	E, P int64
}

// Words is a presented monoid, the words of its subset P, and the word of each heap from 1 on.
// Its methods give each in one spelling, however its author typeset it.
type Words = presentation.Words

// ParseWords reads the fields quotient, p_set and pretending. Its error is a [FieldError].
func ParseWords(monoid string, pSet, pretending []string) (Words, error) {
	words, err := presentation.ParseAll(monoid, pSet, pretending)
	if part, ok := errors.AsType[*presentation.PartError](err); ok {
		err = fieldError(part.Part, "%v", part.Cause)
	}
	return words, err
}

// Subject implements [Claim].
func (q Quotient) Subject() string { return q.Game.String() + " in misère play" }

// Parts implements [Claim].
func (q Quotient) Parts() (Claim, *Values) { return q, nil }

func (q Quotient) clone() Claim { return q }

func (q Quotient) validate() error {
	switch words := q.Words.Heaps(); {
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

func (q Quotient) encode() canonical {
	out := canonical{
		Game: q.Game.String(), Quotient: q.Words.Monoid(),
		PSet: cmp.Or(strings.Join(q.Words.PSet(), ", "), "{}"), Pretending: strings.Join(q.Words.Pretending(), " "),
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
	words, wordsErr := ParseWords(in.Quotient, pSet, pretending)
	q := Quotient{game, words, valueOr(in.E, 0), valueOr(in.P, 0)}
	if (in.E != nil) != (in.P != nil) || in.P != nil && q.P == 0 {
		return q, fieldError("p", "must be at least 1 if e is given, and absent if not")
	}
	return q, cmp.Or(gameErr, pSetErr, pretendingErr, wordsErr)
}
