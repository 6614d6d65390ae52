package main

import (
	"bytes"
	"context"
	"io"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/audit"
)

// documentFlags ask for unsigned accounts of a run.
type documentFlags struct{}

// document is an account of a run, written when the run is over.
type document interface {
	Add(proof.Result)
	Write(context.Context, io.Writer, audit.Summary, audit.Coverage, proof.Verdict) error
}

type documentFile struct {
	document
	path string
}

func (f documentFlags) documents(proof.Options) []documentFile { return nil }

func (d documentFile) write(ctx context.Context, summary audit.Summary, coverage audit.Coverage, verdict proof.Verdict) error {
	var text bytes.Buffer
	if err := d.Write(ctx, &text, summary, coverage, verdict); err != nil {
		return err
	}
	return writeFile(d.path, text.Bytes())
}
