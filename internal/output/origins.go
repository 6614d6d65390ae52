package output

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/internal/format"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/view"
)

// isNameless reports whether an input's name says nothing of what it held.
func isNameless(input string) bool {
	return input == "-" || input == read.FlagsInput || input == job.Games(nil).Name
}

// rowsLost finds a row of other inputs in an earlier table. A file is known by its name, so that it may
// have been edited since; one that is gone does not count, if the table has rows of another that is still read.
func rowsLost(r *job.Request, origins func(io.Reader, func(format.Origin)) error) func(io.Reader) (string, error) {
	return func(table io.Reader) (lost string, _ error) {
		nameless := map[format.Origin]bool{}
		for record := range r.Preview(func(input job.Input) bool { return isNameless(input.Name) }) {
			if game, ok := record.Certificate.Claim.(certificate.Mention); ok {
				game.PassUnsaid = game.PassUnsaid || r.Task.Misere // as in a quotient's row
				record.Certificate.Claim = game
			}
			nameless[format.OriginOf(proof.Result{Certificate: &record.Certificate, Input: record.Input, Line: record.Line})] = true
		}
		isRead := map[string]bool{}
		for _, input := range r.Inputs {
			isRead[input.Name] = input.Info != nil || !isNameless(input.Name)
		}
		var gone string
		sharesInput := false
		err := origins(table, func(row format.Origin) {
			switch {
			case isRead[row.Input] || nameless[row]:
				sharesInput = true
			case lost != "" || row.Input == gone && gone != "":
			case row.Input == "":
				lost = "rows that were added to its table"
			case isNameless(row.Input):
				lost = "its table of other games, passes or kinds of play"
			case exists(row.Input):
				lost = tableOf(row.Input)
			default:
				gone = row.Input
			}
		})
		if lost == "" && gone != "" && !sharesInput {
			lost = tableOf(gone)
		}
		return lost, err
	}
}

func tableOf(input string) string { return "its table of other inputs, such as " + input }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// originsHeading starts the comments that end a table from --latex, whose rows do not say where they came from.
const originsHeading = "% Only a run on the same inputs replaces this file. They are:"

func writeLaTeX(_ context.Context, w io.Writer, run view.Run) error {
	if err := format.LaTeX(w, run); err != nil {
		return err
	}
	comments, listed := []string{originsHeading}, map[format.Origin]bool{}
	for _, result := range run.Results {
		origin := format.OriginOf(result)
		if origin.Subject == "" {
			continue
		}
		if !isNameless(origin.Input) {
			origin.Subject = ""
		}
		if !listed[origin] {
			comments, listed[origin] = append(comments, fmt.Sprintf("%% %+q %+q", origin.Input, origin.Subject)), true
		}
	}
	_, err := fmt.Fprintln(w, strings.Join(comments, "\n"))
	return err
}

func latexOrigins(table io.Reader, yield func(format.Origin)) error {
	lines, started := bufio.NewScanner(table), false
	lines.Buffer(nil, 1<<30)
	for lines.Scan() {
		if !started {
			started = lines.Text() == originsHeading
			continue
		}
		var origin format.Origin
		if _, err := fmt.Sscanf(lines.Text(), "%% %q %q", &origin.Input, &origin.Subject); err == nil {
			yield(origin)
		}
	}
	if lines.Err() == nil && !started {
		return errors.New("it does not name its inputs")
	}
	return lines.Err()
}
