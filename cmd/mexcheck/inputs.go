package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/claimflags"
	"github.com/mexcheck/mexcheck/internal/job"
)

// inputFlags say how inputs are read, and may give one claim themselves.
type inputFlags struct {
	WithPass     bool        `group:"Reading" xor:"pass" help:"Records that do not say are about the heap that carries the pass."`
	NoWithPass   bool        `group:"Reading" xor:"pass" help:"Records that do not say are about a plain heap."`
	PassRule     engine.Pass `group:"Reading" placeholder:"RULE" help:"Which pass, for records that do not say: heap (Horrocks and Nowakowski's, the default) or one-time."`
	AnyPreperiod bool        `group:"Reading" help:"A record with a period and no e claims it for some e."`
	Column       []string    `group:"Reading" sep:"none" placeholder:"FIELD=HEADER" help:"Read a field from a column, or a JSON key, of another name. May be repeated."`
	Ignore       []string    `group:"Reading" sep:"none" placeholder:"NAME" help:"A column or a JSON key that is no part of the claim; '*' for all that name no field. May be repeated."`
	bracketsFlag

	Game           givenTexts `group:"One claim as flags" aliases:"code" placeholder:"CODE" help:"The game, or a pattern of games. With an OEIS b-file as input, these flags describe its claim."`
	E              givenTexts `group:"One claim as flags" short:"e" name:"last-exception" placeholder:"N" help:"The relation holds for every n > e."`
	Preperiod      givenTexts `group:"One claim as flags" placeholder:"N" help:"Instead of -e: it holds for every n ≥ this."`
	Period         givenTexts `group:"One claim as flags" short:"p" placeholder:"N" help:"The period."`
	Saltus         givenTexts `group:"One claim as flags" short:"s" placeholder:"N" help:"The saltus."`
	Residues       givenTexts `group:"One claim as flags" short:"S" placeholder:"LIST" help:"The residues that repeat instead of climbing, such as 0,2,4."`
	H              givenTexts `group:"One claim as flags" name:"h" placeholder:"N" help:"The h of Theorem 1; also -h N."`
	Method         givenTexts `group:"One claim as flags" placeholder:"NAME" help:"auto, theorem1, corollary1, guy-smith or automaton."`
	Formula        givenTexts `group:"One claim as flags" placeholder:"EXPR" help:"Instead of -p: the value of every heap n > e, in Python, such as '3*(n//6) + n%3'."`
	Exceptions     givenTexts `group:"One claim as flags" placeholder:"LIST" help:"Exactly the heaps from 1 on that break the relation continued backwards; [] for none."`
	ExceptionCount givenTexts `group:"One claim as flags" placeholder:"N" help:"The number of those heaps."`
	Values         givenTexts `group:"One claim as flags" placeholder:"LIST" help:"Printed values to compare; with no -e and -p, they are the whole claim."`
	ValuesFrom     givenTexts `group:"One claim as flags" placeholder:"N" help:"The heap of the first of them, or of the first word of --pretending (default: 1)."`
	Position       givenTexts `group:"One claim as flags" placeholder:"SUM" help:"For a genus: a sum such as '0.77:1 + 0.77:5'."`
	Genus          givenTexts `group:"One claim as flags" placeholder:"SYMBOL" help:"Its genus, such as 5^057."`
	Tame           *bool      `group:"One claim as flags" negatable:"" help:"Whether it is tame."`
	Quotient       givenTexts `group:"One claim as flags" placeholder:"MONOID" help:"For a misère quotient: its presentation, such as '<a,b | a2=1, b3=b>'."`
	PSet           givenTexts `group:"One claim as flags" placeholder:"WORDS" help:"Its elements that the second player wins, such as 'a, b2'."`
	Pretending     givenTexts `group:"One claim as flags" placeholder:"WORDS" help:"The word of each heap from 1 on; with -e and -p they repeat."`
	ID             givenTexts `group:"One claim as flags" placeholder:"TEXT" help:"A label for the result."`
	Source         givenTexts `group:"One claim as flags" placeholder:"TEXT" help:"Where the claim comes from."`
}

// givenTexts is a flag's text each time that it is given.
type givenTexts []string

func (g *givenTexts) UnmarshalText(text []byte) error {
	*g = append(*g, string(text))
	return nil
}

func (f inputFlags) readOptions() (read.Options, error) {
	options := read.Options{PassRule: f.PassRule, AnyPreperiod: f.AnyPreperiod, Brackets: f.Brackets, Ignore: slices.Compact(slices.Sorted(slices.Values(f.Ignore)))}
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

// claim is the claim given as flags, or nil if there is none. Their order is part of a report's digest.
func (f inputFlags) claim() (claim claimflags.Claim) {
	add := func(field string, texts ...string) {
		for _, text := range texts {
			claim = append(claim, claimflags.Flag{Field: field, Text: text})
		}
	}
	add("id", f.ID...)
	add("source", f.Source...)
	add("game", f.Game...)
	add("e", f.E...)
	add("preperiod", f.Preperiod...)
	add("p", f.Period...)
	add("s", f.Saltus...)
	add("S", f.Residues...)
	add("h", f.H...)
	add("method", f.Method...)
	add("formula", f.Formula...)
	add("exceptions", f.Exceptions...)
	add("exception_count", f.ExceptionCount...)
	add("values", f.Values...)
	add("values_from", f.ValuesFrom...)
	add("position", f.Position...)
	add("genus", f.Genus...)
	add("quotient", f.Quotient...)
	add("p_set", f.PSet...)
	add("pretending", f.Pretending...)
	if f.Tame != nil {
		add("tame", strconv.FormatBool(*f.Tame))
	}
	return claim
}

// resolve finds the inputs that the arguments and flags name, and how to read them.
func (f inputFlags) resolve(env *environment, args []string) ([]job.Input, read.Options, error) {
	reading, err := f.readOptions()
	if err != nil {
		return nil, reading, err
	}
	return f.resolveAs(env, args, reading, reading)
}

// resolveAs takes from a folder the files that hold a claim when they are read as found says.
func (f inputFlags) resolveAs(env *environment, args []string, reading, found read.Options) ([]job.Input, read.Options, error) {
	inputs, skipped, err := job.Resolve(args, env.Stdin, found)
	if err == nil {
		inputs, reading, err = f.claim().Join(inputs, reading)
	}
	if err != nil {
		return nil, reading, exitError{exitUsage, err}
	}
	for _, name := range skipped {
		env.Note("skipped %s", name)
	}
	return inputs, reading, nil
}
