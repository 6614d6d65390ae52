package main

// forceFlag is that of every command that writes a file.
type forceFlag struct {
	Force bool `help:"Let an output replace a file that it did not write, or results of other inputs. It never replaces a key or an input."`
}

// reportFlags ask for a signed report.
type reportFlags struct {
	Report *string `placeholder:"FILE" help:"Write a signed report, whether the run passes or fails."`
	Bundle *string `placeholder:"FILE" help:"Write the signed report as a Sigstore bundle."`
	keyFlag
	forceFlag
}

// outputFlags say where results go.
type outputFlags struct {
	JSON        bool `group:"Output" help:"Print one JSON object a line, for each result."`
	reportFlags `group:"Output"`

	HTML     *string `group:"Output" placeholder:"FILE" help:"Write one self-contained page: a table of the results, with checks and plots."`
	JUnit    *string `group:"Output" name:"junit" placeholder:"FILE" help:"Write JUnit XML, with a test case for each record."`
	Markdown *string `group:"Output" placeholder:"FILE" help:"Write a job summary, such as to $GITHUB_STEP_SUMMARY."`
	CSV      *string `group:"Output" placeholder:"FILE" help:"Write a table for a spreadsheet, which verify reads back."`
	LaTeX    *string `group:"Output" name:"latex" placeholder:"FILE" help:"Write a table for a paper, to compile or to \\input."`
}
