package read

import (
	"fmt"
	"strings"
)

// field is one field of a record, under whichever name.
type field int

const (
	gameField field = iota
	withPassField
	eField
	pField
	saltusField
	residuesField
	hField
	methodField
	valuesField
	valuesFromField
	positionField
	genusField
	tameField
	idField
	sourceField
	formatField
	passRuleField
	anyPreperiodField
	exceptionsField
	exceptionCountField
	quotientField
	pSetField
	pretendingField
	formulaField
	fieldCount
)

// preperiod names e, in another convention.
const preperiod = "preperiod"

// fieldNames lists each field's names, the usual one first.
var fieldNames = [fieldCount][]string{
	gameField:           {"game", "code"},
	withPassField:       {"with_pass"},
	eField:              {"e", "last_exception", preperiod},
	pField:              {"p", "period"},
	saltusField:         {"s", "saltus"},
	residuesField:       {"S", "residues"},
	hField:              {"h"},
	methodField:         {"method"},
	valuesField:         {"values"},
	valuesFromField:     {"values_from"},
	positionField:       {"position"},
	genusField:          {"genus"},
	tameField:           {"tame"},
	idField:             {"id"},
	sourceField:         {"source"},
	formatField:         {"format"},
	passRuleField:       {"pass_rule"},
	anyPreperiodField:   {"any_preperiod"},
	exceptionsField:     {"exceptions"},
	exceptionCountField: {"exception_count"},
	formulaField:        {"formula"},
	quotientField:       {"quotient"},
	pSetField:           {"p_set"},
	pretendingField:     {"pretending"},
}

var fieldsByName, namesByFolding = func() (map[string]field, map[string]string) {
	fields, folded := map[string]field{}, map[string]string{}
	for f, names := range fieldNames {
		for _, name := range names {
			fields[name], folded[foldName(name)] = field(f), name
		}
	}
	return fields, folded
}()

func (f field) String() string { return fieldNames[f][0] }

// longName is a word, for a field whose usual name may be a letter.
func (f field) longName() string { return fieldNames[f][min(1, len(fieldNames[f])-1)] }

// isLabel reports whether the field holds any text that its author likes.
func (f field) isLabel() bool { return f == idField || f == sourceField }

// isOfEveryKind reports whether the field is no part of the claim.
func (f field) isOfEveryKind() bool { return f.isLabel() || f == formatField }

var nameSeparators = strings.NewReplacer(" ", "", "_", "", "-", "", "\u00a0", "", "\n", "")

// foldName removes the differences that a header may have from a name. Only s and S keep their case.
func foldName(name string) string {
	if name = strings.TrimSpace(name); name == "S" {
		return name
	}
	return nameSeparators.Replace(strings.ToLower(name))
}

func suggestName(key string) string {
	for _, names := range fieldNames {
		for _, name := range names {
			if foldName(name) == foldName(key) || len(name) >= 4 && isOneEditApart(name, key) {
				return fmt.Sprintf("; did you mean %s?", name)
			}
		}
	}
	return ""
}

// isOneEditApart reports whether one insertion, deletion, substitution or swap of neighbours turns a into b.
func isOneEditApart(first, second string) bool {
	a, b := []rune(first), []rune(second)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
