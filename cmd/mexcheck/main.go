// Mexcheck checks claims about the nim-values of take-and-break games, and
// signs the result. Run mexcheck --help for its commands.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/output"
)

type commandLine struct {
	Solve  solveCommand  `cmd:"" help:"Find and prove the least regularity of games."`
	Verify verifyCommand `cmd:"" help:"Prove or refute certificates."`
	Report reportCommand `cmd:"" help:"Check, show or merge signed reports."`
	Key    keyCommand    `cmd:"" help:"Make a signing key, or print its public half."`
	Values valuesCommand `cmd:"" help:"Print a game's nim-values or outcomes, as an OEIS b-file."`
	Sum    sumCommand    `cmd:"" help:"Say who wins a sum of heaps of any size, and how."`
	Sweep  sweepCommand  `cmd:"" help:"Search games for regularities, and print them as certificates for verify."`
	Plot   plotCommand   `cmd:"" help:"Draw a game's nim-values or outcomes as SVG."`
	Genus  genusCommand  `cmd:"" help:"Compute the misère genus of heaps and of sums."`
	Export exportCommand `cmd:"" help:"Write proofs for another program to check."`

	Completion completionCommand `cmd:"" help:"Print the script that completes commands in a shell."`

	HelpAll helpAllFlag      `help:"Show the help with every flag."`
	Version kong.VersionFlag `help:"Print the version."`
}

func newCommandLine() *commandLine {
	var line commandLine
	for _, flags := range []*inputFlags{&line.Verify.inputFlags, &line.Report.Check.inputFlags, &line.Export.Coq.inputFlags} {
		flags.claimFlags = newClaimFlags("One claim as flags", func(certificate.Field) bool { return true })
	}
	line.Plot.claimFlags = newClaimFlags("A claim to mark", func(f certificate.Field) bool { return slices.Contains(plotFields, f) })
	return &line
}

// environment is what a command's Run method is given.
type environment struct {
	ctx context.Context // ends on an interrupt
	output.Console
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop() // a second interrupt ends the program at once
		// A command that waits on a pipe cannot notice the context.
		time.AfterFunc(2*time.Second, func() { os.Exit(exitInterrupted) })
	})
	os.Exit(run(&environment{ctx, output.Console{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}}, os.Args[1:]))
}

func run(env *environment, args []string) int {
	parser := kong.Must(newCommandLine(),
		kong.Name("mexcheck"),
		kong.Description("Check claims about the nim-values of take-and-break games. A claim passes only if it is proved for every heap.\n\n"+
			"    mexcheck solve kayles\n    mexcheck verify --game 0.77 -e 70 -p 12"),
		kong.Writers(env.Stdout, env.Stderr),
		kong.ConfigureHelp(helpOptions),
		kong.Help(printHelp),
		kong.Vars{"version": "mexcheck " + job.Version()},
		limitDefaults(),
		decimalIntegers(),
	)
	if len(args) > 0 && args[0] == completeArgument {
		printCompletions(parser)
	}
	command, err := parser.Parse(disambiguate(args))
	if err != nil {
		env.Note("%v", cmp.Or(splitGame(err, args), err))
		fmt.Fprintln(env.Stderr, "Run `mexcheck --help`, or `mexcheck COMMAND --help`, for the usage.")
		return exitUsage
	}
	applyDenials(command)
	if err = checkRanges(command); err == nil {
		err = command.Run(env)
	}
	if err != nil && env.ctx.Err() != nil {
		env.Note("interrupted")
		return exitInterrupted
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = proof.LimitError("the time allowed ran out; raise --timeout")
	}
	if exit, isExit := errors.AsType[exitError](err); err != nil && (!isExit || exit.err != nil) {
		env.Note("%v", err)
	}
	return statusOf(err)
}
