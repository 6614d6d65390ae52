package page

import (
	"context"
	"errors"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast"
	"github.com/mexcheck/mexcheck/internal/show/plot"
)

// The budget for plots. The foot of page.html and docs/pictures.md state it.
const (
	maxOctalHeap       = 20_000
	maxHexadecimalHeap = 4000
	timeForOne         = 2 * time.Second
	timeForAll         = 30 * time.Second
	bytesForAll        = 16 << 20 // of gzipped details
	bytesForValues     = 64 << 20

	fewestHeaps  = 40
	openingHeaps = 120 // when no claim within reach says how many to draw
)

// plotter draws results' sequences until its budget is spent.
type plotter struct {
	maxHeap   int64
	timeLeft  time.Duration
	bytesLeft int
	skipped   int64 // results that the budget left without a plot

	engines map[engine.Code]*fast.Engine
	held    int64 // by the engines
}

func newPlotter(maxHeap int64) *plotter {
	return &plotter{maxHeap: maxHeap, timeLeft: timeForAll, bytesLeft: bytesForAll, engines: map[engine.Code]*fast.Engine{}}
}

// draw returns a result's plot, or else why it has none. Both are empty if the result is about no sequence.
func (p *plotter) draw(ctx context.Context, r proof.Result) (svg, caption string, err error) {
	figure, ok := figureOf(r)
	if !ok {
		return "", "", nil
	}
	if p.timeLeft > 0 && p.bytesLeft > 0 {
		start := time.Now()
		defer func() { p.timeLeft -= time.Since(start) }()
		figure.Values, err = p.values(ctx, figure)
		if err == nil {
			return figure.SVG(), "", nil
		}
		if ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, fast.ErrMemory) {
			return "", "", err
		}
	}
	p.skipped++
	return "", "There is no plot, as the time or space for plots ran out. mexcheck plot draws one.", nil
}

func figureOf(r proof.Result) (plot.Figure, bool) {
	if r.Certificate != nil {
		switch claim := r.Certificate.Claim.(type) {
		case certificate.Regularity:
			return plot.Figure{Game: claim.Game, WithPass: claim.WithPass, Claim: &claim.Relation, Counterexample: r.Counterexample}, true
		case certificate.Unclaimed:
			if claim.WithPass != nil {
				return plot.Figure{Game: claim.Game, WithPass: *claim.WithPass}, true
			}
		}
	}
	return plot.Figure{}, false
}

func (p *plotter) values(ctx context.Context, f plot.Figure) ([]uint64, error) {
	if p.held > bytesForValues {
		clear(p.engines)
		p.held = 0
	}
	values := p.engines[f.Game]
	if values == nil {
		values = fast.New(f.Game, fast.Options{MaxBytes: bytesForValues})
		p.engines[f.Game] = values
	}
	before := values.Bytes()
	defer func() { p.held += values.Bytes() - before }()

	limit := int64(maxOctalHeap)
	if !f.Game.IsOctal() {
		limit = maxHexadecimalHeap
	}
	ctx, cancel := context.WithTimeout(ctx, timeForOne)
	defer cancel()
	return values.Values(ctx, f.WithPass, int(lastHeap(f, min(limit, p.maxHeap))))
}

// lastHeap shows four periods and the counterexample, as far as they are within the limit.
func lastHeap(f plot.Figure, limit int64) int64 {
	last := int64(openingHeaps)
	if r := f.Claim; r != nil && r.E < limit {
		last = max(fewestHeaps, r.E+max(4*min(r.P, limit), r.E/2))
	}
	if c := f.Counterexample; c != nil && c.Heap.IsInt64() && c.Heap.Int64() <= limit {
		last = max(last, c.Heap.Int64()*9/8+2)
	}
	return min(last, limit)
}
