package loops

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/engine"
)

// Game is a set whose members may use a family's parameters, or one game for the whole family. Nothing changes one.
type Game struct {
	text   string
	ranges []Range // a single member is a range with one term at both ends
	allBut bool
	fixed  *engine.Code
}

// setStart matches up to a set's bracket.
var setStart = regexp.MustCompile(`(?i)^\s*(?:(?:subtraction|sub|s\s*=?|(all[-_ ]?but))\s*[({]|\{)`)

// ParseGame reads a set such as subtraction(2,4*k,4*k+2), S(a,b), {1..k, 2*k+1} or allbut(a), or any game with no parameter.
func ParseGame(text string, names []string) (Game, error) {
	code, err := engine.ParseCode(text)
	if err == nil {
		return fixedGame(text, code, names)
	}
	start := setStart.FindStringSubmatch(text)
	if start == nil || !strings.ContainsFunc(text[len(start[0]):], unicode.IsLetter) { // the engine has the last word on plain numbers
		return Game{}, err
	}
	g := Game{text: text, allBut: start[1] != ""}
	if g.ranges, err = parseSet(text[len(start[0])-1:], names); err != nil {
		return Game{}, fmt.Errorf("%.40q is not a game: %w", text, err)
	}
	return g, nil
}

func fixedGame(text string, code engine.Code, names []string) (Game, error) {
	g := Game{text: text, fixed: &code, allBut: !code.IsFinite()}
	for _, u := range code.Members() {
		member, err := formula.ParseTerm(strconv.Itoa(u), names, false)
		if err != nil {
			return Game{}, err
		}
		g.ranges = append(g.ranges, Range{member, member})
	}
	return g, nil
}

// parseSet reads a set from its opening bracket on.
func parseSet(text string, names []string) (ranges []Range, err error) {
	closer := map[byte]string{'(': ")", '{': "}"}[text[0]]
	list, closed := strings.CutSuffix(strings.TrimSpace(text[1:]), closer)
	switch {
	case len(text) > formula.MaxLength:
		return nil, fmt.Errorf("a set may have at most %d characters", formula.MaxLength)
	case !closed:
		return nil, fmt.Errorf("end the set with %s, and in a CSV file put it in quotes", closer)
	}
	items := withoutEllipsis(splitAtCommas(list))
	if len(items) > engine.MaxMembers {
		return nil, fmt.Errorf("a set may have at most %d members", engine.MaxMembers)
	}
	for _, item := range items {
		from, to := ends(item)
		switch {
		case item == "":
			return nil, errors.New("a member is missing; put one comma between members, and none at the ends")
		case from == "" || to == "":
			return nil, errors.New("a range needs both its ends, and goes up by 1; write one as in subtraction(1..k, 2*k+1)")
		}
		var r Range
		if r.From, err = parseNumber(from, names); err == nil {
			r.To, err = parseNumber(to, names)
		}
		if err != nil {
			return nil, fmt.Errorf("in the member %w", err)
		}
		ranges = append(ranges, r)
	}
	return ranges, nil
}

// withoutEllipsis writes {a,...,b} and {1,2,...,k} as ranges. It leaves any set whose step might not be 1.
func withoutEllipsis(items []string) []string {
	at := slices.IndexFunc(items, ellipsis.MatchString)
	if at < 1 || at == len(items)-1 || at == 1 && len(items) > 3 {
		return items
	}
	for i := 1; i < at; i++ {
		if before, err := strconv.Atoi(items[i-1]); err != nil || items[i] != strconv.Itoa(before+1) {
			return items
		}
	}
	return append([]string{items[0] + ".." + items[at+1]}, items[at+2:]...)
}

var ellipsis = regexp.MustCompile(`^(\.{2,3}|…|\\[lc]?dots)$`)

// HasParameter reports whether a text is a set or a number with a letter that could be a parameter, as in {2,4k} or 12*k+9.
func HasParameter(text string) bool {
	text = strings.TrimPrefix(text, setStart.FindString(text))
	return loneLetter.MatchString(text) && arithmetic.MatchString(text)
}

// IsSet reports whether a text starts as a set does.
func IsSet(text string) bool { return setStart.MatchString(text) }

var (
	loneLetter = regexp.MustCompile(`(^|[^A-Za-z])[a-df-mo-z]($|[^A-Za-z0-9])`) // n is the heap, and e is in 1e+9
	arithmetic = regexp.MustCompile(`^[-+*/%^(){},.…\s0-9a-z]*$`)
)

// String is the game as its author wrote it.
func (g Game) String() string { return g.text }

// Set gives the members as they were written, and whether they are those that may not be taken. A game that is no set has none.
func (g Game) Set() (members []Range, isAllBut bool) { return slices.Clone(g.ranges), g.allBut }

// Subtracts gives the members of a subtraction set, in the parameters that
// follow these outer values. It is nil for any other game, even an all-but set.
func (g Game) Subtracts(outer []int64) (ranges []Range) {
	if g.allBut {
		return nil
	}
	for _, r := range g.ranges {
		ranges = append(ranges, Range{r.From.Fix(outer), r.To.Fix(outer)})
	}
	return ranges
}

// Code is a member's game. A range that is empty for that member adds nothing.
func (g Game) Code(values []int64) (engine.Code, error) {
	if g.fixed != nil {
		return *g.fixed, nil
	}
	members := make([]int64, 0, len(g.ranges))
	for _, r := range g.ranges {
		first, err := r.From.Int(values)
		last := first
		if err == nil && r.To.String() != r.From.String() {
			last, err = r.To.Int(values)
		}
		if err != nil {
			return engine.Code{}, err
		}
		for u := range (Run{First: first, Last: last}).Values {
			if members = append(members, u); u < 1 { // which the engine words
				return engine.NewSet(members, g.allBut)
			} else if len(members) > engine.MaxMembers {
				return engine.Code{}, fmt.Errorf("a set may have at most %d members", engine.MaxMembers)
			}
		}
	}
	return engine.NewSet(members, g.allBut)
}
