package page

import (
	"context"
	"errors"
	"time"

	"github.com/mexcheck/mexcheck/certificate/proof"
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
	values  *proof.Verifier
}

// NewPlotter returns a plotter with a page's budget, which draws no heap past maxHeap.
func NewPlotter(maxHeap int64) *Plotter {
	return &Plotter{maxHeap: maxHeap, TimeLeft: timeForAll, BytesLeft: bytesForAll, values: proof.NewVerifier(proof.Options{Timeout: timeForOne, MaxMemory: bytesForValues})}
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
		values, err := p.values.Values(ctx, sequence, lastHeap(r, min(limit, p.maxHeap)))
		if err == nil {
			figure := figureOf(r, sequence, values)
			d.Plot, d.NarrowPlot = figure.SVG(), figure.NarrowSVG()
			return nil
		}
		if _, isLimit := errors.AsType[proof.LimitError](err); !isLimit {
			return err
		}
	}
	p.Skipped++
	d.Caption = "There is no plot, as the time or space for plots ran out. mexcheck plot draws one."
	return nil
}
