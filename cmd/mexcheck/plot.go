package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/outfile"
	"github.com/mexcheck/mexcheck/internal/plot"
	"github.com/mexcheck/mexcheck/internal/progress"
	"github.com/mexcheck/mexcheck/internal/view"
)

const (
	maxPlotHeap            = 10_000_000
	maxHexadecimalPlotHeap = 100_000

	// Past this heap, a hexadecimal game's values come from what its first heaps prove, if they prove anything.
	solvedPlotHeap = 8192
)

type plotCommand struct {
	Game    string        `arg:"" predictor:"game" help:"A game, such as 0.77, nim or 'subtraction(2,5,7)'."`
	Last    int64         `arg:"" name:"n" help:"The last heap: at most 10,000,000, or 100,000 for a hexadecimal game that cannot be solved."`
	Output  string        `short:"o" required:"" placeholder:"FILE.svg" help:"Where to write the picture; - is standard output."`
	From    int64         `placeholder:"N" help:"The first heap to draw (default: 0)."`
	Rows    string        `placeholder:"LENGTH" help:"Draw a cell for each heap, in rows of this length, or of the best length with auto: at most 100,000 heaps."`
	For     string        `placeholder:"MEMBER" help:"Draw one member of a family, such as c=103 or 'a=2, k=9', in rows. The set and the claim may then be formulas."`
	Timeout time.Duration `range:"positive" default:"${timeout}" help:"Time for computing the values."`
	sequenceFlags
	forceFlag
	claimFlags
}

// plotFields are those of a claim that a picture can mark.
var plotFields = []certificate.Field{
	certificate.EField, certificate.PField, certificate.SaltusField, certificate.ResiduesField, certificate.FormulaField,
	certificate.LosingField, certificate.ThroughField, certificate.WordField,
}

func (*plotCommand) Help() string {
	return `A picture proves nothing; verify does.

    mexcheck plot 0.77 150 -e 70 -p 12 -o kayles.svg
    mexcheck plot 0.07 150 -e 35 --losing 'n%34 in (5, 9, 21, 25, 29)' -o losing.svg
    mexcheck plot 'subtraction(4,5,10,c)' 1400 --for c=103 -o rows.svg

Exit status: 0 even if the picture shows a counterexample; 2 for wrong usage; 3 if a limit is reached.`
}

func (c *plotCommand) Run(env *environment) error {
	game, member, err := c.game()
	isAuto := strings.EqualFold(c.Rows, "auto") || c.Rows == "" && c.For != ""
	rowLength, notNumber := strconv.Atoi(c.Rows)
	switch extension := strings.ToLower(filepath.Ext(c.Output)); {
	case err != nil:
		return exitError{exitUsage, err}
	case c.From < 0 || c.From > c.Last:
		return usageError("there is no heap from %d to %d", c.From, c.Last)
	case c.Last > maxPlotHeap:
		return usageError("the last heap of a plot is at most %s", view.Count(maxPlotHeap))
	case c.Rows != "" && !isAuto && (notNumber != nil || rowLength < 1):
		return usageError("--rows is auto or a positive number of heaps, not %q", c.Rows)
	case (isAuto || rowLength > 0) && c.Last-c.From > plot.MaxInRows:
		return usageError("rows show at most %s heaps past the first; lower the last heap, or raise --from", view.Count(plot.MaxInRows))
	case extension != "" && extension != ".svg":
		return usageError("a plot is SVG, so its file's name should end in .svg, not %s", extension)
	}
	files := env.Files(c.Force)
	picture := env.Stdout
	if c.Output != "-" {
		picture = files.Add(c.Output, plotKind)
	}
	if err := files.Claim(); err != nil {
		return err
	}
	defer files.Close()
	sequence, err := c.sequenceOf(game)
	if err != nil {
		return err
	}
	claim, err := c.claim(sequence, member)
	if err != nil {
		return exitError{exitUsage, err}
	} else if claimed, ok := certificate.SequenceOf(claim); ok {
		sequence.Measure = claimed.Measure // since losing heaps are outcomes
	}

	values, err := c.values(env, sequence)
	if err != nil {
		return err
	}
	figure := plot.OfClaim(view.ClaimOf(cmp.Or[certificate.Claim](claim, certificate.Mention{Sequence: sequence})), values)
	if figure.Sequence, figure.From, figure.RowLength = sequence, int(c.From), rowLength; isAuto {
		figure.RowLength = proof.RowLength(game, values[c.From:])
	}
	if figure.Counterexamples != nil {
		env.Note("the claim is false at heap %s", figure.Counterexamples[0].Heap)
	} else if claim != nil {
		env.Note("no heap up to %d breaks the claim; only verify can prove it", c.Last)
	}
	if _, err := io.WriteString(picture, figure.SVG()); err != nil {
		return err
	}
	return outfile.Commit(files.Files...)
}

