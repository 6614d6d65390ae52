package table

import (
	"context"
	"errors"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// The budget for plots. The foot of report.html and docs/outputs.md state it.
const (
	maxOctalHeap       = 20_000
	maxHexadecimalHeap = 4000
	timeForOne         = 2 * time.Second
	timeForAll         = 30 * time.Second
	bytesForAll        = 16 << 20 // of gzipped details
	bytesForValues     = 64 << 20
)

// Plotter draws results' sequences until its budget is spent.
type Plotter struct {
	TimeLeft  time.Duration
	BytesLeft int
	Skipped   int64 // results that the budget left without a plot

	maxHeap int64
	engines map[certificate.Sequence]*fast.Engine // an engine has G as well as H, so no key has WithPass
	held    int64                                 // by the engines
}

// NewPlotter returns a plotter with a page's budget, which draws no heap past maxHeap.
func NewPlotter(maxHeap int64) *Plotter {
	return &Plotter{maxHeap: maxHeap, TimeLeft: timeForAll, BytesLeft: bytesForAll, engines: map[certificate.Sequence]*fast.Engine{}}
}

// draw gives a detail its plots, or else says why it has none, unless the result is about no sequence.
func (p *Plotter) draw(ctx context.Context, r proof.Result, d *Detail) error {
	sequence, ok := sequenceOf(r)
	if !ok {
		return nil
	}
	if p.TimeLeft > 0 && p.BytesLeft > 0 {
		start := time.Now()
		defer func() { p.TimeLeft -= time.Since(start) }()
		limit := int64(maxOctalHeap)
		if !sequence.Game.IsOctal() {
			limit = maxHexadecimalHeap
		}
		values, err := p.values(ctx, sequence, lastHeap(r, min(limit, p.maxHeap)))
		if err == nil {
			figure := figureOf(r, sequence, values)
			d.Plot, d.NarrowPlot = figure.SVG(), figure.NarrowSVG()
			return nil
		}
		if ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, fast.ErrMemory) {
			return err
		}
	}
	p.Skipped++
	d.Caption = "There is no plot, as the time or space for plots ran out. mexcheck plot draws one."
	return nil
}

func (p *Plotter) values(ctx context.Context, s certificate.Sequence, last int64) ([]uint64, error) {
	if p.held > bytesForValues {
		clear(p.engines)
		p.held = 0
	}
	key := certificate.Sequence{Game: s.Game, PassRule: s.PassRule}
	values := p.engines[key]
	if values == nil {
		values = fast.New(s.Game, fast.Options{MaxBytes: bytesForValues, PassRule: s.PassRule})
		p.engines[key] = values
	}
	before := values.Bytes()
	defer func() { p.held += values.Bytes() - before }()

	ctx, cancel := context.WithTimeout(ctx, timeForOne)
	defer cancel()
	return values.Values(byTheClock{ctx}, s.WithPass, int(last))
}

// byTheClock ends at its deadline even in a browser, where no timer fires during a computation.
type byTheClock struct{ context.Context }

func (c byTheClock) Err() error {
	if deadline, _ := c.Deadline(); c.Context.Err() == nil && time.Now().After(deadline) {
		return context.DeadlineExceeded
	}
	return c.Context.Err()
}
