// Package loops reads which members a family has, and which game each one is.
//
// A member is a value for each parameter, outermost first.
package loops

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/internal/formula"
)

// MaxParameters is the most loops that a family may have.
const MaxParameters = 16

// Loops is a family's for and where. Only [Parse] makes one, and nothing changes it.
type Loops struct {
	text   string
	names  []string
	ranges []Range // each in the names before its own; the last may have no To
	where  formula.Term
}

// Range is the numbers from one term to another. Both ends count.
type Range struct{ From, To formula.Term }

var (
	declaration = regexp.MustCompile(`(?s)^([^=<>≤≥]*)(=|>=|≥)([^=].*)$`)
	dots        = regexp.MustCompile(`\.{2,3}|…`)
)

// Parse reads nested loops, such as a=2..9, r=1..a-1, k=1.., and keeps all their members.
func Parse(text string) (l Loops, err error) {
	if len(text) > formula.MaxLength {
		return Loops{}, fmt.Errorf("the loops may have at most %d characters", formula.MaxLength)
	}
	l.text = text
	for _, loop := range splitAtCommas(text) {
		switch {
		case l.IsEndless():
			return Loops{}, fmt.Errorf("%s has no upper bound, so its loop must be the last; give it one, as in %[1]s=1..9", l.names[len(l.names)-1])
		case len(l.names) == MaxParameters:
			return Loops{}, fmt.Errorf("a family may have at most %d parameters", MaxParameters)
		}
		name, bounds, err := l.parseLoop(loop)
		if err != nil {
			return Loops{}, err
		}
		l.names, l.ranges = append(l.names, name), append(l.ranges, bounds)
	}
	return l.Keeping("1")
}

func (l Loops) parseLoop(text string) (name string, bounds Range, err error) {
	parts := declaration.FindStringSubmatch(text)
	if parts == nil {
		return "", Range{}, fmt.Errorf("%.40q is not a loop; write k=1..9, or k=3.. for every k from 3 on, with a comma between loops", text)
	}
	name = strings.TrimSpace(parts[1])
	if err := formula.CheckName(name); err != nil {
		return "", Range{}, err
	} else if slices.Contains(l.names, name) {
		return "", Range{}, fmt.Errorf("%s is declared twice; give each parameter one loop", name)
	}
	from, to := parts[3], ""
	if parts[2] == "=" {
		from, to = ends(from)
	}
	if bounds.From, err = parseNumber(from, l.names); err != nil {
		return "", Range{}, fmt.Errorf("in the lower bound of %s, %w", name, err)
	}
	if !slices.Contains([]string{"", "inf", "∞"}, to) {
		if bounds.To, err = parseNumber(to, l.names); err != nil {
			return "", Range{}, fmt.Errorf("in the upper bound of %s, %w", name, err)
		}
	}
	return name, bounds, nil
}

// parseNumber refuses a condition, which would silently be 0 or 1 in b>=a and a>2.
func parseNumber(text string, names []string) (formula.Term, error) {
	term, err := formula.ParseTerm(text, names, false)
	if err == nil && isCondition(term.Tree().Op) {
		err = errors.New("a condition stands where a number must; put conditions in where")
	}
	if err != nil {
		return formula.Term{}, fmt.Errorf("%.40q, %w", text, err)
	}
	return term, nil
}

func isCondition(op formula.Op) bool {
	return slices.Contains([]formula.Op{
		formula.Less, formula.LessOrEqual, formula.Greater, formula.GreaterOrEqual, formula.Equal, formula.NotEqual,
		formula.In, formula.Not, formula.And, formula.Or,
	}, op)
}

// ends splits a..b. A text with no dots is both ends.
func ends(text string) (from, to string) {
	parts := dots.Split(text, 2)
	return strings.TrimSpace(parts[0]), strings.TrimSpace(parts[len(parts)-1])
}

// splitAtCommas leaves alone those within brackets.
func splitAtCommas(text string) (parts []string) {
	depth, start := 0, 0
	for i, c := range text {
		switch {
		case strings.ContainsRune("([{", c):
			depth++
		case strings.ContainsRune(")]}", c):
			depth--
		case c == ',' && depth == 0:
			parts, start = append(parts, strings.TrimSpace(text[start:i])), i+1
		}
	}
	return append(parts, strings.TrimSpace(text[start:]))
}

// Keeping is the same loops, with only the members at which a condition is true.
func (l Loops) Keeping(where string) (_ Loops, err error) {
	if l.where, err = formula.ParseTerm(where, l.names, false); err != nil {
		return Loops{}, err
	}
	return l, nil
}

// String is the loops as their author wrote them. It is empty only for the zero Loops.
func (l Loops) String() string { return l.text }

// Names is the parameters, outermost first.
func (l Loops) Names() []string { return slices.Clone(l.names) }

// Bounds is each parameter's range. An endless one has the zero Term as its To.
func (l Loops) Bounds() []Range { return slices.Clone(l.ranges) }

// Depth is the number of parameters.
func (l Loops) Depth() int { return len(l.names) }

// Where is the condition on members. It is 1 if none was given.
func (l Loops) Where() formula.Term { return l.where }

// IsEndless reports whether the last loop has no upper bound.
func (l Loops) IsEndless() bool {
	return len(l.ranges) > 0 && l.ranges[len(l.ranges)-1].To.String() == ""
}

// Describe names a member, or its first values, as in a = 2, k = 166.
func (l Loops) Describe(values []int64) string {
	parts := make([]string, len(values))
	for i, value := range values {
		parts[i] = fmt.Sprint(l.names[i], " = ", value)
	}
	return strings.Join(parts, ", ")
}

// Pinned is the loops with just one value for each of the first parameters.
func (l Loops) Pinned(outer []int64) Loops {
	parts := splitAtCommas(l.text)
	l.ranges = slices.Clone(l.ranges)
	for i, value := range outer {
		only, _ := formula.ParseTerm(fmt.Sprint(value), l.names[:i], false) // any number is a term
		l.ranges[i], parts[i] = Range{only, only}, fmt.Sprint(l.names[i], "=", value)
	}
	l.text = strings.Join(parts, ", ")
	return l
}
