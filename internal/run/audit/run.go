package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/certificate/report"
)

// Run is one pass over some inputs.
type Run struct {
	Inputs []Input
	Read   read.Options
	Verify Judge
	Jobs   int
	Shard  Shard

	// Stranded, if set, is given in order the results that were waiting behind an unfinished one at an interrupt.
	Stranded func(proof.Result) error
}

// Judge gives a record's result.
type Judge = func(context.Context, certificate.Certificate) (proof.Result, error)

// Shard takes every Count-th record, starting with the Index-th. The zero Shard takes all.
type Shard struct{ Index, Count int64 }

func (s Shard) takes(record int64) bool { return s.Count == 0 || record%s.Count == s.Index-1 }

// Coverage is what a run read, in all shards.
type Coverage struct {
	Inputs  []report.Input // those that could be read
	Titled  []string       // the inputs with lines of text above their header
	Records int64
	Claims  int64
}

// ExitStatus is that of a run which read this much and had these results. It is 0 exactly when the run passes.
func (c Coverage) ExitStatus(tally proof.Tally, allowUnclaimed bool) int {
	return report.ExitStatus(tally, c.Claims, allowUnclaimed, c.Inputs)
}

type numberedRecord struct {
	number int64
	read.Record
}

// Do judges the records in parallel, and calls emit on each result in input
// order, never from two goroutines at once. After an error, results are missing.
func (r Run) Do(ctx context.Context, emit func(proof.Result) error) (Coverage, error) {
	outer := ctx
	workers, ctx := errgroup.WithContext(outer)
	records := make(chan numberedRecord, 32)
	coverage := make(chan Coverage, 1)
	// The reader is outside the group, since nothing can interrupt it while it waits on a pipe.
	go func() {
		defer close(records)
		var number int64
		coverage <- r.readAll(func(record read.Record) bool {
			select {
			case records <- numberedRecord{number, record}:
				number++
				return true
			case <-ctx.Done():
				return false
			}
		})
	}()

	results := newOrderedBuffer(ctx, emit)
	for range r.Jobs {
		workers.Go(func() error {
			for results.waitForRoom() {
				select {
				case <-ctx.Done():
				case record, more := <-records:
					if !more {
						return ctx.Err() // the reader also stops when it is interrupted
					}
					result, err := r.judge(ctx, record.Record)
					if err == nil {
						err = results.put(record.number, result)
					}
					if err != nil {
						return err
					}
				}
			}
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		if outer.Err() != nil && r.Stranded != nil {
			err = errors.Join(err, results.drain(r.Stranded))
		}
		return Coverage{}, err
	}
	return <-coverage, nil
}

// Count is the number of results that Do will emit. It is false if some input can be read only once.
func (r Run) Count(ctx context.Context) (count int64, ok bool) {
	for _, input := range r.Inputs {
		if !input.CanRerun {
			return 0, false
		}
	}
	r.readAll(func(read.Record) bool { count++; return ctx.Err() == nil })
	return count, ctx.Err() == nil
}

// readAll yields the shard's records, and counts all.
func (r Run) readAll(yield func(read.Record) bool) Coverage {
	var c Coverage
	var input Input
	take := func(record read.Record) bool {
		if _, unclaimed := record.Certificate.Claim.(certificate.Unclaimed); record.Err == nil && (!unclaimed || input.listsGames) {
			c.Claims++
		}
		c.Records++
		return !r.Shard.takes(c.Records-1) || yield(record)
	}
	for _, input = range r.Inputs {
		summary, err := r.readOne(input, take)
		if err == nil {
			c.Inputs = append(c.Inputs, report.Input{Name: input.Name, SHA256: summary.SHA256, UncheckedColumns: summary.UncheckedColumns, UnknownColumns: summary.UnknownColumns})
			if summary.TitleLines > 0 {
				c.Titled = append(c.Titled, input.Name)
			}
		} else if errors.Is(err, read.ErrStopped) || !take(read.Record{Input: input.Name, Err: fmt.Errorf("%s: %w", input.Name, withoutPath(err))}) {
			break
		}
	}
	return c
}

func (r Run) readOne(input Input, yield func(read.Record) bool) (read.Summary, error) {
	text, err := input.Open()
	if err != nil {
		return read.Summary{}, err
	}
	defer text.Close()
	if input.listsGames {
		return streamGames(input.Name, text, r.Read, yield)
	}
	return read.Stream(input.Name, text, *cmp.Or(input.reading, &r.Read), yield)
}

func (r Run) judge(ctx context.Context, record read.Record) (result proof.Result, err error) {
	if record.Err != nil {
		result = proof.InvalidResult(record.Err)
		result.ID, result.Source = record.Certificate.ID, record.Certificate.Source
	} else if result, err = r.Verify(ctx, record.Certificate); err != nil {
		return result, err
	}
	result.Input, result.Line, result.UnknownColumns = record.Input, record.Line, record.UnknownColumns
	return result, nil
}
