package view

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

// The size of a table of values, which is at most a screenful.
const (
	maxLeadingWord = 48 // characters
	usualRow       = 20 // values, where a row is not a period
	shortRow       = 12 // to which a row of short periods is filled
	widestRow      = 72 // characters of a period's values, with one between each two
	mostRows       = 16
	openingRows    = 3 // of a sequence that has no period
	climbingRows   = 3 // that show a saltus
)

// The last heap that is computed to show a period.
const (
	plainOctalReach = 400_000 // most of these games have a sparse space, and the verifier refuses the rest by its estimate
	octalReach      = 20_000
	splittingReach  = 2000 // where a move leaves three heaps, or takes any number
)

// ValueTable is a sequence as the field prints it: a Word where that is short, and otherwise Rows.
type ValueTable struct {
	Heading string     `json:"heading"`
	Word    string     `json:"word,omitzero"`
	Rows    []ValueRow `json:"rows,omitzero"`
	Notes   []string   `json:"notes"` // sentences that follow. They call an exception starred
}

// ValueRow is the values of some heaps in a row. Only the row before a period that starts a new one, and the last, may be short.
type ValueRow struct {
	First    int64   `json:"first"`             // heap
	AfterGap bool    `json:"afterGap,omitzero"` // some heaps before it are left out
	Values   []Value `json:"values"`
}

// Value is one heap's.
type Value struct {
	Text        string `json:"text"`
	IsException bool   `json:"exception,omitzero"` // it differs from the relation continued backwards
}

// ValueTable shows the sequence of a claim that is proved for every heap. It is nil for any other result.
// Values that the result does not spell come from the verifier's engine, which should have little time: if a period
// is out of reach the table has the first values, and if those are, it is nil.
func (c Card) ValueTable(ctx context.Context, verifier *proof.Verifier) *ValueTable {
	s, least := c.Claim.Sequence, c.Least.Relation
	if c.Status != proof.Proved || s == nil || c.Claim.Only != "" {
		return nil
	}
	t := &ValueTable{Heading: fmt.Sprintf("The %s %s(n), from heap 0:", terms(*s), s.Letter())}
	if c.hasLeadingWord() {
		t.Word, t.Notes = c.Least.Word, []string{"The part in brackets repeats for ever."}
		return t
	}
	upTo := func(last int64) []uint64 {
		if word, err := certificate.ParseSymbols(c.Least.Word, s.Measure); err == nil && least != nil {
			if _, block := word.Lengths(); block > 0 {
				return word.Symbols(last + 1)
			}
		}
		if s.IsMisere() && !s.IsSelfContained() {
			return nil // they would need a search for the quotient
		}
		values, err := verifier.Values(ctx, *s, last)
		if err != nil {
			return nil
		}
		return values
	}
	rows := int64(openingRows)
	if least != nil {
		const spare = (climbingRows + 1) * widestRow / 2 // for the rows that go past the first period
		if start, far := *c.Least.Preperiod, reach(*s); 0 <= start && start <= far && 0 < least.P && least.P <= far-start {
			if values := upTo(start + least.P + spare); values != nil {
				t.showPeriod(*least, start, values)
				return t
			}
		}
		rows = mostRows / 2
	}
	values := upTo(rows*usualRow - 1)
	if values == nil {
		return nil
	}
	t.addRows(0, rows*usualRow, usualRow, func(heap int64) Value { return Value{Text: strconv.FormatUint(values[heap], 10)} })
	t.Notes = []string{fmt.Sprintf("These are only the first %d.", len(values))}
	if least != nil {
		t.Notes[0] += " " + periodOf(*least, *c.Least.Preperiod)
	}
	if least != nil && !c.IsPure() {
		t.Notes = append(t.Notes, "That is too far to compare them with, so no exception is starred.")
	}
	return t
}

func (c Card) hasLeadingWord() bool { return c.Least.Word != "" && len(c.Least.Word) <= maxLeadingWord }

func reach(s engine.Sequence) int64 {
	switch game := s.Game; {
	case !game.IsOctal() || !game.IsFinite() && game.MaxParts() > 1:
		return splittingReach
	case s.WithPass() || !game.IsFinite() || len(game.Members()) > usualRow:
		return octalReach
	}
	return plainOctalReach
}

// showPeriod has the heaps before the period, which starts at a heap, and then the period. A row is whole periods, if one fits.
func (t *ValueTable) showPeriod(r certificate.Relation, start int64, values []uint64) {
	hasException := false
	value := func(heap int64) Value {
		v := Value{Text: strconv.FormatUint(values[heap], 10)}
		if heap < start {
			periods := (start-1-heap)/r.P + 1
			v.IsException = values[heap]+uint64(periods)*r.Step(heap) != values[heap+periods*r.P]
		}
		hasException = hasException || v.IsException
		return v
	}
	width, from, count, note := int64(usualRow), start, r.P, periodOf(r, start)
	if digits := len(strconv.FormatUint(slices.Max(values), 10)); r.P*int64(digits+1) <= widestRow {
		width = max(1, shortRow/r.P) * r.P
		from, count, note = (start+width-1)/width*width, width, "The last row repeats for ever."
		if !r.IsPeriodic() {
			count, note = climbingRows*width, climb(r, from, width)
		}
	}
	earlyRows := (from + width - 1) / width
	lateRows := min((count+width-1)/width, max(mostRows/2, mostRows-earlyRows))
	early := min(from, (mostRows-lateRows)*width)
	t.addRows(0, early, width, value)
	before := len(t.Rows)
	t.addRows(from, from+min(count, lateRows*width), width, value)
	if t.Rows[before].AfterGap = early < from; lateRows*width < count {
		note += fmt.Sprintf(" Only its first %d values are shown.", lateRows*width)
	}
	if t.Notes = []string{note}; hasException {
		t.Notes = append(t.Notes, "A starred value is an exception to that pattern.")
	}
}

// addRows adds the heaps from first, up to but not with end.
func (t *ValueTable) addRows(first, end, width int64, value func(heap int64) Value) {
	for ; first < end; first += width {
		row := ValueRow{First: first}
		for heap := first; heap < min(end, first+width); heap++ {
			row.Values = append(row.Values, value(heap))
		}
		t.Rows = append(t.Rows, row)
	}
}

func periodOf(r certificate.Relation, start int64) string {
	text := fmt.Sprintf("The period is %d, from heap %d on", r.P, start)
	if !r.IsPeriodic() {
		text += fmt.Sprint(", with the saltus ", r.Saltus)
	}
	return Grouped(text + ".")
}

// climb says how rows of whole periods go on, from the one that starts at a heap.
func climb(r certificate.Relation, from, width int64) string {
	text := Grouped(fmt.Sprintf("After the row of heap %d, each row is the one above plus %d", from, width/r.P*r.Saltus))
	if len(r.Residues) > 0 {
		return text + " in the columns that climb. The others repeat."
	}
	return text + ", for ever."
}
