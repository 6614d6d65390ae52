package certificate

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/certificate/internal/loops"
	"github.com/mexcheck/mexcheck/certificate/internal/word"
	"github.com/mexcheck/mexcheck/engine"
)

// Family makes one claim of many games: that of each member, which is a value for each parameter.
// Only a decoder and [NewFamily] make one, and nothing changes it.
type Family struct {
	loops loops.Loops
	game  loops.Game
	of    engine.Sequence // with no game
	said  []template      // the other fields, in their order
}

// NewFamily is a family that claims nothing yet. The condition where may be empty. Its error is a [FieldError].
func NewFamily(game, loopsText, where string, of engine.Sequence) (f Family, err error) {
	f.of = engine.Sequence{Pass: of.Pass, Measure: of.Measure}
	if f.loops, err = loops.Parse(loopsText); err != nil {
		return Family{}, fieldError("for", "%v", err)
	}
	if f.loops, err = f.loops.Keeping(cmp.Or(where, everyMember)); err != nil {
		return Family{}, fieldError("where", "%v", err)
	}
	if f.game, err = loops.ParseGame(game, f.loops.Names()); err != nil {
		return Family{}, fieldError("game", "%v", err)
	}
	return f, f.validate()
}

const everyMember = "1"

// WithRelation is the same games, with the claim of an e and a p that are formulas in the parameters.
func (f Family) WithRelation(e, p string) (Family, error) {
	d := Draft{}
	d.Give(EField, EField.String(), quotedText(e))
	d.Give(PField, PField.String(), quotedText(p))
	f.said = d.templates(f.loops.Names())
	return f, d.err
}

// Loops says which members there are.
func (f Family) Loops() loops.Loops { return f.loops }

// Game is each member's game.
func (f Family) Game() loops.Game { return f.game }

// Of is the pass and the measure of each member's sequence.
func (f Family) Of() engine.Sequence { return f.of }

// Fields lists those that say what is claimed of each sequence.
func (f Family) Fields() (fields []Field) {
	for _, t := range f.said {
		fields = append(fields, t.field)
	}
	return fields
}

// Term is the formula of a field that holds a number. That of e is the last exception, in whichever way it was given.
func (f Family) Term(field Field) (_ formula.Term, isGiven bool) {
	t := f.template(field)
	return t.number, t.number.String() != ""
}

// Word is that of the field word.
func (f Family) Word() (_ word.Template, isGiven bool) {
	t := f.template(WordField)
	return t.word, t.word.String() != ""
}

// Expression is that of the field formula, or the condition in losing.
func (f Family) Expression(field Field) formula.Term { return f.template(field).expression }

// SameAs is the game of the field same_as.
func (f Family) SameAs() loops.Game { return f.template(SameAsField).game }

func (f Family) template(field Field) template {
	if i := slices.IndexFunc(f.said, func(t template) bool { return t.field == field }); i >= 0 {
		return f.said[i]
	}
	return template{}
}

// Pinned is the family of just those members whose first parameters have these values.
func (f Family) Pinned(outer []int64) Family {
	f.loops = f.loops.Pinned(outer)
	return f
}

// Pieces yields what is to be solved of a family: each member of a bounded one, with its parameters as its ID, or each pass of an endless loop as a family.
// A family whose loops take more steps than the limit, or none, is its own piece.
func (f Family) Pieces(limit int64) iter.Seq2[Certificate, error] {
	return func(yield func(Certificate, error) bool) {
		if count, _ := f.loops.Count(limit); count == 0 {
			yield(Certificate{Claim: f}, nil)
		} else if f.loops.IsEndless() {
			for run := range f.loops.Runs() { // which have been counted without a fault
				if !yield(Certificate{Claim: f.Pinned(run.Outer)}, nil) {
					return
				}
			}
		} else {
			for values := range f.loops.Members() {
				member, err := f.Member(values)
				if err != nil {
					err = f.MemberError(values, err)
				}
				if !yield(Certificate{ID: f.loops.Describe(values), Claim: member}, err) {
					return
				}
			}
		}
	}
}

// Member is the claim about one member. It does not ask whether the loops hold those values.
func (f Family) Member(values []int64) (Claim, error) {
	d := spareDrafts.Get().(*Draft)
	defer spareDrafts.Put(d)
	if f.fill(d, values); d.err != nil {
		return nil, d.err
	}
	c, _ := d.decode()
	return c.Claim, d.err
}

// A draft is larger than all else that a small member needs.
var spareDrafts = sync.Pool{New: func() any { return new(Draft) }}

