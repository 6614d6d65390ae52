package guess

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
)

// text writes the model as an author would: the exceptions first.
func (m model) text() string {
	var cases []string
	for _, c := range m.chains {
		cases = append(cases, c.text())
	}
	p := len(m.residues)
	for r, t := range m.residues {
		if t.ruler == 0 {
			continue
		}
		k := over("n", int64(p))
		value := sum(times(t.slope, k), number(t.base), times(t.ruler, "lowbit("+sum(k, number(-int64(t.shift)))+")"))
		if p == 1 {
			return strings.Join(append(cases, value), " else ")
		}
		cases = append(cases, fmt.Sprintf("%s if n%%%d == %d", value, p, r))
	}
	return strings.Join(append(cases, m.lines()), " else ")
}

func (c chain) text() string {
	x := sum("n", number(-int64(c.b)))
	condition := "ispow2(" + over(x, int64(c.a)) + ")"
	if c.a > 1 {
		condition = fmt.Sprintf("n%%%d == %d and %s", c.a, (c.b%c.a+c.a)%c.a, condition)
	}
	return sum(times(c.rise, over(x, c.run)), number(c.offset)) + " if " + condition
}

// lines is the formula for the residues that have no ruler.
func (m model) lines() string {
	p, slopes := int64(len(m.residues)), m.slopes()
	everyLine := func(holds func(r int64, t trend) bool) bool {
		for r, t := range m.residues {
			if t.ruler == 0 && !holds(int64(r), t) {
				return false
			}
		}
		return true
	}
	var terms []string
	for _, slope := range slopes {
		term := times(slope, over("n", p))
		if !everyLine(func(_ int64, t trend) bool { return t.slope == slope }) {
			terms = append(terms, "("+term+" if "+m.table(func(t trend) int64 { return truth(t.slope == slope) })+" else 0)")
			continue
		}
		// The table may be only what rounding down does.
		base := m.residues[slices.IndexFunc(m.residues, func(t trend) bool { return t.ruler == 0 })].base
		common := kernel.GCD(slope, p)
		for c := (base - slope) * p; c < (base+1)*p; c += common {
			if everyLine(func(r int64, t trend) bool { return 0 <= slope*r+c-t.base*p && slope*r+c-t.base*p < p }) {
				return over(sum(times(slope/common, "n"), number(c/common)), p/common)
			}
		}
		terms = append(terms, term)
	}
	return sum(append(terms, m.table(func(t trend) int64 { return t.base }))...)
}

// table lists a number for each residue, and 0 for those that have a ruler.
func (m model) table(of func(trend) int64) string {
	items := make([]string, len(m.residues))
	for r, t := range m.residues {
		items[r] = fmt.Sprint(of(t) * truth(t.ruler == 0))
	}
	if len(items) == 1 {
		return items[0]
	}
	return fmt.Sprintf("[%s][n%%%d]", strings.Join(items, ","), len(items))
}

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func number(x int64) string { return fmt.Sprint(x) }

// sum leaves out each 0, and writes a - b for a + -b.
func sum(terms ...string) string {
	terms = slices.DeleteFunc(terms, func(term string) bool { return term == "0" })
	if len(terms) == 0 {
		return "0"
	}
	return strings.ReplaceAll(strings.Join(terms, " + "), "+ -", "- ")
}

func times(k int64, x string) string {
	switch k {
	case 0:
		return "0"
	case 1:
		return x
	}
	return number(k) + "*" + factor(x)
}

func over(x string, d int64) string {
	if d == 1 {
		return x
	}
	return factor(x) + "//" + number(d)
}

func factor(x string) string {
	if x == "n" || strings.HasPrefix(x, "lowbit(") {
		return x
	}
	return "(" + x + ")"
}
