package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast"
	"github.com/mexcheck/mexcheck/internal/show/progress"
)

type valuesCommand struct {
	Game      string       `arg:"" help:"An octal or hexadecimal code, such as 0.77."`
	Last      int64        `arg:"" name:"n" help:"The last heap."`
	WithPass  bool         `help:"Print the values of the heap that carries the pass."`
	From      int64        `placeholder:"N" help:"The first heap to print (default: 0)."`
	Engine    proof.Engine `enum:"auto,reference,fast" default:"auto" help:"What computes the values: ${enum}."`
	MaxMemory byteSize     `default:"${maxMemory}" help:"Memory for the values that must be kept."`
}

func (c *valuesCommand) Run(env *environment) error {
	code, err := engine.ParseCode(c.Game)
	switch {
	case err != nil:
		return exitError{exitUsage, err}
	case c.From < 0 || c.From > c.Last:
		return usageError("there is no heap from %d to %d", c.From, c.Last)
	case c.MaxMemory <= 0:
		return usageError("--max-memory must be more than 0")
	}
	out := &bFile{w: env.stdout}
	if !progress.IsTerminal(env.stdout) {
		out.display = progress.Start(env.stderr)
		defer out.display.Close()
	}
	out.progress = proof.Progress{Subject: certificate.Regularity{Game: code, WithPass: c.WithPass}.Subject(), Last: c.Last}

	options := fast.Options{MaxBytes: int64(c.MaxMemory)}
	switch _, bytes := fast.Estimate(code, c.WithPass, c.Last); {
	case c.Engine != proof.ReferenceEngine && code.IsOctal() && !c.WithPass:
		err = c.stream(env, fast.NewStream(code, options), out)
	case bytes > min(options.MaxBytes, math.MaxInt):
		err = fmt.Errorf("%w: at least %d bytes", fast.ErrMemory, bytes)
	case c.Engine == proof.ReferenceEngine:
		err = c.list(env, code, engine.NewReference(code), out)
	default:
		err = c.list(env, code, fast.New(code, options), out)
	}
	if errors.Is(err, fast.ErrMemory) {
		return exitError{exitUndecided, fmt.Errorf("%w; raise --max-memory", err)}
	}
	return err
}

func (c *valuesCommand) stream(env *environment, stream *fast.Stream, out *bFile) error {
	for {
		b, err := stream.Next(env.ctx)
		if err != nil {
			return err
		}
		b = b.Through(c.Last)
		out.show(b.Last(), b.Fraction(c.Last))
		value := func(n int64) uint64 { return b.At(int(n - b.First)) }
		if err := out.print(max(c.From, b.First), b.Last(), value); err != nil || b.Last() == c.Last {
			return err
		}
	}
}

// list asks for the values in steps, so that the first lines come early.
func (c *valuesCommand) list(env *environment, code engine.Code, values engine.Engine, out *bFile) error {
	whole, _ := fast.Estimate(code, c.WithPass, c.Last)
	for next := int64(0); next <= c.Last; {
		last := min(c.Last, next+next/16+256)
		v, err := values.Values(env.ctx, c.WithPass, int(last))
		if err != nil {
			return err
		}
		done, _ := fast.Estimate(code, c.WithPass, last)
		out.show(last, done/whole)
		if err := out.print(max(c.From, next), last, func(n int64) uint64 { return v[n] }); err != nil {
			return err
		}
		next = last + 1
	}
	return nil
}

// bFile prints lines of a heap and its value.
type bFile struct {
	w        io.Writer
	buffer   [1 << 16]byte
	display  *progress.Display
	progress proof.Progress
}

func (f *bFile) show(heap int64, fraction float64) {
	f.progress.Heap, f.progress.Fraction = heap, fraction
	f.display.Heaps(f.progress)
}

// print writes the lines for heaps first to last. Formatting each number anew
// would take several times as long as computing its value.
func (f *bFile) print(first, last int64, value func(int64) uint64) error {
	const longestLine = 48
	var tens [24]byte // n without its last digit
	width, used := 0, 0
	for n := first; n <= last; {
		if n >= 10 {
			width = len(strconv.AppendInt(tens[:0], n/10, 10))
		}
		for digit := byte(n % 10); digit < 10 && n <= last; digit, n = digit+1, n+1 {
			line := f.buffer[used : used+longestLine]
			*(*[24]byte)(line) = tens
			line[width], line[width+1] = '0'+digit, ' '
			end := width + 2
			if v := value(n); v < 100 {
				line[end] = '0' + byte(v/10)
				end += int(v+118) >> 7 // the tens digit stays only if v ≥ 10
				line[end] = '0' + byte(v%10)
				end++
			} else {
				end = len(strconv.AppendUint(line[:end], v, 10))
			}
			line[end] = '\n'
			used += end + 1
		}
		if n > last || used > len(f.buffer)-10*longestLine {
			if _, err := f.w.Write(f.buffer[:used]); err != nil {
				return err
			}
			used = 0
		}
	}
	return nil
}
