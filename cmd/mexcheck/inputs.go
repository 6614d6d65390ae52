package main

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/internal/run/audit"
)

// flagsInputName names the input that holds a claim given as flags.
const flagsInputName = "flags"

// inputFlags say how inputs are read, and may give one claim themselves.
type inputFlags struct {
	WithPass   bool     `group:"Reading" xor:"pass" help:"Records that do not say are about the heap that carries the pass."`
	NoWithPass bool     `group:"Reading" xor:"pass" help:"Records that do not say are about a plain heap."`
	Column     []string `group:"Reading" sep:"none" placeholder:"FIELD=HEADER" help:"Read a field from a table's column of another name. May be repeated."`

	Game       givenTexts `group:"One claim as flags" aliases:"code" placeholder:"CODE" help:"The game, or a pattern of games."`
	E          givenTexts `group:"One claim as flags" short:"e" name:"last-exception" placeholder:"N" help:"The relation holds for every n > e."`
	Preperiod  givenTexts `group:"One claim as flags" placeholder:"N" help:"Instead of -e: it holds for every n ≥ this."`
	Period     givenTexts `group:"One claim as flags" short:"p" placeholder:"N" help:"The period."`
	Saltus     givenTexts `group:"One claim as flags" short:"s" placeholder:"N" help:"The saltus."`
	Residues   givenTexts `group:"One claim as flags" short:"S" placeholder:"LIST" help:"The residues that repeat instead of climbing, such as 0,2,4."`
	H          givenTexts `group:"One claim as flags" name:"h" placeholder:"N" help:"The h of Theorem 1; also -h N."`
	Method     givenTexts `group:"One claim as flags" placeholder:"NAME" help:"auto, theorem1, corollary1, guy-smith or automaton."`
	Values     givenTexts `group:"One claim as flags" placeholder:"LIST" help:"Printed values to compare."`
	ValuesFrom givenTexts `group:"One claim as flags" placeholder:"N" help:"The heap of the first of them (default: 1)."`
	Position   givenTexts `group:"One claim as flags" placeholder:"SUM" help:"For a genus: a sum such as '0.77:1 + 0.77:5'."`
	Genus      givenTexts `group:"One claim as flags" placeholder:"SYMBOL" help:"Its genus, such as 5^057."`
	Tame       *bool      `group:"One claim as flags" negatable:"" help:"Whether it is tame."`
	ID         givenTexts `group:"One claim as flags" placeholder:"TEXT" help:"A label for the result."`
	Source     givenTexts `group:"One claim as flags" placeholder:"TEXT" help:"Where the claim comes from."`
}

// givenTexts is a flag's text each time that it is given.
type givenTexts []string

func (g *givenTexts) UnmarshalText(text []byte) error {
	*g = append(*g, string(text))
	return nil
}

func (f inputFlags) readOptions() (read.Options, error) {
	var options read.Options
	if f.WithPass || f.NoWithPass {
		options.WithPass = new(f.WithPass)
	}
	for _, mapping := range f.Column {
		field, header, _ := strings.Cut(mapping, "=")
		if _, repeated := options.Columns[field]; repeated {
			return options, usageError("--column gives %s twice", field)
		}
		if options.Columns == nil {
			options.Columns = map[string]string{}
		}
		options.Columns[field] = header
	}
	if err := options.Validate(); err != nil {
		return options, exitError{exitUsage, err}
	}
	return options, nil
}

// claimLine is the claim given as flags, as one line of JSON, or nil if there
// is none. The reader judges it like any other, so a repeated flag is a repeated key.
func (f inputFlags) claimLine() []byte {
	var members [][]byte
	add := func(key string, asJSON func(string) []byte, texts ...string) {
		for _, text := range texts {
			members = append(members, slices.Concat(jsonText(key), []byte(":"), asJSON(text)))
		}
	}
	add("id", jsonText, f.ID...)
	add("source", jsonText, f.Source...)
	add("game", jsonText, f.Game...)
	if f.Game != nil && (f.WithPass || f.NoWithPass) {
		add("with_pass", jsonLiteral, strconv.FormatBool(f.WithPass))
	}
	add("e", jsonNumber, f.E...)
	add("preperiod", jsonNumber, f.Preperiod...)
	add("p", jsonNumber, f.Period...)
	add("s", jsonNumber, f.Saltus...)
	add("S", jsonList, f.Residues...)
	add("h", jsonNumber, f.H...)
	add("method", jsonText, f.Method...)
	add("values", jsonList, f.Values...)
	add("values_from", jsonNumber, f.ValuesFrom...)
	add("position", jsonText, f.Position...)
	add("genus", jsonText, f.Genus...)
	if f.Tame != nil {
		add("tame", jsonLiteral, strconv.FormatBool(*f.Tame))
	}
	if members == nil {
		return nil
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}\n"))
}

func jsonText(text string) []byte {
	quoted, _ := jsontext.AppendQuote(nil, text) // bytes that are not UTF-8 are replaced
	return quoted
}

func jsonLiteral(text string) []byte { return []byte(text) }

// jsonNumber quotes what is not a number, for the reader to refuse.
func jsonNumber(text string) []byte {
	if literal := jsontext.Value(strings.TrimSpace(text)); literal.Kind() == '0' && literal.IsValid() {
		return literal
	}
	return jsonText(text)
}

var listSeparator = regexp.MustCompile(`\s*,\s*|\s+`)

func jsonList(text string) []byte {
	var items [][]byte
	if inside := strings.Trim(text, "[]{}() "); inside != "" {
		// A gap between commas becomes an item that is no number.
		for _, item := range listSeparator.Split(inside, -1) {
			items = append(items, jsonNumber(item))
		}
	}
	return slices.Concat([]byte("["), bytes.Join(items, []byte(",")), []byte("]"))
}

// resolve finds the inputs that the arguments and flags name.
func (f inputFlags) resolve(env *environment, args []string) ([]audit.Input, error) {
	inputs, skipped, err := audit.Resolve(args, env.stdin)
	if err != nil {
		return nil, exitError{exitUsage, err}
	}
	for _, name := range skipped {
		env.note("skipped %s", name)
	}
	if line := f.claimLine(); line != nil {
		inputs = append(inputs, audit.Bytes(flagsInputName, line))
	}
	return inputs, nil
}
