package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/go-json-experiment/json"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
	"github.com/mexcheck/mexcheck/internal/sums"
	"github.com/mexcheck/mexcheck/internal/view"
)

type genusCommand struct {
	Table  genusTableCommand  `cmd:"" help:"Print the genus of each heap of a game, and mark the wild ones."`
	Sum    genusSumCommand    `cmd:"" help:"Print the genus of a sum of heaps, who wins it, and how."`
	Census genusCensusCommand `cmd:"" help:"Add every two heaps of some games, to see whether their genera determine the sum's."`
}

func (*genusCommand) Help() string { return sums.GenusLegend }

// genusFlags are those of every genus command.
type genusFlags struct {
	JSON         bool `help:"Print JSON."`
	MaxPositions int  `range:"positions" default:"${maxPositions}" help:"The most positions that a genus may need."`
}

type genusTableCommand struct {
	Game string `arg:"" predictor:"game" help:"A game, such as 0.77, nim or 'subtraction(2,5)'."`
	Last int64  `arg:"" name:"n" help:"The last heap."`
	genusFlags
}

func (*genusTableCommand) Help() string {
	return `With --json each heap from 0 to N is a line, and each line is a certificate for verify.

    mexcheck genus table 0.77 20`
}

func (c *genusTableCommand) Run(env *environment) error {
	game, err := engine.ParseCode(strings.TrimSpace(c.Game))
	if err != nil {
		return exitError{exitUsage, err}
	}
	if c.Last < 0 {
		return usageError("there is no heap %d", c.Last)
	}
	rows, err := sums.Table(env.ctx, genus.NewSolver(c.MaxPositions), game, uint64(c.Last))
	if err != nil {
		return genusFailure(err)
	}
	return printAs(env, c.JSON, func(w io.Writer) { sums.WriteTable(w, game, rows) }, rows...)
}

type genusSumCommand struct {
	Position []string `arg:"" help:"Heaps as GAME:HEAP, with + between them. The games may differ."`
	genusFlags
}

func (*genusSumCommand) Help() string {
	return `The genus comes from the moves of the whole sum, not from the genera of its heaps.

    mexcheck genus sum 0.77:5 + 0.137:9 + nim:2
    mexcheck genus sum 'subtraction(2,5):10 + kayles:7'`
}

func (c *genusSumCommand) Run(env *environment) error {
	position, err := genus.ParsePosition(strings.Join(c.Position, " "))
	if err != nil {
		return exitError{exitUsage, err}
	}
	sum, err := sums.PlayByGenus(env.ctx, genus.NewSolver(c.MaxPositions), position)
	if err != nil {
		return genusFailure(err)
	}
	return printAs(env, c.JSON, withSetsAsTyped(position, c.Position, sum.WriteText), sum)
}

// withSetsAsTyped keeps a set that was typed as one from being printed as its code, as one with a short code would be.
func withSetsAsTyped(position genus.Position, typed []string, write func(io.Writer)) func(io.Writer) {
	var spellings []string
	for _, heap := range position.Heaps() {
		code := heap.Game.String()
		if len(heap.Game.Members()) > 0 && !strings.Contains(strings.Join(typed, " "), code[1:]+":") {
			set, _, _ := strings.Cut(view.PositionName(genus.Sum(heap)), ":")
			spellings = append(spellings, code+":", set+":")
		}
	}
	return func(w io.Writer) {
		var text strings.Builder
		write(&text)
		strings.NewReplacer(spellings...).WriteString(w, text.String()) // printAs learns of a failure from its buffer
	}
}

// printAs prints the values as JSON, one a line, or else the text, with its
// tabs set as columns. The buffer keeps a failed write's error for the end.
func printAs[T any](env *environment, asJSON bool, text func(io.Writer), values ...T) error {
	out := bufio.NewWriter(env.Stdout)
	if !asJSON {
		columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		text(columns)
		if err := columns.Flush(); err != nil {
			return err
		}
		return out.Flush()
	}
	for _, value := range values {
		if err := json.MarshalWrite(out, value); err != nil {
			return err
		}
		fmt.Fprintln(out)
	}
	return out.Flush()
}

// genusFailure gives a limit its exit status.
func genusFailure(err error) error {
	switch {
	case errors.Is(err, sums.ErrTooMany), errors.Is(err, genus.ErrHeap):
		return exitError{exitUndecided, fmt.Errorf("undecided: %w", err)}
	case errors.Is(err, genus.ErrLimit):
		return exitError{exitUndecided, fmt.Errorf("undecided: %w; raise --max-positions", err)}
	}
	return err
}
