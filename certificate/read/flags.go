package read

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// FlagsInput names the input that holds a claim given as flags. Its keys are not its
// author's, so [Options.Columns] and [Options.Ignore] leave them alone.
const FlagsInput = "flags"

// Flags is one claim as it was typed: a field's name → its text, each time that it was given.
// The pass and the measure are not among them, but in the [Options].
type Flags map[string][]string

// Line is the claim as one line of JSON. It is judged like any other, so a repeated
// flag is a repeated key. Reports hold its digest, so a claim's line must never change.
// A claim that needs a pass or none, and neither says nor implies which, is about a plain heap.
func (flags Flags) Line(options Options) []byte {
	line := flags.line(options)
	if options.WithPass == nil && options.PassRule == "" && lacksPass(line, options) {
		options.WithPass = new(false)
		return flags.line(options)
	}
	return line
}

func (flags Flags) line(options Options) []byte {
	flags = maps.Clone(flags)
	hasGame := flags[certificate.GameField.String()] != nil
	if hasGame && options.Measure == engine.Outcomes {
		flags[certificate.OutcomesField.String()] = []string{"true"}
	} else if hasGame && options.Measure == engine.MisereOutcomes {
		flags[certificate.MisereField.String()] = []string{"true"} // which a quotient may have too
	}
	if hasGame && options.WithPass != nil {
		flags[certificate.WithPassField.String()] = []string{strconv.FormatBool(*options.WithPass)}
		if *options.WithPass && options.PassRule == engine.OneTimePass {
			flags[certificate.PassRuleField.String()] = []string{string(options.PassRule)}
		}
	}
	var entries []certificate.Entry
	for _, name := range namesInLine {
		f, _ := certificate.FieldNamed(name)
		for _, text := range flags[name] {
			switch f.Type() {
			case certificate.Integer:
				text = string(jsonDecimal(text))
			case certificate.Integers:
				text = string(jsonList(text, jsonNumber))
			case certificate.IntegersOrText:
				if strings.Trim(text, "0123456789,[]{}() \t\r\n") == "" {
					text = string(jsonList(text, jsonDecimal))
				}
			}
			entries = append(entries, certificate.Entry{Name: name, Content: text})
		}
	}
	return append(certificate.AppendJSON(nil, entries), '\n')
}

// namesInLine has the labels first, and tame last.
var namesInLine = slices.SortedStableFunc(slices.Values(allNames), func(a, b string) int {
	place := map[string]int{certificate.IDField.String(): -1, certificate.SourceField.String(): -1, certificate.TameField.String(): 1}
	return cmp.Compare(place[a], place[b])
})

// jsonNumber quotes what is not a number, for the reader to refuse.
func jsonNumber(text string) []byte {
	if literal := jsontext.Value(strings.TrimSpace(text)); literal.Kind() == '0' && literal.IsValid() {
		return literal
	}
	quoted, _ := jsontext.AppendQuote(nil, text) // bytes that are not UTF-8 are replaced
	return quoted
}

// jsonDecimal also takes 070 and +70, which JSON does not.
func jsonDecimal(text string) []byte {
	if number, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64); err == nil {
		return strconv.AppendInt(nil, number, 10)
	}
	return jsonNumber(text)
}

var listSeparator = regexp.MustCompile(`\s*,\s*|\s+`)

func jsonList(text string, number func(string) []byte) []byte {
	var items [][]byte
	if inside := strings.Trim(text, "[]{}() "); inside != "" {
		// A gap between commas becomes an item that is no number.
		for _, item := range listSeparator.Split(inside, -1) {
			items = append(items, number(item))
		}
	}
	return slices.Concat([]byte("["), bytes.Join(items, []byte(",")), []byte("]"))
}
