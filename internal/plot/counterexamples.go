package plot

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

const (
	alarm     = "#b0002a"
	maxNumber = 31 // characters, which is 24 digits
)

// counterexamples has each one marked that is among the heaps drawn, and says the same in words.
func (d *drawing) counterexamples(mark func(*proof.Counterexample) (isCrossed bool)) {
	short := func(n fmt.Stringer) string { return view.Text(view.Grouped(n.String()), maxNumber) }
	var sentences []string
	var ringed, crossed bool
	for _, c := range d.Counterexamples {
		if !d.isDrawn(c) {
			sentences = append(sentences, "Counterexample at heap "+short(c.Heap)+", outside the heaps drawn.")
			continue
		}
		words := fmt.Sprintf("Counterexample: %s(%s) is %s, not %s", d.Letter(), short(c.Heap), short(c.Actual), short(c.Expected))
		if ringed = true; mark(c) {
			crossed = true
		} else if d.RowLength == 0 {
			words += ", which is off the scale"
		}
		sentences = append(sentences, words+".")
	}
	if ringed {
		label := "true value"
		if d.RowLength > 0 {
			label = "counterexample"
		}
		x, y := d.legend(label)
		d.ring("key", x, y, 6)
	}
	if crossed {
		x, y := d.legend("claimed value")
		d.cross("key", x, y)
	}

	d.penY += 4
	for _, sentence := range sentences {
		d.paragraph(`font-weight="bold" fill="`+alarm+`"`, 7.7, sentence)
	}
	if sentences == nil && d.Relation != nil && d.E >= int64(d.last())-d.Relation.P {
		d.paragraph("", 7, "The claim is about no two of the heaps drawn.")
	}
}

// markOnAxes rings the true value, and crosses the claimed one if it is on the scale.
func (d *drawing) markOnAxes(c *proof.Counterexample) (isCrossed bool) {
	x := d.x.at(c.Heap.Uint64())
	d.line(`<path class="counterexample" stroke="%s" stroke-dasharray="4 4" d="M%s %gV%g"/>`, alarm, number(x), d.top, d.bottom)
	d.ring("actual", x, d.y.at(d.Values[c.Heap.Uint64()]), 8)
	if isCrossed = c.Expected.IsUint64() && c.Expected.Uint64() <= d.y.high; isCrossed {
		d.cross("expected", x, d.y.at(c.Expected.Uint64()))
	}
	return isCrossed
}

func (d *drawing) ring(class string, x, y, radius float64) {
	d.line(`<circle class="%s" cx="%s" cy="%s" r="%s" fill="none" stroke="%s" stroke-width="2"/>`, class, number(x), number(y), number(radius), alarm)
}

func (d *drawing) cross(class string, x, y float64) {
	d.line(`<path class="%s" stroke="%s" stroke-width="2" d="M%s %sm-5-5l10 10m0-10l-10 10"/>`, class, alarm, number(x), number(y))
}
