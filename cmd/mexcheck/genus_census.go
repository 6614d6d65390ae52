package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/sums"
)

// essayGames are those of the census in the essay "The genus of a sum".
const essayGames = "nim 0.77 0.137 0.6 0.36 0.127 0.07 0.007 0.31"

type genusCensusCommand struct {
	Games   []string `arg:"" optional:"" name:"game" help:"Games such as 0.77, nim or 'subtraction(2,5)', or patterns such as '0.??'."`
	Heaps   int64    `range:"positive" default:"9" help:"Add the heaps from 1 to this one."`
	Summary bool     `help:"Print only the counts, without the files and their witnesses."`
	Jobs    int      `short:"j" range:"jobs" placeholder:"N" help:"Games to solve at once, each within --max-positions (default: one a core)."`
	genusFlags
	bracketsFlag
}

func (*genusCensusCommand) Help() string {
	return `Both heaps of a pair are of one game. The default games are those of the essay "The genus of a sum": ` + essayGames + `.

    mexcheck genus census --heaps 20 --summary
    mexcheck genus census 0.127 --heaps 13`
}

func (c *genusCensusCommand) Run(env *environment) error {
	switch {
	case c.Summary && c.JSON:
		return usageError("--summary shortens the text only; leave it out with --json")
	case len(c.Games) == 0:
		c.Games = strings.Fields(essayGames)
	}
	games, err := censusGames(c.Games, c.Brackets)
	if err != nil {
		return exitError{exitUsage, err}
	}
	c.notePatterns(env, c.Games)
	taken, err := sums.TakeCensus(env.ctx, games, uint64(c.Heaps), c.MaxPositions, jobCount(c.Jobs))
	if err != nil {
		return genusFailure(err)
	}
	if c.Summary {
		return printAs(env, false, taken.WriteSummary, taken)
	}
	return printAs(env, c.JSON, taken.WriteText, taken)
}

func censusGames(args []string, brackets certificate.Brackets) (games []engine.Code, err error) {
	for i, text := range args {
		if _, err := strconv.Atoi(text); err == nil && i > 0 { // though 4 is a code, it may be meant as in "table 0.77 4"
			return nil, fmt.Errorf("%.40s is ambiguous: write --heaps %.40s for the last heap, or a game's code with its point", text, text)
		}
		pattern, err := brackets.Parse(strings.TrimSpace(text))
		if err != nil {
			return nil, err
		}
		games = slices.AppendSeq(games, pattern.Games())
	}
	return games, nil
}
