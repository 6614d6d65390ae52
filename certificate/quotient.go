package certificate

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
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
	words, field, err := presentation.ParseAll(monoid, pSet, pretending)
	if err != nil {
		err = fieldError(field, "%v", err)
	}
	return words, err
}

// Subject implements [Claim].
func (q Quotient) Subject() string { return q.Game.Name() + " in misère play" }

// Parts implements [Claim].
func (q Quotient) Parts() (Claim, *Values) { return q, nil }

func (q Quotient) clone() Claim { return q }

func (q Quotient) validate() error {
	switch words := q.Words.Heaps(); {
	case words == 0:
		return fieldError("pretending", "is empty, so nothing is claimed")
	case q.Game.IsGrundys():
		return fieldError("game", "has no code, which the test of a quotient needs; claim the genus of a sum, or the losing heaps with misere")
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

func (q Quotient) about(game engine.Code) Claim {
	q.Game = game
	return q
}

func (q Quotient) encode(es entries) entries {
	es = es.text(GameField, q.Game.String()).text(QuotientField, q.Words.Monoid()).text(PSetField, cmp.Or(strings.Join(q.Words.PSet(), ", "), "{}"))
	es = es.text(PretendingField, strings.Join(q.Words.Pretending(), " "))
	if q.E != 0 || q.P != 0 {
		es = es.integer(EField, q.E).integer(PField, q.P)
	}
	return es
}

var quotientKind = Kind{
	Name: "quotient", Title: "A misère quotient", noun: "a misère quotient",
	fields:   []Field{GameField, QuotientField, PSetField, PretendingField, ValuesFromField, EField, PField, WithPassField, MisereField},
	needs:    []Field{GameField, QuotientField, PSetField, PretendingField},
	includes: is[Quotient],
	fits:     func(d *Draft) bool { return d.has(QuotientField) || d.has(PSetField) || d.has(PretendingField) },
	decode:   decodeQuotient,
}

// The names that solvers print before each part, as in P = {a,b2}.
var (
	quotientLabel   = regexp.MustCompile(`^\s*Q\s*=`)
	pSetLabel       = regexp.MustCompile(`^\s*P\s*=`)
	pretendingLabel = regexp.MustCompile(`^\s*(Phi|Φ)\s*=`)
)

const identity = "1"

func decodeQuotient(d *Draft) Claim {
	claim := Quotient{Game: d.game}
	monoid := quotientLabel.ReplaceAllString(required(d, QuotientField, Content.Text), "")
	pSet, pretending := required(d, PSetField, words(pSetLabel)), required(d, PretendingField, words(pretendingLabel))
	// --with-pass is a default for claims about nim-values, and a quotient is none.
	if withDefault(d, WithPassField, Content.Boolean, false) {
		d.refuse(WithPassField, "is true, but a misère quotient is about plain heaps")
	}
	if !withDefault(d, MisereField, Content.Boolean, true) {
		d.refuse(MisereField, "is false, but a quotient is about misère play")
	}
	hasPeriod := d.has(EField) || d.has(PField)
	if hasPeriod {
		claim.E, claim.P = d.lastException(), required(d, PField, Content.Integer)
		if claim.P < 1 {
			d.refuse(PField, "must be at least 1, not %d", claim.P)
		}
	}
	switch first := withDefault(d, ValuesFromField, Content.Integer, 1); {
	case first == 0 && len(pretending) > 0 && pretending[0] == identity:
		pretending, claim.E = fromHeapOne(pretending, claim.E, claim.P)
	case first == 0:
		d.refuse(ValuesFromField, "is 0, so the first word is that of the empty heap, and must be 1")
	case first != 1:
		d.refuse(ValuesFromField, "must be 0 or 1, not %d, since a quotient needs the word of every heap", first)
	}
	if !hasPeriod && d.AmongPeriods {
		if d.Lenient {
			return Mention{Sequence: engine.Sequence{Game: d.game}, PassUnsaid: true}
		}
		// As a claim it would pass for the game's quotient, and as none it would go unchecked.
		d.refuse(PField, "%s, so the row's quotient is not claimed for every heap; give e and p, clear the row's quotient, "+
			"or claim just the heaps listed in a table with no column for e or p", d.absence(PField))
	}
	if d.err == nil {
		var err error
		claim.Words, err = ParseWords(monoid, pSet, pretending)
		d.Note(err)
	}
	return claim
}

// fromHeapOne drops the word of heap 0. A period that takes in heap 0 says no more than that heap p has the identity.
func fromHeapOne(fromZero []string, e, p int64) ([]string, int64) {
	if e == -1 && int64(len(fromZero)) == p {
		fromZero = append(fromZero, identity)
	}
	if e == -1 && 0 < p && p < int64(len(fromZero)) && fromZero[p] == identity {
		e = 0
	}
	return fromZero[1:], e
}

// words reads a list of words: text, perhaps after its label, or a JSON list in which the identity may be the number 1.
func words(label *regexp.Regexp) func(Content) ([]string, error) {
	return func(v Content) ([]string, error) {
		list, isJSON := v.(*jsonValue)
		if !isJSON || list.kind != '[' {
			text, err := v.Text()
			if err != nil {
				return nil, errors.New(`must be text such as "a, b2", or a list such as ["a", "b2"]`)
			}
			return presentation.SplitList(label.ReplaceAllString(text, ""))
		}
		if list.nonText != 0 {
			return nil, fmt.Errorf("must be a list of words, but holds %s", kindName(list.nonText))
		}
		return list.items, nil
	}
}
