package page

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/mexcheck/mexcheck/certificate/proof"
)

const blockRows = 50

// Stored is a table with all its details worked out.
type Stored struct {
	Rows      []Row    `json:"rows"`
	BlockRows int      `json:"blockRows"`
	Blocks    [][]byte `json:"blocks"`         // the details of the rows in their order, as gzipped JSON
	Files     []string `json:"files,omitzero"` // instead of Blocks, their addresses
}

// Store packs the details of the rows, whose positions are among the results, and charges their size to the plotter that draws them.
func Store(ctx context.Context, rows []Row, results []proof.Result, plots *Plotter) (Stored, error) {
	t := Stored{Rows: rows, BlockRows: blockRows}
	packer := gzip.NewWriter(nil)
	for rows := range slices.Chunk(rows, blockRows) {
		var details []Detail
		for _, row := range rows {
			d, err := DetailOf(ctx, results[row.Position], plots)
			if err != nil {
				return t, err
			}
			details = append(details, d)
		}
		var block bytes.Buffer
		packer.Reset(&block)
		if err := errors.Join(json.MarshalWrite(packer, details), packer.Close(), ctx.Err()); err != nil {
			return t, err
		}
		t.Blocks = append(t.Blocks, block.Bytes())
		plots.BytesLeft -= block.Len()
	}
	return t, nil
}
