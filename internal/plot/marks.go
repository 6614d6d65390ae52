package plot

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// cell is the side in pixels of the squares within which the marks of a crowded plot are merged.
const cell = 2

// maxSeparate is the most heaps that get a mark each.
const maxSeparate = 4000

type shape int

const (
	dot shape = iota
	square
	triangle
	wedge // a triangle that points down
)

// style is how a role is drawn. The colours are from Okabe and Ito's palette for colour-blind readers.
type style struct {
	class, label, colour string
	shape                shape
}

var styles = [roles]style{
	unmarked:  {"values", "", "#0072b2", dot},
	preperiod: {"pre-period", "pre-period", "#6b7280", square},
	exception: {"exceptions", "exceptions", "#882255", wedge},
	periodic:  {"periodic", "periodic residues", "#0072b2", dot},
	climbing:  {"climbing", "climbing residues", "#d55e00", triangle},
}

// marks is one path that holds many marks of a style. Each move is from the
// mark before, since equal steps compress well.
type marks struct {
	style
	paint   string  // the path's attributes
	outline string  // follows each move
	rise    float64 // from a mark's centre to where its outline starts and ends
	x, y    float64 // of the pen
	path    strings.Builder
}

func newMarks(s style, size float64) *marks {
	const stroke = `stroke="%s" stroke-width="%s" stroke-linecap="%s"`
	m := &marks{style: s, outline: "h0"} // a line of no length shows as its cap
	switch s.shape {
	case dot:
		m.paint = fmt.Sprintf(stroke, s.colour, number(size), "round")
	case square:
		m.paint = fmt.Sprintf(stroke, s.colour, number(0.85*size), "square")
	case triangle, wedge:
		if m.rise = tenths(0.6 * size); s.shape == wedge {
			m.rise = -m.rise
		}
		m.paint = fmt.Sprintf(`fill="%s"`, s.colour)
		m.outline = fmt.Sprintf("l%s %sh%sz", number(m.rise), number(2*m.rise), number(-2*m.rise))
	}
	return m
}

func (m *marks) add(x, y float64) {
	x, y = tenths(x), tenths(y-m.rise)
	m.path.WriteString("m" + number(x-m.x) + " " + number(y-m.y) + m.outline)
	m.x, m.y = x, y
}

// marks places every heap. In a crowded plot, each cell that holds a heap of
// a role gets one mark of it: that bounds the size, and loses no lone value.
func (d *drawing) marks() (all [roles]*marks) {
	heaps := len(d.Values) - d.From
	size := d.markScale * min(max(75/math.Sqrt(float64(heaps)), 2.8), 7)
	for r := range all {
		all[r] = newMarks(styles[r], size)
	}
	column := make([][roles]int, int(d.bottom)/cell+1) // where each row was last marked; columns only rise, and none is 0
	for n := d.From; n <= d.last(); n++ {
		r, px, py := d.roleOf(n), d.x.at(uint64(n)), d.y.at(d.Values[n])
		if heaps > maxSeparate {
			i, j := int(px/cell), int(py/cell)
			if column[j][r] == i {
				continue
			}
			column[j][r], px, py = i, float64(i*cell+cell/2), float64(j*cell+cell/2)
		}
		all[r].add(px, py)
	}
	return all
}

// number writes a length to a tenth of a pixel.
func number(x float64) string { return strconv.FormatFloat(tenths(x), 'f', -1, 64) }

func tenths(x float64) float64 { return math.Round(10*x) / 10 }
