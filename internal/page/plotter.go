package page

import (
	"context"
	"errors"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/plot"
	"github.com/mexcheck/mexcheck/internal/view"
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

// How many heaps a plot shows.
const (
	fewestHeaps    = 40
	openingHeaps   = 120 // when no claim within reach says how many to draw
	unsettledHeaps = 400
	playedOutHeaps = 24  // in misère play, where there may be no quotient
	formulaHeaps   = 300 // enough to show exceptions that double
	fewestRows     = 8   // of a family's member, each as long as its largest move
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
func (p *Plotter) draw(ctx context.Context, c view.Card, d *Detail) error {
	var member string // that is drawn for a family
	if c.Certificate != nil {
		if family, isFamily := c.Certificate.Claim.(certificate.Family); isFamily {
			c, member = memberCard(family, c.Result, min(maxOctalHeap, p.maxHeap))
		}
	}
	sequence := c.Claim.Sequence
	if sequence == nil {
		return nil
	}
	if p.TimeLeft > 0 && p.BytesLeft > 0 {
		start := time.Now()
		defer func() { p.TimeLeft -= time.Since(start) }()
		limit := int64(maxOctalHeap)
		if !sequence.Game.IsOctal() {
			limit = maxHexadecimalHeap
		}
		limit = min(limit, p.maxHeap)
		last := lastHeap(c, limit)
		if member != "" && sequence.Game.MaxParts() < 2 {
			last = max(last, min(limit, fewestRows*int64(sequence.Game.K())))
		}
		values, err := p.values.Values(ctx, *sequence, last)
		if err == nil {
			figure := plot.OfCard(c, values)
			if member != "" {
				figure.RowLength, figure.Caption = proof.RowLength(sequence.Game, values), view.Join(" ", "Member "+member+".", figure.Caption)
			}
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

// tabulate gives a proved sequence's values. Once the budget is spent, it has only those that the result spells.
func (p *Plotter) tabulate(ctx context.Context, c view.Card) *view.ValueTable {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if p.TimeLeft <= 0 || p.BytesLeft <= 0 {
		stop()
	}
	start := time.Now()
	defer func() { p.TimeLeft -= time.Since(start) }()
	return c.ValueTable(ctx, p.values)
}

// lastHeap shows four periods and each break, as far as they are within the limit.
func lastHeap(c view.Card, limit int64) int64 {
	last := int64(openingHeaps)
	switch f := plot.OfCard(c, nil); {
	case f.Relation != nil && f.E < limit:
		last = max(fewestHeaps, f.E+max(4*min(f.Relation.P, limit), f.E/2))
	case c.Claim.Formula != nil && f.E < limit:
		last = max(formulaHeaps, 2*f.E)
	case wasSearched(c):
		last = unsettledHeaps
	case c.Claim.Only != "" && c.Claim.Printed.ValuesFrom < limit:
		last = max(fewestHeaps, c.Claim.Last)
	}
	if s := c.Claim.Sequence; s.IsMisere() && !s.IsSelfContained() && (c.Status != proof.Proved || c.Claim.Only != "") {
		last = min(last, max(playedOutHeaps, c.Claim.Last))
	}
	show := func(heap int64) {
		if heap <= limit {
			last = max(last, heap*9/8+2)
		}
	}
	if c.Counterexample != nil && c.Counterexample.Heap.IsInt64() {
		show(c.Counterexample.Heap.Int64())
	}
	for _, check := range c.OtherBreaks() {
		show(*check.Heap)
	}
	return min(last, limit)
}
