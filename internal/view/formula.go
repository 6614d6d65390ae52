package view

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// maxAligned is the longest value of a case that others are padded to.
const maxAligned = 50

var formulaToken = regexp.MustCompile(`[A-Za-z_]\w*|[][(){}]`)

// formulaCase is a value, and when it applies. The last case has no condition.
type formulaCase struct{ value, condition string }

// casesOf splits a valid formula, a if b else c if d else e, at the conditionals that no bracket holds.
func casesOf(formula string) (cases []formulaCase) {
	depth, start, value := 0, 0, ""
	for _, at := range formulaToken.FindAllStringIndex(formula, -1) {
		switch token := formula[at[0]:at[1]]; {
		case strings.Contains("([{", token):
			depth++
		case strings.Contains(")]}", token):
			depth--
		case depth == 0 && token == "if":
			value, start = strings.TrimSpace(formula[start:at[0]]), at[1]
		case depth == 0 && token == "else":
			cases, start = append(cases, formulaCase{value, strings.TrimSpace(formula[start:at[0]])}), at[1]
		}
	}
	last := strings.TrimSpace(formula[start:])
	if inner, isBracketed := unbracketed(last); isBracketed {
		if more := casesOf(inner); len(more) > 1 {
			return append(cases, more...)
		}
	}
	return append(cases, formulaCase{value: last})
}

// unbracketed takes off a pair of round brackets that holds the whole text.
func unbracketed(text string) (inner string, ok bool) {
	depth := 0
	for i, r := range text {
		if r == '(' {
			depth++
		} else if r == ')' {
			depth--
		}
		if depth == 0 {
			return text[min(1, i):i], i > 0 && i == len(text)-1
		}
	}
	return "", false
}

// equations set a formula a case to a line. Each line is whole, so that it needs no alignment to be read.
func equations(letter, formula string) (lines []string) {
	cases, width := casesOf(formula), 0
	if len(cases) == 1 {
		return []string{letter + "(n) = " + formula}
	}
	for _, c := range cases {
		if length := utf8.RuneCountInString(c.value); length <= maxAligned {
			width = max(width, length)
		}
	}
	for i, c := range cases {
		when := "else if " + c.condition + ","
		if i == 0 {
			when = "if " + c.condition + ","
		} else if c.condition == "" {
			when = "otherwise,"
		}
		lines = append(lines, fmt.Sprintf("%s(n) = %-*s  %s", letter, width, c.value, when))
	}
	return lines
}

// Functions explain those of lowbit and ispow2 that a text names.
func Functions(text string) (lines []string) {
	if strings.Contains(text, "lowbit") {
		lines = append(lines, "lowbit(x) is the largest power of two that divides x, so lowbit(12) = 4; lowbit(0) = 0.")
	}
	if strings.Contains(text, "ispow2") {
		lines = append(lines, "ispow2(x) says that x is a power of two: 1, 2, 4, 8, and so on.")
	}
	return lines
}

var tableLookUp = regexp.MustCompile(`\] ?\[`)

// explainFormula says what a reader who knows no Python would miss.
func explainFormula(formula string) []string {
	var signs []string
	if strings.Contains(formula, "//") {
		signs = append(signs, "x//y is x/y rounded down")
	}
	if strings.Contains(formula, "%") {
		signs = append(signs, "x%y is x mod y")
	}
	if tableLookUp.MatchString(formula) {
		signs = append(signs, "[a,b,…][i] is item i of the list, counted from 0")
	}
	if signs == nil {
		return Functions(formula)
	}
	return append(Functions(formula), strings.Join(signs, "; ")+".")
}

// FormulaCases are the equations of a formula that has several cases, for a format that shows its Numbers otherwise.
// The phrase stands for those. Both are empty for any other claim.
func (c Claim) FormulaCases() (phrase string, lines []string) {
	if c.Noun != "formula" {
		return "", nil
	}
	if lines = equations(c.Sequence.Letter(), c.Rest); len(lines) == 1 {
		return "", nil
	}
	lines[len(lines)-1] = strings.TrimSuffix(lines[len(lines)-1], ",") + "."
	return fmt.Sprintf("e = %d, a formula in %d cases", *c.E, len(lines)), lines
}
