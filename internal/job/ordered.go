package job

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

const (
	// While one slow claim holds up the output, the other workers may run this far ahead.
	stalledBytes = 128 << 20
	// While output flows, running ahead gains nothing, and would only make memory grow with the input.
	flowingBytes = 256 << 10
)

// orderedBuffer emits numbered results in order. The worker that supplies the
// next result emits it, with all that were waiting behind it.
type orderedBuffer struct {
	ctx  context.Context
	emit func(proof.Result) error

	mutex    sync.Mutex
	hasRoom  sync.Cond
	waiting  map[int64]proof.Result
	bytes    int
	next     int64
	emitting bool
}

func newOrderedBuffer(ctx context.Context, emit func(proof.Result) error) *orderedBuffer {
	b := &orderedBuffer{ctx: ctx, emit: emit, waiting: map[int64]proof.Result{}}
	b.hasRoom.L = &b.mutex
	context.AfterFunc(ctx, func() {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		b.hasRoom.Broadcast()
	})
	return b
}

// waitForRoom returns when a worker may take another record, or false when the run is over.
// It cannot wait for ever: whoever holds the next record is past it.
func (b *orderedBuffer) waitForRoom() bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for b.ctx.Err() == nil && (b.bytes > stalledBytes || b.emitting && b.bytes > flowingBytes) {
		b.hasRoom.Wait()
	}
	return b.ctx.Err() == nil
}

func (b *orderedBuffer) put(number int64, result proof.Result) error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.waiting[number] = result
	b.bytes += weight(result)
	if b.emitting {
		return nil
	}
	defer b.hasRoom.Broadcast()
	for b.ctx.Err() == nil {
		result, ready := b.waiting[b.next]
		if b.emitting = ready; !ready {
			return nil
		}
		delete(b.waiting, b.next)
		b.next++
		if b.bytes -= weight(result); b.bytes < flowingBytes/2 {
			b.hasRoom.Broadcast()
		}
		b.mutex.Unlock()
		err := b.emit(result)
		b.mutex.Lock()
		if err != nil {
			return err // still emitting, so that nothing more is
		}
	}
	return b.ctx.Err()
}

// stranded is what was never emitted, once the workers have stopped.
func (b *orderedBuffer) stranded() (results []proof.Result) {
	for _, number := range slices.Sorted(maps.Keys(b.waiting)) {
		results = append(results, b.waiting[number])
	}
	return results
}

// weight is roughly the memory that a result holds.
func weight(r proof.Result) int {
	bytes := 600 + 200*len(r.Checks) + len(r.Message) + len(r.Record) + len(r.ID) + len(r.Source)
	for _, c := range []*certificate.Certificate{r.Certificate, r.Lifted, r.Repaired} {
		if c == nil {
			continue
		}
		switch claim := c.Claim.(type) {
		case certificate.Regularity:
			bytes += 8 * (len(claim.Values) + len(claim.Relation.Residues))
		case certificate.Formula:
			bytes += 8*len(claim.Values) + len(claim.Expression.String())
		}
	}
	return bytes
}
