// Mexcheck-site writes mexcheck's static site: a checker that runs in the
// browser, and an atlas of proved games. Run it from a clone:
//
//	go run ./cmd/mexcheck-site -o DIR
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"

	"github.com/alecthomas/kong"

	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/site"
	"github.com/mexcheck/mexcheck/internal/site/atlas"
)

const keyVariable = "MEXCHECK_KEY"

type commandLine struct {
	Output string  `short:"o" required:"" placeholder:"DIR" help:"The folder to write: a new or empty one, or an earlier site."`
	Atlas  string  `type:"existingdir" placeholder:"DIR" help:"A folder of tables that solve --csv wrote, instead of the stored ones."`
	Key    *string `placeholder:"FILE" help:"The key that signs the atlas (default: the text in MEXCHECK_KEY, else a key that is thrown away)."`
}

func main() {
	command := kong.Parse(&commandLine{}, kong.Name("mexcheck-site"), kong.Description("Write the site: a checker for the browser, and an atlas of proved games."))
	command.FatalIfErrorf(command.Run())
}

func (c *commandLine) Run() (err error) {
	if c.Output == "" {
		return fmt.Errorf("-o must name a folder")
	}
	if err := site.CheckFolder(c.Output); err != nil {
		return err
	}
	options := site.Options{Version: job.Version(), Atlas: atlas.Stored()}
	if c.Atlas != "" {
		options.Atlas = os.DirFS(c.Atlas)
	}
	if options.Key, err = c.signingKey(); err != nil {
		return fmt.Errorf("the signing key: %w", err)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	built, err := site.Build(ctx, options)
	if err == nil {
		err = built.Write(c.Output)
	}
	if err == nil {
		fmt.Printf("Wrote %d files to %s. Any static web server can serve them.\n", len(built), c.Output)
	}
	return err
}

// signingKey is nil if none is given.
func (c *commandLine) signingKey() (_ *report.PrivateKey, err error) {
	variable, isSet := os.LookupEnv(keyVariable)
	text := []byte(variable)
	if c.Key != nil {
		if text, err = os.ReadFile(*c.Key); err != nil {
			return nil, err
		}
	} else if !isSet {
		return nil, nil
	}
	key, err := report.ParsePrivateKey(text)
	return &key, err
}
