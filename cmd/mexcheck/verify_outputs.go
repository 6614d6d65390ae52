package main

import (
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/run/audit"
	"github.com/mexcheck/mexcheck/internal/show/render"
)

// outputFlags say where the results of verify go.
type outputFlags struct {
	JSON    bool    `group:"Output" help:"Print one JSON object a line, for each certificate."`
	Report  *string `group:"Output" placeholder:"FILE" help:"Write a signed report, whether the run passes or fails."`
	keyFlag `group:"Output"`

	documentFlags `group:"Output"`
}

func pathOf(flag *string) string {
	if flag == nil {
		return ""
	}
	return *flag
}

// outputs takes each result to everywhere that it was asked for.
type outputs struct {
	asJSON    bool
	printer   render.Printer
	encoder   *jsontext.Encoder
	documents []documentFile

	report     *report.Report // nil if none was asked for
	reportPath string
	key        report.PrivateKey
}

func (c *verifyCommand) openOutputs(env *environment, run audit.Run, options proof.Options) (*outputs, error) {
	o := &outputs{asJSON: c.JSON, documents: c.documents(options), reportPath: pathOf(c.Report)}
	paths := []string{o.reportPath}
	for _, document := range o.documents {
		paths = append(paths, document.path)
	}
	if c.Report != nil && o.reportPath == "" || slices.Contains(paths[1:], "") {
		return nil, usageError("an output's file name is empty")
	}
	if c.Key != nil && c.Report == nil {
		return nil, usageError("--key signs a report, so it needs --report FILE")
	}
	stdin := audit.Input{Name: "standard input", Info: statStream(env.stdin)}
	if err := checkOutputs(paths, append(slices.Clone(run.Inputs), stdin), c.keyPath(), pathOf(c.Baseline)); err != nil {
		return nil, err
	}
	stdout := statStream(env.stdout)
	for _, input := range run.Inputs {
		if isSameFile(input.Info, stdout) {
			return nil, usageError("%s is both an input and the output; send the output somewhere else", input.Name)
		}
	}
	if c.Report == nil {
		return o, discardOldOutputs(paths...)
	}

	o.report = &report.Report{Version: version(), Options: report.Options{
		WithPass: run.Read.WithPass, Columns: run.Read.Columns, AllowUnclaimed: c.AllowUnclaimed,
		RequireLeast: options.RequireLeast, Engine: options.Engine,
		MaxHeaps: options.MaxHeaps, MaxNodes: options.MaxNodes, MaxMemory: options.MaxMemory, MaxPositions: options.MaxPositions,
	}}
	if run.Shard.Count > 0 {
		o.report.Shard = &report.Shard{Index: run.Shard.Index, Count: run.Shard.Count}
	}
	var err error
	if o.key, err = c.signingKey(env); err != nil {
		return nil, err
	}
	return o, discardOldOutputs(paths...)
}

func (o *outputs) printTo(stdout io.Writer) {
	o.printer.Out, o.encoder = stdout, jsontext.NewEncoder(stdout, jsontext.AllowInvalidUTF8(true))
}

func (o *outputs) add(result proof.Result) error {
	for _, document := range o.documents {
		document.run.Add(result)
	}
	if o.report != nil {
		if err := o.report.Add(result); err != nil {
			return err
		}
	}
	if o.asJSON {
		return json.MarshalEncode(o.encoder, result)
	}
	return o.printer.Print(result)
}

// ending is what is known of a run only when it is over.
type ending struct {
	summary     audit.Summary
	coverage    audit.Coverage
	verdict     proof.Verdict
	regressions []string // from the baseline
}

// finish writes the report last, so that no other failure can leave a passing one.
func (o *outputs) finish(env *environment, ending ending) error {
	summary, coverage, verdict := ending.summary, ending.coverage, ending.verdict
	if !o.asJSON {
		if err := o.printer.Finish(summary, verdict); err != nil {
			return err
		}
	} else if summary.Total() > 1 {
		io.WriteString(env.stderr, render.Totals(summary, verdict))
	}
	for _, document := range o.documents {
		if err := document.write(env.ctx, ending); err != nil {
			return err
		}
	}
	if o.report == nil {
		return env.ctx.Err()
	}
	if o.report.Inputs = coverage.Inputs; o.report.Shard != nil {
		o.report.Shard.Records, o.report.Shard.Claims = coverage.Records, coverage.Claims
	}
	return signAndWrite(env, o.report, o.key, o.reportPath)
}

func signAndWrite(env *environment, r *report.Report, key report.PrivateKey, path string) error {
	envelope, err := r.Sign(key)
	if err == nil {
		err = env.ctx.Err()
	}
	if err == nil {
		err = writeFile(path, envelope)
	}
	if err == nil {
		env.note("wrote %s: verdict %s, signed by %s", path, r.Verdict(), key.Public().ID())
	}
	return err
}
