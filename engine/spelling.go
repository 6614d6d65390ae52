package engine

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

const digitSymbols = "0123456789ABCDEF"

// grundysName is the only spelling in files of Grundy's game, which has no code.
const grundysName = "grundy"

// named is the games that have a usual name.
var named = []struct{ name, code string }{
	{"nim", "0.(3)"}, {"laskers-nim", "4.(3)"}, {"kayles", "0.77"}, {"dawsons-kayles", "0.07"},
	{"dawsons-chess", "0.137"}, {"treblecross", "0.007"}, {"officers", "0.6"}, {grundysName, grundysName},
}

// UsualNames lists the names that [ParseCode] reads.
func UsualNames() (names []string) {
	for _, game := range named {
		names = append(names, game.name)
	}
	return names
}

// UsualName is a name such as kayles, or empty if the game has none.
func (c Code) UsualName() string {
	code := c.String()
	for _, game := range named {
		if game.code == code {
			return game.name
		}
	}
	return ""
}

var (
	// inWords matches the start of a set or a name, which no code has.
	inWords = regexp.MustCompile(`^[\s$]*(\\?\{|\pL\pL|[Ss])`)

	// latex blanks what LaTeX puts round a set, and leaves every other character in its place.
	latex = strings.NewReplacer("$", " ", `\{`, " {", `\}`, " }")

	endsInDots = regexp.MustCompile(`^(.*?) *(?:` + dots + `|\.\.)$`)
	hasDots    = regexp.MustCompile(dots + `|\.\.`)

	// punctuation is what does not count in a name, so that Dawson's Kayles is one.
	punctuation = strings.NewReplacer("-", "", "_", "", " ", "", "'", "", "’", "")
)

// ParseCode reads a game: a code such as 0.77, .77, ·77, 0.3f, 4. or 4; a
// repeating code such as 0.7(03); subtraction(2,5,7), S(2,5,7) or {2,5,7};
// allbut(2,3,7); a set with a range, such as {1..5,9} or {2,4,...,10}; or a usual
// name, such as nim, kayles or grundy.
func ParseCode(text string) (Code, error) {
	if !inWords.MatchString(text) {
		return parseDigits(text)
	}
	code, err := parseWords(latex.Replace(text))
	if err != nil {
		return Code{}, fmt.Errorf("%.40q is not a game: %w", text, err)
	}
	return code, nil
}

func parseDigits(text string) (Code, error) {
	wrong := func(format string, a ...any) (Code, error) {
		return Code{}, fmt.Errorf("%.40q is not a game code: %s", text, fmt.Sprintf(format, a...))
	}
	head, tail, repeats := strings.Cut(strings.Replace(text, "·", ".", 1), "(")
	block, after, closed := strings.Cut(tail, ")")
	whole, places, pointed := strings.Cut(head, ".")
	opening := func() int { return place(text, strings.IndexByte(text, '(')) }
	switch {
	case hasDots.MatchString(text):
		if cut := endsInDots.FindStringSubmatch(text); cut != nil {
			return wrong("dots do not say which digits repeat; %s", spellRepeating(cut[1]))
		}
		return wrong("it has dots inside; write a set such as subtraction(1..5), or a range of codes such as .450-.453")
	case whole == "" && places == "" && !repeats:
		return Code{}, errors.New("a game code has no digit; write one such as 0.77")
	case len(places)+len(block) > MaxPlaces:
		return Code{}, fmt.Errorf("a game code may have at most %d digits after its point", MaxPlaces)
	case !pointed && repeats:
		return wrong("it has no point; write one such as 0.(37), or a set such as subtraction(2,5,7)")
	case !pointed && len(whole) > 1:
		return wrong("it has no point; write one such as 0.77, or a set in quotes, as in '{2,15}'")
	case len(whole) > 1:
		return wrong("only one digit goes before the point")
	case repeats && !closed:
		return wrong("the ( at character %d is never closed; write one such as 0.7(03)", opening())
	case repeats && block == "":
		return wrong("the brackets at character %d hold no digit to repeat; write one such as 0.7(03)", opening())
	case after != "":
		return wrong("it goes on at character %d, but the repeating block comes last, as in 0.7(03)", place(text, len(text)-len(after)))
	case whole == "":
		whole = "0"
	}
	var digits []byte
	for _, symbol := range whole + places + block {
		if symbol == ')' {
			return wrong("the ) at character %d was never opened; write one such as 0.7(03)", place(text, strings.IndexByte(text, ')')))
		}
		if 'a' <= symbol && symbol <= 'f' {
			symbol += 'A' - 'a'
		}
		digit := strings.IndexRune(digitSymbols, symbol)
		if digit < 0 {
			return wrong("%q is not a digit 0-9 or A-F", symbol)
		}
		digits = append(digits, byte(digit))
	}
	if digits[0]%4 != 0 {
		hint := ""
		if !pointed { // a shell turns {2,5} into 2 and 5
			hint = "; a set goes in quotes, as in '{2,5}'"
		}
		return wrong("the digit before the point is 0, 4, 8 or C, since a move that takes nothing must split the heap%s", hint)
	}
	return newCode(string(digits[:1+len(places)]), string(digits[1+len(places):])), nil
}

