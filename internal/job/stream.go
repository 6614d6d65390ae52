package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/certificate/report"
)

// Coverage is what a run read, in all shards.
type Coverage struct {
	Inputs   []report.Input // those that could be read
	Titled   []string       // the inputs with lines of text above their header
	Records  int64
	Claims   int64
	Families []int64 // the numbers of the records whose members the shards divide
}

type numberedRecord struct {
	number int64
	read.Record
}

// stream judges the records in parallel, and calls emit on each result in input
// order, never from two goroutines at once. After an error, results are missing.
func (r Request) stream(ctx context.Context, emit func(proof.Result) error) (_ Coverage, stranded []proof.Result, _ error) {
	outer, judge := ctx, r.judge()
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
	for range max(r.Limits.Workers, 1) {
		workers.Go(func() error {
			for results.waitForRoom() {
				select {
				case <-ctx.Done():
				case record, more := <-records:
					if !more {
						return ctx.Err() // the reader also stops when it is interrupted
					}
					result, err := r.resultOf(ctx, judge, record.Record)
					if err == nil {
						r.tell(result)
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
		if outer.Err() != nil {
			stranded = results.stranded()
		}
		return Coverage{}, stranded, err
	}
	return <-coverage, nil, nil
}

// Count is the number of results that the job will have. It is false past the limit, or if some input can be read only once.
func (r Request) Count(ctx context.Context, limit int64) (count int64, ok bool) {
	ok = !slices.ContainsFunc(r.Inputs, func(input Input) bool { return !input.CanRerun })
	if ok {
		r.readAll(func(read.Record) bool {
			count++
			ok = count <= limit && ctx.Err() == nil
			return ok
		})
	}
	return count, ok
}

// Preview yields, unjudged, the certificates of the chosen inputs. It holds those inputs, so that the job can still read them.
func (r *Request) Preview(chosen func(Input) bool) iter.Seq[read.Record] {
	part := *r
	part.Inputs = nil
	for i, input := range r.Inputs {
		if chosen(input) {
			r.Inputs[i].Hold()
			part.Inputs = append(part.Inputs, r.Inputs[i])
		}
	}
	return func(yield func(read.Record) bool) {
		part.readAll(func(record read.Record) bool { return record.Err != nil || yield(record) })
	}
}

// readAll yields the shard's records, and counts all.
func (r Request) readAll(yield func(read.Record) bool) Coverage {
	var c Coverage
	var input Input
	shard := r.recordShard()
	take := func(record read.Record) bool {
		if record.Err == nil && (!certificate.ClaimsNothing(record.Certificate.Claim) || input.listsGames) {
			c.Claims++
		}
		if c.Records++; shard.Count > 0 && proof.IsShared(record.Certificate.Claim) {
			c.Families = append(c.Families, c.Records-1)
			return yield(record)
		}
		return shard.Count > 0 && (c.Records-1)%shard.Count != shard.Index-1 || yield(record)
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

func (r Request) readOne(input Input, yield func(read.Record) bool) (read.Summary, error) {
	if input.recalled != nil {
		return input.recalled.stream(yield)
	}
	text, err := input.Open()
	if err != nil {
		return read.Summary{}, err
	}
	defer text.Close()
	if input.listsGames {
		return r.streamGames(input.Name, text, yield)
	}
	return read.Stream(input.Name, text, *cmp.Or(input.reading, &r.Reading), yield)
}

func (r Request) resultOf(ctx context.Context, judge Judge, record read.Record) (result proof.Result, err error) {
	if record.Err != nil {
		result = proof.InvalidResult(record.Err)
	} else {
		result, err = judge(ctx, record.Certificate)
	}
	return r.placed(result, record), err
}

func (r Request) tell(result proof.Result) {
	if r.Judged != nil {
		r.Judged(result.Status)
	}
}

// placed says in a result where its record is.
func (r Request) placed(result proof.Result, record read.Record) proof.Result {
	if _, isFamily := record.Certificate.Claim.(certificate.Family); isFamily && result.Status == proof.Invalid {
		result.Message = fmt.Sprintf("%s:%d: %s", record.Input, record.Line, result.Message)
	}
	if result.Status == proof.Invalid && record.Err != nil {
		result.Record = record.Text
	} else if result.Status == proof.Invalid {
		result.Record = record.Certificate.Fingerprint()
	}
	if r.Judge == nil && r.Baseline == nil {
		result.Proof = nil // before it waits for its turn
	}
	result.ID, result.Source = record.Certificate.ID, record.Certificate.Source
	result.Input, result.Line, result.UnknownColumns = record.Input, record.Line, record.UnknownColumns
	return result
}