func (f Family) fill(d *Draft, values []int64) {
	*d = Draft{Defaults: Defaults{WithPass: new(f.of.WithPass()), PassRule: f.of.Pass, Measure: f.of.Measure}, Ours: len(f.said) == 0, isMember: true}
	var err error
	if d.game, err = f.game.Code(values); err != nil {
		d.refuse(GameField, "%v", err)
	}
	if d.Ours && f.of.IsOutcomes() { // a mention, to which no default applies
		d.Give(OutcomesField, OutcomesField.String(), truth(true))
		d.Give(MisereField, MisereField.String(), truth(f.of.IsMisere()))
	}
	for _, t := range f.said {
		content, err := t.at(values)
		if d.Give(t.field, t.field.String(), content); err != nil {
			d.refuse(t.field, "%v", err)
		}
	}
}

// Subject implements [Claim].
func (f Family) Subject() string {
	text := f.of.SubjectAs(onOneLine(f.game.String())) + " for " + onOneLine(f.loops.String())
	if where := f.loops.Where().String(); where != everyMember {
		text += " where " + onOneLine(where)
	}
	return text
}

func onOneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Parts implements [Claim].
func (f Family) Parts() (Claim, *Values) { return f, nil }

func (f Family) clone() Claim { return f }

// A member that is no claim is found when the family is judged, since there may be very many.
func (f Family) validate() error {
	if f.loops.String() == "" {
		return fieldError("for", "is missing")
	}
	return validateSequence(f.of)
}

func (f Family) about(engine.Code) Claim { return f }

func (f Family) encode(es entries) entries {
	es = es.sequence(f.of)
	es[slices.IndexFunc(es, func(e Entry) bool { return e.Name == GameField.String() })].Content = f.game.String()
	if es = es.text(ForField, f.loops.String()); f.loops.Where().String() != everyMember {
		es = es.text(WhereField, f.loops.Where().String())
	}
	for _, t := range f.said {
		es = append(es, t.entry)
	}
	return es
}

var familyKind = Kind{
	Name: "family", Title: "Any of these, for a family of games", noun: "a family",
	fields:    ofSequence(slices.Concat([]Field{ForField, WhereField}, memberFields)...),
	needs:     []Field{GameField, ForField},
	includes:  is[Family],
	fits:      func(d *Draft) bool { return d.has(ForField) },
	fitsTable: func(*Draft) bool { return false }, // its columns are those of its members' kind
	decode:    decodeFamily,
}

// memberFields are all that may be claimed of each member's sequence, in their order.
var memberFields = slices.Sorted(slices.Values(append([]Field{
	FormulaField, ValuesField, ValuesFromField, ValuesAtField, QuotientField, PSetField, PretendingField,
	LosingField, ThroughField, WordField, SameAsField, ShiftField,
}, relationFields...)))

func decodeFamily(d *Draft) Claim {
	var of engine.Sequence
	if !d.has(QuotientField) {
		of = d.sequence()
	} else if withDefault(d, WithPassField, Content.Boolean, false) || !withDefault(d, MisereField, Content.Boolean, true) || d.has(PassRuleField) || d.has(OutcomesField) {
		d.refuse(QuotientField, "is of misère play without a pass, so leave out with_pass, pass_rule, outcomes and misere")
	}
	game, loopsText, where := required(d, GameField, Content.Code), required(d, ForField, Content.Text), ""
	if withDefault(d, WhereField, Content.Keyword, "") != "" { // which refuses an empty one, but may fold its letters
		where = required(d, WhereField, Content.Text)
	}
	f, err := NewFamily(game, loopsText, where, of)
	if d.Note(err); d.err != nil {
		return f
	}
	// A row with no period claims nothing, whatever values it has.
	isBlankRow := (d.InTable || d.Ours) && !d.hasRelation() && !slices.ContainsFunc([]Field{FormulaField, QuotientField, LosingField, SameAsField}, d.has)
	if f.said = d.templates(f.loops.Names()); isBlankRow && (len(f.said) == 0 || d.AmongPeriods && !f.template(WordField).word.Repeats()) {
		f.said = nil
	} else if len(f.said) == 0 {
		d.refuse(PField, "is missing; give e and p, or another claim, as formulas in %s", strings.Join(f.loops.Names(), ", "))
	}
	return f
}

// suggestFamily adds a hint to the fault of a set or a number that seems to use a parameter, where none is declared.
func (d *Draft) suggestFamily() {
	fault, ok := errors.AsType[*FieldError](d.err)
	if !ok || d.has(ForField) || d.isMember {
		return
	}
	if f, known := FieldNamed(fault.Field); known && d.has(f) {
		text, _ := d.contents[f].Text()
		if (loops.IsSet(text) || f.Type() == Integer && slices.Contains(memberFields, f)) && loops.HasParameter(text) {
			fault.Cause += "; if a letter is a parameter, declare it with for, as in k=1.."
		}
	}
}

// MemberError says which member of a family is no claim, and why.
func (f Family) MemberError(values []int64, cause error) error {
	return fmt.Errorf("for %s: %w", f.loops.Describe(values), cause)
}
