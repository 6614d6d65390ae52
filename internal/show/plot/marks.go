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
)

// style is how a role is drawn. The colours are from Okabe and Ito's palette for colour-blind readers.
type style struct {
	class, label, colour string
	shape                shape
}

var styles = [roles]style{
	unmarked:  {"values", "", "#0072b2", dot},
	preperiod: {"pre-period", "pre-period", "#6b7280", square},
	periodic:  {"periodic", "periodic residues", "#0072b2", dot},
	climbing:  {"climbing", "climbing residues", "#d55e00", triangle},
}

// marks is one path that holds many marks of a style.
type marks struct {
	style
	size    float64
	outline string // follows each move
	path    strings.Builder
}

func newMarks(s style, size float64) *marks {
	m := &marks{style: s, size: size, outline: "h0"} // a line of no length shows as its cap
	if s.shape == triangle {
		half := math.Round(6*size) / 10
		m.outline = fmt.Sprintf("m0-%sl%[1]s %sh-%[2]sz", number(half), number(2*half))
	}
	return m
}

func (m *marks) add(x, y float64) { m.path.WriteString("M" + number(x) + " " + number(y) + m.outline) }

func (m *marks) paint() string {
	switch m.shape {
	case triangle:
		return fmt.Sprintf(`fill="%s"`, m.colour)
	case square:
		return fmt.Sprintf(`stroke="%s" stroke-width="%s" stroke-linecap="square"`, m.colour, number(0.85*m.size))
	}
	return fmt.Sprintf(`stroke="%s" stroke-width="%s" stroke-linecap="round"`, m.colour, number(m.size))
}

// marksOf places every heap. In a crowded plot, each cell that holds a heap of
// a role gets one mark of it: that bounds the size, and loses no lone value.
func (f Figure) marksOf(x, y axis) (all [roles]*marks) {
	heaps := len(f.Values) - f.From
	size := min(max(75/math.Sqrt(float64(heaps)), 2.8), 7)
	for r := range all {
		all[r] = newMarks(styles[r], size)
	}
	var column [roles][height / cell]int // where each row was last marked; columns only rise, and none is 0
	for n := f.From; n <= f.last(); n++ {
		r, px, py := f.roleOf(n), x.at(uint64(n)), y.at(f.Values[n])
		if heaps > maxSeparate {
			i, j := int(px/cell), int(py/cell)
			if column[r][j] == i {
				continue
			}
			column[r][j], px, py = i, float64(i*cell+cell/2), float64(j*cell+cell/2)
		}
		all[r].add(px, py)
	}
	return all
}

// number writes a length to a tenth of a pixel.
func number(x float64) string { return strconv.FormatFloat(math.Round(10*x)/10, 'f', -1, 64) }
