package read

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// checkStrays refuses a column that names no field, but seems meant to.
// Passing over it would judge another claim, or only some of the claims.
func (h header) checkStrays() error {
	var has [fieldCount]bool
	for f := range fieldCount {
		has[f] = h.has(f)
	}
	for _, c := range h {
		if !c.isStray() {
			continue
		}
		likeness, name := "a misspelling of", nearMiss(c.header, has)
		if name == "" {
			likeness, name = "the field", embellished(c.header, has)
		}
		if name != "" {
			return fmt.Errorf("the column %.40q looks like %s %s, which the table lacks; rename it, or use --column %s=%.40q; %s",
				c.header, likeness, name, name, c.header, ignoreHint(c.header))
		}
	}
	if second := h.secondTable(); second != "" {
		return fmt.Errorf("the column %.40q looks like part of a second table, side by side with the first, whose claims would go unread; "+
			"put its rows below the others; %s", second, ignoreHint(second))
	}
	return nil
}

func isGenusTable(has [fieldCount]bool) bool { return has[genusField] || has[positionField] }

// nearMiss returns the name of an absent field that is one edit from a header.
func nearMiss(text string, has [fieldCount]bool) string {
	folded := foldName(text)
	// Later fields are left out, so that no table is refused for a word that was once harmless.
	for f := range formatField + 1 {
		// Only a genus table can lack tame; elsewhere a column of names or times is no misspelling.
		if has[f] || f == tameField && !isGenusTable(has) || f == gameField && isGenusTable(has) {
			continue
		}
		for _, name := range fieldNames[f] {
			if len(name) >= 4 && isOneEditApart(foldName(name), folded) {
				return name
			}
		}
	}
	return ""
}

var (
	// An aside is in brackets, or is a footnote's mark, punctuation or markup.
	aside = regexp.MustCompile(`\(.*\)|\[.*\]|\\[a-z]+|[^\pL ]`)

	// "Jump (s)" gives the saltus its symbol, but "Time (s)" gives a unit, and "Author(s)" a plural.
	symbolInBrackets = regexp.MustCompile(`(?:^|\s)[(\[]\$?([sS])\$?[)\]]`)
	duration         = regexp.MustCompile(`(?i)time|elapsed|duration|cpu|wall|sec|took|run`)

	headerWord = regexp.MustCompile(`\pL+|[0-9]+`)

	// telltales are the names that mean little else in a table of games.
	telltales = []string{"saltus", "residues", "period", preperiod}
	passNames = []string{"pass", "haspass", "withapass", "passallowed", "passmove"}
)

// embellished returns the name of an absent field that a header holds, with something more.
func embellished(text string, has [fieldCount]bool) string {
	bare := foldName(aside.ReplaceAllString(text, ""))
	var names []string
	if name := namesByFolding[bare]; len(name) >= 4 || name == "s" || name == "S" {
		names = append(names, name)
	}
	if slices.Contains(passNames, bare) {
		names = append(names, withPassField.String())
	}
	for _, word := range headerWord.FindAllString(strings.ReplaceAll(strings.ToLower(text), "pre-", "pre"), -1) {
		if slices.Contains(telltales, word) {
			names = append(names, word)
		}
	}
	if symbol := symbolInBrackets.FindStringSubmatch(text); symbol != nil && !duration.MatchString(text) {
		names = append(names, symbol[1])
	}
	for _, name := range names {
		f := fieldsByName[name]
		_, isGuarded := guardedColumns[f]
		isOfThisTable := slices.Contains(genusKind.fields, f) == isGenusTable(has) || has[gameField] && isGenusTable(has)
		if !has[f] && !f.isOfEveryKind() && !isGuarded && isOfThisTable {
			return name
		}
	}
	return ""
}

// pandas and R tell a repeated header from the first by a point and a number.
var numberedRepeat = regexp.MustCompile(`^(.*?)\.+[0-9]+$`)

// secondTable returns a header of a second table beside the first, if there is one.
// Its headers are fields' names with one tag added to each, as in game_2 and e_2.
func (h header) secondTable() string {
	type tagged struct {
		first  string
		fields map[field]bool
	}
	byTag := map[string]tagged{}
	for _, c := range h {
		if !c.isStray() {
			continue
		}
		if repeat := numberedRepeat.FindStringSubmatch(c.header); repeat != nil {
			if f, ok := fieldsByName[namesByFolding[foldName(repeat[1])]]; ok && !f.isOfEveryKind() && h.has(f) {
				return c.header
			}
		}
		f, tag, ok := cutTag(c.header)
		if !ok {
			continue
		}
		if _, seen := byTag[tag]; !seen {
			byTag[tag] = tagged{c.header, map[field]bool{}}
		}
		has := byTag[tag].fields
		has[f] = true
		// A tag such as "least" or "old" on e and p alone says more of the same claim.
		if len(has) > 1 && (has[gameField] || has[positionField]) || has[eField] && has[pField] && isDigits(tag) {
			return byTag[tag].first
		}
	}
	return ""
}

// cutTag splits a header into the name of a claim's field, at its start or its end, and the rest.
func cutTag(text string) (_ field, tag string, ok bool) {
	const longestName = 2 // words
	words := headerWord.FindAllString(strings.ToLower(text), -1)
	for n := min(longestName, len(words)-1); n > 0; n-- {
		end := len(words) - n
		for _, parts := range [][2][]string{{words[:n], words[n:]}, {words[end:], words[:end]}} {
			if f, ok := fieldsByName[namesByFolding[strings.Join(parts[0], "")]]; ok && !f.isOfEveryKind() {
				return f, strings.Join(parts[1], " "), true
			}
		}
	}
	return 0, "", false
}
