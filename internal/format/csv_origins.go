package format

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/view"
)

// Origin says where a row came from, and what it is about.
type Origin struct {
	Input   string // empty in a row that was added by hand
	Subject string // the cells that name the sequence, or the position
}

var lineNumber = regexp.MustCompile(`:[0-9]+$`)

// OriginOf is what [CSVOrigins] finds in a result's row.
func OriginOf(r proof.Result) Origin {
	return originIn(slices.Concat(claimColumns, []string{"origin"}), append(claimCells(view.Of(r)), asText(view.InputAndLine(r))))
}

func originIn(header, row []string) Origin {
	cell := func(name string) string {
		if i := slices.Index(header, name); i >= 0 && i < len(row) {
			return strings.TrimPrefix(row[i], textMark)
		}
		return ""
	}
	game := cell("game")
	if code, err := engine.ParseCode(game); err == nil {
		game = code.String() // it has several spellings
	}
	subject := []string{game, cell("position"), cell("with_pass"), cell("pass_rule")}
	for _, measure := range []string{"outcomes", "misere"} {
		if cell(measure) != "" {
			subject = append(subject, measure)
		}
	}
	for _, name := range []string{"for", "where"} {
		if cell(name) != "" {
			subject = append(subject, name, strings.TrimSpace(cell(name)))
		}
	}
	return Origin{lineNumber.ReplaceAllString(cell("origin"), ""), strings.TrimSpace(strings.Join(subject, " "))}
}

// CSVOrigins reads a table that matches [CSVMark], and yields the origin of each row that is about something.
func CSVOrigins(table io.Reader, yield func(Origin)) error {
	text := bufio.NewReader(table)
	start, _ := text.Peek(text.Size()) // a short table gives less
	separator := slices.IndexFunc(start, func(b byte) bool { return b == ',' || b == ';' || b == '\t' })
	if separator < 0 {
		return errors.New("it has no header")
	}
	rows := csv.NewReader(text)
	rows.Comma, rows.FieldsPerRecord = rune(start[separator]), -1
	header, err := rows.Read()
	for err == nil {
		var row []string
		if row, err = rows.Read(); err == nil {
			if origin := originIn(header, row); origin.Subject != "" {
				yield(origin)
			}
		}
	}
	if err == io.EOF {
		return nil
	}
	return err
}