// game is the one to draw. With --for, it is that of the family's only member.
func (c *plotCommand) game() (_ engine.Code, member []int64, _ error) {
	if c.For == "" {
		game, err := engine.ParseCode(c.Game)
		return game, nil, err
	}
	family, err := certificate.NewFamily(c.Game, c.For, "", engine.Sequence{})
	if err != nil {
		return engine.Code{}, nil, err
	}
	if count, _ := family.Loops().Count(int64(family.Loops().Depth())); count == 1 && !family.Loops().IsEndless() {
		for member := range family.Loops().Members() { // which has been counted without a fault
			game, err := family.Game().Code(member)
			if err != nil {
				err = family.MemberError(member, err)
			}
			return game, member, err
		}
	}
	return engine.Code{}, nil, errors.New("a plot shows one member, so --for must give each parameter one value, as in c=103")
}

func (c *plotCommand) values(env *environment, s engine.Sequence) ([]uint64, error) {
	if !s.Game.IsOctal() && !s.IsMisere() && c.Last > solvedPlotHeap {
		table, err := proof.NewVerifier(proof.Options{MaxHeaps: solvedPlotHeap, Timeout: c.Timeout}).Tabulate(env.ctx, s, c.Last)
		if err == nil && table.Proved != nil {
			noteProof(env, table.Proved)
			values := make([]uint64, c.Last+1)
			for n := range values {
				values[n] = table.Value(int64(n)).Uint64()
			}
			return values, nil
		} else if _, isLimit := errors.AsType[proof.LimitError](err); err != nil && !isLimit {
			return nil, err
		}
		if c.Last > maxHexadecimalPlotHeap {
			return nil, usageError("the last heap of a plot is at most %s for a hexadecimal game that %s heaps do not solve",
				view.Count(maxHexadecimalPlotHeap), view.Count(solvedPlotHeap))
		}
	}
	display := progress.Start(env.Stderr)
	defer display.Close()
	return proof.NewVerifier(proof.Options{Timeout: c.Timeout, Progress: display.Heaps}).Values(env.ctx, s, c.Last)
}

var plotKind = outfile.Kind{Name: "plot", Wrote: outfile.Matching(`^<svg [^>]* role="img" font-family="sans-serif" font-size="12" fill="#1f2937">\r?\n<title>`)}

// claim reads the flags as verify would. It is nil if none is given.
func (c *plotCommand) claim(s engine.Sequence, member []int64) (claim certificate.Claim, err error) {
	flags := c.claimFlags.claim()
	if flags == nil {
		return nil, nil
	}
	flags[certificate.GameField.String()] = []string{s.Game.String()}
	if member != nil {
		flags[certificate.ForField.String()] = []string{c.For}
	}
	options := read.Options{WithPass: &c.WithPass, Measure: s.Measure}
	_, readErr := read.Stream(read.FlagsInput, bytes.NewReader(flags.Line(options)), options, func(record read.Record) bool {
		if claim = record.Certificate.Claim; record.Err != nil {
			invalid := proof.InvalidResult(record.Err)
			invalid.Input, invalid.Line = record.Input, record.Line
			err = errors.New(view.Of(invalid).InTerminal())
		}
		return true
	})
	if family, isFamily := claim.(certificate.Family); isFamily && err == nil {
		claim, err = family.Member(member)
	}
	return claim, errors.Join(err, readErr)
}