// spellRepeating guesses the block of a code that was cut short: the one that recurs longest at its end.
func spellRepeating(start string) string {
	hint, most := "put those in round brackets, as in 0.6(1)", 0
	if len(start) > MaxPlaces || hasDots.MatchString(start) {
		return hint
	}
	whole, places, _ := strings.Cut(strings.Replace(start, "·", ".", 1), ".")
	for b := 1; b < len(places); b++ {
		recurs := 0
		for i := len(places) - 1; i >= b && places[i] == places[i-b]; i-- {
			recurs++
		}
		if recurs <= most || recurs < min(b, 2) {
			continue
		}
		head, block := places[:len(places)-b], places[len(places)-b:]
		if game, err := parseDigits(whole + "." + head + "(" + block + ")"); err == nil {
			hint, most = fmt.Sprintf("if they go on as they end, write %s", game), recurs
		}
	}
	return hint
}

// parseWords reads a name or a set.
func parseWords(text string) (Code, error) {
	open := strings.IndexAny(text, "({[")
	if open < 0 {
		open = len(text)
	}
	word := punctuation.Replace(strings.ToLower(strings.TrimSpace(text[:open])))
	if word == "s" || word == "s=" || word == "sub" {
		word = "subtraction"
	}
	switch {
	case open == len(text) && strings.TrimSuffix(strings.TrimSuffix(word, "game"), "s") == grundysName:
		return grundys, nil
	case word != "" && word != "subtraction" && word != "allbut":
		for _, game := range named {
			if word == punctuation.Replace(game.name) && open == len(text) {
				return parseDigits(game.code)
			}
		}
		return Code{}, fmt.Errorf("write a code such as 0.77, subtraction(2,5,7), allbut(2,3,7), or one of %s", strings.Join(UsualNames(), ", "))
	case open == len(text) || text[open] == '[':
		return Code{}, fmt.Errorf("its members go in round brackets, as in '%s(2,5,7)'", word)
	default:
		members, err := parseMembers(text, open, word == "allbut")
		if err != nil {
			return Code{}, err
		}
		return newSet(members, word == "allbut"), nil
	}
}

// place counts the characters of text up to and with the one at this byte.
func place(text string, offset int) int { return 1 + utf8.RuneCountInString(text[:offset]) }

// String is the game's one spelling in files. An all-but set, and a subtraction
// set with a member above [MaxPlaces], are written as sets. Grundy's game is
// grundy. Any other game is a code: upper case, a digit on each side of the point,
// no other trailing zero, and the shortest block as early as it can come.
func (c Code) String() string {
	if c.unequal {
		return grundysName
	}
	if a, _ := c.AllBut(); a > 0 || c.far != "" {
		return c.setString()
	}
	text := []byte{digitSymbols[c.digit(0)], '.'}
	for u := 1; u <= max(1, c.K()+c.Block()); u++ {
		text = append(text, digitSymbols[c.digit(u)])
	}
	if c.IsFinite() {
		return string(text)
	}
	head := len(text) - c.Block()
	return fmt.Sprintf("%s(%s)", text[:head], text[head:])
}

// Name is the game's spelling for people. It is String, except that a
// subtraction game of more than four places is written as a set.
func (c Code) Name() string {
	if c.K() > 4 && len(c.Members()) > 0 {
		return c.setString()
	}
	return c.String()
}

func (c Code) setString() string {
	var members []string
	for _, u := range c.Members() {
		members = append(members, strconv.Itoa(u))
	}
	kind := "allbut"
	if c.IsFinite() {
		kind = "subtraction"
	}
	return kind + "(" + strings.Join(members, ",") + ")"
}
