package page

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/show/account"
	"github.com/mexcheck/mexcheck/internal/show/render"
)

const (
	blockRows = 50
	maxCell   = 200 // characters in the table
	maxDetail = 2000
)

// table is the script's data. It holds text, never markup, but for the plots.
type table struct {
	Rows      []row    `json:"rows"` // failures first
	BlockRows int      `json:"blockRows"`
	Blocks    [][]byte `json:"blocks"` // the details of the rows in their order, as gzipped JSON
}

// row holds a claim's numbers as text, since JavaScript would round them.
type row struct {
	Position int          `json:"position"` // in the inputs
	Status   proof.Status `json:"status"`
	Subject  string       `json:"subject,omitzero"`
	E        string       `json:"e,omitzero"`
	P        string       `json:"p,omitzero"`
	Saltus   string       `json:"s,omitzero"`
	Claim    string       `json:"claim,omitzero"` // instead of those three
	Finding  string       `json:"finding,omitzero"`
	Origin   string       `json:"origin,omitzero"`
	ID       string       `json:"id,omitzero"`
	Source   string       `json:"source,omitzero"`
}

type detail struct {
	Facts   [][2]string `json:"facts"`
	Checks  []check     `json:"checks"`
	Plot    string      `json:"plot,omitzero"`
	Caption string      `json:"caption,omitzero"`
}

type check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

func tableOf(ctx context.Context, sample account.Sample, plots *plotter) (table, error) {
	t := table{Rows: []row{}, BlockRows: blockRows}
	packer := gzip.NewWriter(nil)
	for positions := range slices.Chunk(sample.FailuresFirst(), blockRows) {
		var details []detail
		for _, position := range positions {
			r := sample.Results[position]
			d := detailOf(r)
			var err error
			if d.Plot, d.Caption, err = plots.draw(ctx, r); err != nil {
				return t, err
			}
			t.Rows, details = append(t.Rows, rowOf(position, r)), append(details, d)
		}
		var block bytes.Buffer
		packer.Reset(&block)
		if err := errors.Join(json.MarshalWrite(packer, details), packer.Close(), ctx.Err()); err != nil {
			return t, err
		}
		t.Blocks = append(t.Blocks, block.Bytes())
		plots.bytesLeft -= block.Len()
	}
	return t, nil
}

func rowOf(position int, r proof.Result) row {
	cell := func(text string) string { return account.Text(text, maxCell) }
	out := row{Position: position, Status: r.Status, Finding: cell(account.Finding(r)), Origin: cell(render.Origin(r)), ID: cell(r.ID), Source: cell(r.Source)}
	if r.Certificate == nil {
		return out
	}
	out.Subject = cell(r.Certificate.Claim.Subject())
	if claim, ok := r.Certificate.Claim.(certificate.Regularity); ok {
		out.E, out.P, out.Saltus = fmt.Sprint(claim.Relation.E), fmt.Sprint(claim.Relation.P), fmt.Sprint(claim.Relation.Saltus)
	} else {
		out.Claim = cell(render.Numbers(r.Certificate.Claim))
	}
	return out
}

func detailOf(r proof.Result) (d detail) {
	fact := func(name, text string) {
		if text != "" {
			d.Facts = append(d.Facts, [2]string{name, account.Text(text, maxDetail)})
		}
	}
	claimOf := func(c *certificate.Certificate) string {
		if c == nil {
			return ""
		}
		return render.Numbers(c.Claim)
	}
	if r.Certificate != nil {
		fact("Claim", r.Certificate.Claim.Subject()+": "+claimOf(r.Certificate))
	}
	if !slices.ContainsFunc(r.Checks, func(c proof.Check) bool { return c.Detail == r.Message }) {
		fact("Finding", r.Message)
	}
	if c := r.Counterexample; c != nil {
		fact("Counterexample", fmt.Sprintf("heap %s has the value %s, not %s", c.Heap, c.Actual, c.Expected))
	}
	if r.Least != nil {
		fact("Least form", r.Least.String())
	}
	fact("What passes", account.Repair(r))
	fact("Method", render.Rule(r))
	fact("Applied to the lift", claimOf(r.Lifted))
	if r.Search != nil && r.Search.Underlying != nil {
		fact("Without the pass", r.Search.Underlying.String())
	}
	if len(r.Checks) > 0 {
		fact("Engine", string(r.Engine))
	}
	fact("Id", r.ID)
	fact("Source", r.Source)
	for _, c := range r.Checks {
		d.Checks = append(d.Checks, check{c.Name, c.OK, account.Text(c.Detail, maxDetail)})
	}
	return d
}
