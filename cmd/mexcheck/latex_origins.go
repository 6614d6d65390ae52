package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/mexcheck/mexcheck/internal/format"
	"github.com/mexcheck/mexcheck/internal/view"
)

// originsHeading starts the comments that end a table from --latex, whose rows do not say where they came from.
const originsHeading = "% Only a run on the same inputs replaces this file. They are:"

func writeLaTeX(_ context.Context, w io.Writer, run view.Run) error {
	if err := format.LaTeX(w, run); err != nil {
		return err
	}
	comments, listed := []string{originsHeading}, map[format.Origin]bool{}
	for _, result := range run.Results {
		origin, err := format.OriginOf(result)
		if err != nil {
			return err
		}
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
