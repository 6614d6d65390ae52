package plot

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/internal/show/account"
	"github.com/mexcheck/mexcheck/internal/show/render"
)

// The layout, in pixels. The left edge of the frame depends on the labels.
const (
	width, height      = 880, 470
	top, right, bottom = 58, 850, 372
	margin             = 12 // inside the frame
	legendY            = 432
	digitWidth         = 7.7 // generous, as the reader's font is not known

	alarm     = "#b0002a"
	maxLine   = 105 // characters
	maxNumber = 24
)

type drawing struct {
	Figure
	strings.Builder
	left float64
	x, y axis
}

// SVG is the figure as one svg element, which uses no style sheet, script or identifier.
func (f Figure) SVG() string {
	d := &drawing{Figure: f}
	d.scale()
	title := fmt.Sprintf("%s: %s(n) for n from %s to %s", account.Text(certificate.Regularity{Game: f.Game, WithPass: f.WithPass}.Subject(), 40),
		f.letter(), render.Count(int64(f.From)), render.Count(int64(f.last())))
	d.line(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" role="img" font-family="sans-serif" font-size="12" fill="#1f2937">`, width, height)
	d.line(`<title>%s</title><rect width="%d" height="%d" fill="#fff"/>`, html.EscapeString(title), width, height)
	d.text(d.left, 24, `font-size="16" font-weight="bold"`, title)
	if f.Claim != nil {
		d.text(d.left, 44, "", account.Text("Claim: "+f.Claim.String(), maxLine))
		d.shadePreperiod()
	}
	d.axes()
	legendX := d.left
	for _, m := range f.marksOf(d.x, d.y) {
		if m.path.Len() == 0 {
			continue
		}
		d.line(`<path class="%s" %s d="%s"/>`, m.class, m.paint(), &m.path)
		if m.label != "" {
			key := newMarks(m.style, 8)
			key.add(legendX+5, legendY-4)
			d.line(`<path %s d="%s"/>`, key.paint(), &key.path)
			legendX = d.legend(legendX, m.label)
		}
	}
	d.counterexample(legendX)
	d.line(`</svg>`)
	return d.String()
}

func (d *drawing) line(format string, args ...any) { fmt.Fprintf(d, format+"\n", args...) }

func (d *drawing) text(x, y float64, attributes, text string) {
	d.line(`<text x="%s" y="%s" %s>%s</text>`, number(x), number(y), attributes, html.EscapeString(text))
}

// legend labels the key at x, and returns the place of the next.
func (d *drawing) legend(x float64, label string) float64 {
	d.text(x+17, legendY, "", label)
	return x + 40 + 6.4*float64(len(label))
}

// scale takes in the claimed value at the counterexample, unless that would flatten the true ones.
func (d *drawing) scale() {
	low, high := uint64(0), max(slices.Max(d.Values[d.From:]), 1)
	if d.From > 0 {
		low = min(slices.Min(d.Values[d.From:]), high-1)
	}
	if _, ok := d.drawnCounterexample(); ok {
		if c := d.Counterexample.Expected; c.IsUint64() && c.Uint64() <= 2*high+8 {
			low, high = min(low, c.Uint64()), max(high, c.Uint64())
		}
	}
	d.left = 42 + digitWidth*float64(len(render.Count(int64(high))))
	d.x = axis{uint64(d.From), uint64(d.last()), d.left + margin, right - margin}
	d.y = axis{low, high, bottom - margin, top + margin}
}

func (d *drawing) shadePreperiod() {
	if d.Claim.E < int64(d.From) {
		return
	}
	end := float64(right)
	if d.Claim.E < int64(d.last()) {
		end = d.x.at(uint64(d.Claim.E)) + d.x.unit()/2
	}
	d.line(`<path fill="#eceef1" d="M%s %dH%sV%dH%[1]sz"/>`, number(d.left), top, number(end), bottom)
}

func (d *drawing) axes() {
	var grid strings.Builder
	d.line(`<g class="heap-ticks" text-anchor="middle">`)
	for _, n := range d.x.ticks(uint64(min(12, 75/(2+len(render.Count(int64(d.last()))))))) {
		fmt.Fprintf(&grid, "M%s %dV%d", number(d.x.at(n)), top, bottom+4)
		d.text(d.x.at(n), bottom+18, "", render.Count(int64(n)))
	}
	d.text((d.left+right)/2, bottom+38, "", "heap n")
	d.line(`</g><g class="value-ticks" text-anchor="end">`)
	for _, value := range d.y.ticks(10) {
		fmt.Fprintf(&grid, "M%s %sH%d", number(d.left-4), number(d.y.at(value)), right)
		d.text(d.left-8, d.y.at(value)+4, "", render.Count(int64(value)))
	}
	d.line(`</g>`)
	d.text(-(top+bottom)/2, 20, `text-anchor="middle" transform="rotate(-90)"`, "nim-value "+d.letter()+"(n)")
	d.line(`<path stroke="#dcdfe4" d="%s"/><path fill="none" stroke="#6b7280" d="M%s %dV%dH%d"/>`, &grid, number(d.left), top, bottom, right)
}

// counterexample rings the true value, crosses the claimed one, and says the same in words.
func (d *drawing) counterexample(legendX float64) {
	c := d.Counterexample
	if c == nil {
		if d.Claim != nil && d.Claim.E >= int64(d.last())-d.Claim.P {
			d.text(d.left, legendY+24, "", "The claim is about no two of the heaps drawn.")
		}
		return
	}
	short := func(n fmt.Stringer) string { return account.Text(n.String(), maxNumber) }
	words := fmt.Sprintf("Counterexample: %s(%s) is %s, not %s", d.letter(), short(c.Heap), short(c.Actual), short(c.Expected))
	heap, drawn := d.drawnCounterexample()
	if !drawn {
		words = "Counterexample at heap " + short(c.Heap) + ", outside the heaps drawn"
	} else {
		x := d.x.at(uint64(heap))
		d.line(`<path class="counterexample" stroke="%s" stroke-dasharray="4 4" d="M%s %dV%d"/>`, alarm, number(x), top, bottom)
		d.ring("actual", x, d.y.at(d.Values[heap]), 8)
		d.ring("key", legendX+5, legendY-4, 6)
		legendX = d.legend(legendX, "true value")
		if c.Expected.IsUint64() && c.Expected.Uint64() <= d.y.high {
			d.cross("expected", x, d.y.at(c.Expected.Uint64()))
			d.cross("key", legendX+5, legendY-4)
			d.legend(legendX, "claimed value")
		} else {
			words += ", which is off the scale"
		}
	}
	d.text(d.left, legendY+24, `font-weight="bold" fill="`+alarm+`"`, words+".")
}

func (d *drawing) ring(class string, x, y, radius float64) {
	d.line(`<circle class="%s" cx="%s" cy="%s" r="%s" fill="none" stroke="%s" stroke-width="2"/>`, class, number(x), number(y), number(radius), alarm)
}

func (d *drawing) cross(class string, x, y float64) {
	d.line(`<path class="%s" stroke="%s" stroke-width="2" d="M%s %sm-5-5l10 10m0-10l-10 10"/>`, class, alarm, number(x), number(y))
}
