package simd

import "unsafe"

// Gather and Mex work on many sequences at once, each in its own bit of a Row.
const (
	RowLanes  = 256
	StripRows = 8 // the steps taken at once
)

// Row has a bit for each lane.
type Row [RowLanes / 64]uint64

// Strip is the rows of some steps in a row, the first of which is a multiple of StripRows.
type Strip [StripRows]Row

// Plane is a ring of the rows of the latest steps. A copy of its first strip
// follows its last, so that any StripRows steps lie side by side.
type Plane struct {
	rows *Row
	mask int
}

// NewPlanes returns empty planes that hold depth steps, a power of two that is at least StripRows.
func NewPlanes(count, depth int) []Plane {
	if depth < StripRows || depth&(depth-1) != 0 {
		panic("simd: a plane's depth is out of bounds")
	}
	rows, planes := make([]Row, count*(depth+StripRows)), make([]Plane, count)
	for i := range planes {
		planes[i] = Plane{&rows[i*(depth+StripRows)], depth - 1}
	}
	return planes
}

func (p Plane) strip(place int) *Strip {
	return (*Strip)(unsafe.Add(unsafe.Pointer(p.rows), place*int(unsafe.Sizeof(Row{}))))
}

// Row returns the row of a step, for reading.
func (p Plane) Row(step int) *Row { return &p.strip(step & p.mask)[0] }

// Set stores the strip that starts at a step.
func (p Plane) Set(step int, s *Strip) {
	place := step & p.mask &^ (StripRows - 1)
	if *p.strip(place) = *s; place == 0 {
		*p.strip(p.mask + 1) = *s
	}
}

// Pick stands for a plane as it was some steps ago.
type Pick struct {
	rows       *Row
	mask, back int32
}

// Back picks the plane as it was this many steps ago, which it must still hold.
func (p Plane) Back(steps int) Pick {
	if steps < 0 || steps+StripRows > p.mask+1 {
		panic("simd: a pick is out of bounds")
	}
	return Pick{p.rows, int32(p.mask), int32(steps)}
}

// Union says that each row of To is the OR of the picks, and of the same row of
// Even or of Odd, by the parity of its step.
type Union struct {
	To        Plane
	Even, Odd *Strip
	Picks     []Pick
}

// Gather computes the unions in turn, for the strip that starts at a step, and
// reports whether every bit of them is set. If that is likely, it pays to stop
// each union as soon as it is full.
func Gather(level Level, unions []Union, step int, likelyFull bool) (full bool) {
	step &^= StripRows - 1
	if level > Portable && len(unions) > 0 {
		return gather(unions, step, likelyFull)
	}
	full = true
	for _, u := range unions {
		var s Strip
		for i := range s {
			start := &[2]*Strip{u.Even, u.Odd}[i&1][i]
			a, b, c, d := start[0], start[1], start[2], start[3]
			for j := 0; j < len(u.Picks) && a&b&c&d != ^uint64(0); j++ {
				p := &u.Picks[j]
				row := Plane{p.rows, int(p.mask)}.Row(step + i - int(p.back))
				a, b, c, d = a|row[0], b|row[1], c|row[2], d|row[3]
			}
			s[i], full = Row{a, b, c, d}, full && a&b&c&d == ^uint64(0)
		}
		u.To.Set(step, &s)
	}
	return full
}

// Strip returns the storage of a plane whose depth is StripRows.
func (p Plane) Strip() *Strip { return p.strip(0) }
