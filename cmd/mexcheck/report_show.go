package main

import (
	"bufio"
	"fmt"

	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/format"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/view"
)

type reportShowCommand struct {
	Report string  `arg:"" help:"The signed report."`
	Pubkey *string `placeholder:"FILE" help:"Check the signature against this public key first."`
	JSON   bool    `help:"Print the in-toto statement instead."`
}

func (c *reportShowCommand) Run(env *environment) error {
	r, signature, err := c.open()
	if err != nil {
		return err
	}
	out := bufio.NewWriter(env.Stdout)
	if c.JSON {
		env.Note("%s", signature)
		statement, err := r.Statement()
		if err != nil {
			return err
		}
		out.Write(append(statement, '\n'))
		return out.Flush()
	}

	out.WriteString(format.ReportHeading(r, signature))
	if _, err := job.Recall(env.ctx, r, nil, &format.Printer{Totals: format.Totals{Out: out}}); err != nil {
		return reportError(c.Report, err)
	}
	out.WriteString(view.ColumnAdvice(r.Inputs))
	return out.Flush()
}

// open returns the report, and a sentence on its signature.
func (c *reportShowCommand) open() (*report.Report, string, error) {
	if c.Pubkey != nil {
		keys, err := readKey(*c.Pubkey, report.ParsePublicKeys)
		if err != nil {
			return nil, "", err
		}
		r, key, err := openReport(c.Report, keys)
		if err != nil {
			return nil, "", err
		}
		return r, fmt.Sprintf("It is signed by %s.", key.ID()), nil
	}
	data, err := readReport(c.Report)
	if err != nil {
		return nil, "", err
	}
	unverified, err := report.Inspect(data)
	signature := fmt.Sprintf("Its signature, which names the key %s, was NOT checked; `mexcheck report check` does that.", unverified.KeyID)
	return unverified.Claimed, signature, reportError(c.Report, err)
}
