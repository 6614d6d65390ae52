package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// usualFlags are all that --help lists for a command with many, in this order. --help-all lists the rest.
var usualFlags = map[string]string{
	"solve":        "with-pass outcomes misere for output csv latex json budget max-heaps",
	"verify":       "game last-exception period saltus formula values word with-pass no-with-pass outcomes json html report timeout",
	"report check": "pubkey signature-only replay baseline",
	"export coq":   "output game last-exception period with-pass no-with-pass refutations max-coq-time",
	"plot":         "output from rows for with-pass outcomes last-exception period saltus formula",
	"sum":          "misere json timeout",
}

var helpOptions = kong.HelpOptions{Compact: true, ValueFormatter: kong.DefaultHelpValueFormatter}

// printHelp gives such a command's examples, which come first in its Help, and its usual flags.
func printHelp(options kong.HelpOptions, ctx *kong.Context) error {
	command := ctx.Selected()
	if command == nil || usualFlags[command.Path()] == "" {
		return kong.DefaultHelpPrinter(options, ctx)
	}
	all, usual := command.Flags, strings.Fields(usualFlags[command.Path()])
	command.Flags = nil
	for _, name := range usual {
		flag := all[slices.IndexFunc(all, func(f *kong.Flag) bool { return f.Name == name })]
		flag.Group, command.Flags = nil, append(command.Flags, flag)
	}
	for _, flag := range ctx.Model.Flags {
		flag.Hidden = true
	}
	examples, _, _ := strings.Cut(command.Detail, "\n\n"+restOfHelp)
	command.Detail = examples
	if err := kong.DefaultHelpPrinter(options, ctx); err != nil {
		return err
	}
	_, err := fmt.Fprintf(ctx.Stdout, "\nRun `%s --help-all` for its %d other flags and its exit status.\n", command.FullPath(), len(all)-len(usual))
	return err
}

// restOfHelp starts the part of such a command's Help that only --help-all shows.
const restOfHelp = "Exit status:"

type helpAllFlag bool

// BeforeReset is the parser's hook, which runs before it asks for required flags.
func (helpAllFlag) BeforeReset(ctx *kong.Context) error {
	if err := kong.DefaultHelpPrinter(helpOptions, ctx); err != nil {
		return err
	}
	ctx.Exit(0)
	return nil
}
