package certificate

import (
	"cmp"
	"slices"

	"github.com/mexcheck/mexcheck/certificate/internal/word"
	"github.com/mexcheck/mexcheck/engine"
)

// Word claims a sequence from heap ValuesFrom on, as tables print it. It is shorthand for a
// [Regularity] with its values if a block repeats for ever, and otherwise for [Values].
type Word struct {
	engine.Sequence
	Symbols    Symbols
	ValuesFrom int64
	Beside     *Regularity // claimed too, if not nil; its own sequence and values are not read
}

// Symbols is a word such as 0(0011) or (0^3 1^3). Its String is the author's text.
type Symbols = word.Word

// ParseSymbols reads the field word. In outcomes, letters stand for 0 and 1.
func ParseSymbols(text string, of engine.Measure) (Symbols, error) {
	return word.Parse(text, alphabetOf(of))
}

func alphabetOf(m engine.Measure) word.Alphabet {
	if m == engine.NimValues {
		return word.Numbers
	}
	return word.Outcomes
}

// Relation is that of the block that repeats, or nil.
func (w Word) Relation() *Relation {
	if prefix, block := w.Symbols.Lengths(); block > 0 {
		return &Relation{E: w.ValuesFrom + prefix - 1, P: block}
	}
	return nil
}

// length is the number of symbols to compare. Two sequences with the periods p and q are equal
// if they agree on p + q heaps in a row, so with that many the relation beside a word implies it.
func (w Word) length() int64 {
	prefix, block := w.Symbols.Lengths()
	own := w.Relation()
	if own == nil || w.Beside == nil || w.Beside.Relation.Implies(*own) {
		return prefix + block
	}
	const plainlyTooMany = 2 * word.MaxSymbols // keeps the sum from wrapping
	later := min(max(w.Beside.Relation.E, own.E), own.E+plainlyTooMany) - own.E
	return prefix + later + block + min(w.Beside.Relation.P, plainlyTooMany)
}

// regularity is what the word and the fields beside it claim, without the values. It is nil if that is only values.
func (w Word) regularity() *Regularity {
	if own := w.Relation(); w.Beside == nil && own != nil {
		return new(Bare(w.Sequence, *own))
	} else if w.Beside == nil {
		return nil
	}
	r := *w.Beside
	r.Sequence, r.Values, r.ValuesFrom, r.ValuesAt = w.Sequence, nil, w.ValuesFrom, nil
	return &r
}

func (w Word) meaning() Claim {
	r, values := w.regularity(), w.Symbols.Symbols(w.length())
	if r == nil {
		return Values{Sequence: w.Sequence, Values: values, ValuesFrom: w.ValuesFrom}
	}
	r.Values, r.ValuesFrom = values, w.ValuesFrom
	return *r
}

// Parts implements [Claim].
func (w Word) Parts() (Claim, *Values) { return w.meaning().Parts() }

func (w Word) clone() Claim {
	if w.Beside != nil {
		w.Beside = new(Clone(*w.Beside))
	}
	return w
}

func (w Word) validate() error {
	if w.Symbols.String() == "" {
		return fieldError("word", "is missing")
	} else if err := cmp.Or(validateValuesFrom(w.ValuesFrom, 3*word.MaxSymbols), validateSequence(w.Sequence)); err != nil {
		return err
	}
	r := w.regularity()
	if r == nil {
		return nil
	}
	switch err := r.validate(); {
	case err != nil || w.Relation() == nil:
		return err
	case r.Relation.Saltus != 0:
		return fieldError("s", "is %d, but the word's block repeats without climbing; give the first values as a word with no block", r.Relation.Saltus)
	case r.AnyPreperiod:
		return fieldError("any_preperiod", "is true, but the word says where its block starts; leave it out")
	case w.length() > word.MaxSymbols:
		return fieldError("word", "would have to be compared on more than %d heaps beside this e and p; claim them in two records", word.MaxSymbols)
	}
	return nil
}

func (w Word) about(game engine.Code) Claim {
	w.Game = game
	return w
}

func (w Word) encode(es entries) entries {
	if w.Beside != nil {
		es = withMethod(*w.regularity()).encode(es)
	} else {
		es = es.sequence(w.Sequence)
	}
	return es.text(WordField, w.Symbols.String()).integer(ValuesFromField, w.ValuesFrom)
}

var wordKind = Kind{
	Name: "word", Title: "A word, such as 0(0011)", noun: "a claim of a word",
	fields:   ofSequence(append([]Field{WordField, ValuesFromField}, relationFields...)...),
	needs:    []Field{GameField, WordField},
	includes: is[Word],
	fits:     func(d *Draft) bool { return d.has(WordField) },
	decode: func(d *Draft) Claim {
		parse := func(text string) (Symbols, error) { return ParseSymbols(text, d.measure()) }
		w := Word{Symbols: parsed(d, WordField, Content.Text, parse), ValuesFrom: withDefault(d, ValuesFromField, Content.Integer, 0)}
		isUnsolved := d.AmongPeriods && !d.hasRelation() && w.Relation() == nil
		if !isUnsolved && slices.ContainsFunc(relationFields, d.has) {
			w.Beside = new(d.regularity(w.Relation()))
		}
		// Among periods, blanks say that none was found. So the first values are no more a claim as a word than as a list.
		if w.Sequence = d.sequence(); isUnsolved && d.err == nil {
			return Mention{Sequence: w.Sequence, Values: w.Symbols.Symbols(w.length()), ValuesFrom: w.ValuesFrom}
		}
		return w
	},
}
