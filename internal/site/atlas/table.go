package atlas

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
)

// solved is the tables that solve wrote, as one. No cell is changed.
type solved struct {
	header []string
	rows   [][]string
}

func (s solved) cell(row []string, column string) string {
	if i := slices.Index(s.header, column); i >= 0 {
		return row[i]
	}
	return ""
}

func (s solved) isProved(row []string) bool { return s.cell(row, "status") == string(proof.Proved) }

func (s solved) searched(row []string) int64 {
	heaps, _ := strconv.ParseInt(s.cell(row, "searched"), 10, 64) // a blank is 0
	return heaps
}

// question is what a row answers, and sorts the rows.
type question struct{ game, rules string }

func (s solved) question(row []string) question {
	rules := s.cell(row, "pass_rule")
	if s.isMisere(row) {
		rules = "misère"
	}
	game := strings.TrimPrefix(s.cell(row, "game"), "'")
	if loops := s.cell(row, "for"); loops != "" { // a family, whose numbers are padded so that 2 sorts before 10
		game = number.ReplaceAllStringFunc(game+" for "+loops+" where "+s.cell(row, "where"), func(digits string) string { return fmt.Sprintf("%020s", digits) })
	}
	return question{game, rules}
}

var number = regexp.MustCompile(`[0-9]+`)

// isMisere looks at the order too, since a search that stopped leaves only that of its partial quotient.
func (s solved) isMisere(row []string) bool {
	return s.cell(row, "quotient")+s.cell(row, "order") != ""
}

// join reads a folder's tables. Of two rows on one question it keeps the proved one, or else the deeper search.
func join(folder fs.FS) (s solved, err error) {
	names, _ := fs.Glob(folder, "*.csv") // the pattern is well formed
	names = slices.DeleteFunc(names, func(name string) bool { return name == EqualitiesName })
	tables := make([]solved, len(names))
	for i, name := range names {
		text, err := fs.ReadFile(folder, name)
		if err != nil {
			return s, err
		}
		rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
		switch {
		case err != nil:
			return s, fmt.Errorf("%s: %w", name, err)
		case len(rows) == 0 || !slices.Contains(rows[0], "status"):
			return s, fmt.Errorf("%s is not a table that solve --csv wrote", name)
		case len(rows[0]) > len(s.header): // tables only gain columns
			s.header = rows[0]
		}
		tables[i] = solved{rows[0], rows[1:]}
	}
	best := map[question][]string{}
	for i, table := range tables {
		if slices.ContainsFunc(table.header, func(column string) bool { return !slices.Contains(s.header, column) }) {
			return s, fmt.Errorf("%s and the widest table have different columns", names[i])
		}
		for _, stored := range table.rows {
			var row []string
			for _, column := range s.header {
				row = append(row, table.cell(stored, column))
			}
			if s.isMisere(row) && !s.isProved(row) {
				continue // it is partial, and the atlas calls proved only what holds for every heap
			}
			old, seen := best[s.question(row)]
			if !seen || !s.isProved(old) && (s.isProved(row) || s.searched(row) > s.searched(old)) {
				best[s.question(row)] = row
			}
		}
	}
	if len(best) == 0 {
		return s, fmt.Errorf("the atlas's folder has no .csv file with a row")
	}
	for _, q := range slices.SortedFunc(maps.Keys(best), func(a, b question) int { return cmp.Or(cmp.Compare(a.game, b.game), cmp.Compare(a.rules, b.rules)) }) {
		s.rows = append(s.rows, best[q])
	}
	return s, nil
}

func (s solved) csv() ([]byte, error) {
	var text bytes.Buffer
	err := csv.NewWriter(&text).WriteAll(append([][]string{s.header}, s.rows...))
	return text.Bytes(), err
}
