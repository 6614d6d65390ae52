package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/go-json-experiment/json"

	"github.com/mexcheck/mexcheck/engine/genus"
	"github.com/mexcheck/mexcheck/internal/census"
)

type genusCommand struct {
	Table  genusTableCommand  `cmd:"" help:"Print the genus of each heap of a game, and mark the wild ones."`
	Sum    genusSumCommand    `cmd:"" help:"Print the genus of a sum of heaps, who wins it, and how."`
	Census genusCensusCommand `cmd:"" help:"Add every two heaps of some games, to see whether their genera determine the sum's."`
}

func (*genusCommand) Help() string { return genusLegend }

// genusFlags are those of every genus command.
type genusFlags struct {
	JSON         bool `help:"Print JSON."`
	MaxPositions int  `default:"${maxPositions}" help:"The most positions that a genus may need."`
}

func (f genusFlags) Validate() error { return checkMaxPositions(f.MaxPositions) }

// printGenus prints the values as JSON, one a line, or else the text, with its
// tabs set as columns. The buffer keeps a failed write's error for the end.
func printGenus[T any](env *environment, asJSON bool, text func(io.Writer), values ...T) error {
	out := bufio.NewWriter(env.stdout)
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
	case errors.Is(err, census.ErrTooMany), errors.Is(err, genus.ErrHeap):
		return exitError{exitUndecided, fmt.Errorf("undecided: %w", err)}
	case errors.Is(err, genus.ErrLimit):
		return exitError{exitUndecided, fmt.Errorf("undecided: %w; raise --max-positions", err)}
	}
	return err
}
