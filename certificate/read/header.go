package read

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// column is what a table's header says of one column.
type column struct {
	header string
	name   string // the field's name that the header stands for; empty if none
	field  field
}

var nameSeparators = strings.NewReplacer(" ", "", "_", "", "-", "", "\u00a0", "", "\n", "")

// foldName removes the differences that a header may have from a name. Only s and S keep their case.
func foldName(name string) string {
	if name = strings.TrimSpace(name); name == "S" {
		return name
	}
	return nameSeparators.Replace(strings.ToLower(name))
}

var namesByFolding = func() map[string]string {
	names := map[string]string{}
	for name := range fieldsByName {
		names[foldName(name)] = name
	}
	return names
}()

// mappedColumns returns the names that Options.Columns gives to headers, by folded header.
func (o Options) mappedColumns() (map[string]string, error) {
	mapped, taken := map[string]string{}, map[field]bool{}
	for _, given := range slices.Sorted(maps.Keys(o.Columns)) {
		name, header := namesByFolding[foldName(given)], foldName(o.Columns[given])
		switch {
		case name == "":
			return nil, fmt.Errorf("--column: %.40q is not a field%s", given, suggestName(given))
		case header == "":
			return nil, fmt.Errorf("--column: %s has no header; write FIELD=HEADER", given)
		case taken[fieldsByName[name]] || mapped[header] != "":
			return nil, fmt.Errorf("--column: %s=%.40s repeats a field or a header", given, o.Columns[given])
		}
		mapped[header], taken[fieldsByName[name]] = name, true
	}
	return mapped, nil
}

func nameColumns(cells []string, mapped map[string]string) []column {
	columns := make([]column, len(cells))
	for i, header := range cells {
		// numpy writes its header as a comment.
		folded := foldName(strings.TrimPrefix(header, "#"))
		name, isMapped := mapped[folded]
		if !isMapped {
			name = namesByFolding[folded]
		}
		columns[i] = column{header: header, name: name, field: fieldsByName[name]}
	}
	return columns
}

func hasField(columns []column, f field) bool {
	return slices.ContainsFunc(columns, func(c column) bool { return c.name != "" && c.field == f })
}

// headerScore is the number of different fields that a row names.
func headerScore(columns []column) int {
	score := 0
	for f := range fieldCount {
		if hasField(columns, f) {
			score++
		}
	}
	return score
}

// checkHeader refuses a header under which rows could be read as other claims than were meant.
func checkHeader(columns []column, options Options) error {
	var headers [fieldCount]string
	for _, c := range columns {
		if c.name == "" {
			continue
		}
		if first := headers[c.field]; first != "" {
			hint := "keep one"
			if foldName(first) == foldName(c.header) && (c.field == saltusField || c.field == residuesField) {
				hint = "s is the saltus and S the residues, so letter case matters; or call them saltus and residues"
			}
			return fmt.Errorf("the columns %.40q and %.40q both name the field %s; %s", first, c.header, c.field, hint)
		}
		headers[c.field] = c.header
	}
	isGenus := headers[genusField] != "" || headers[positionField] != ""
	for _, c := range columns {
		if name := nearMiss(c, headers, isGenus); name != "" {
			return fmt.Errorf("the column %.40q looks like a misspelling of %s, which the table lacks; rename it, or use --column %s=%.40q",
				c.header, name, name, c.header)
		}
	}
	for _, given := range slices.Sorted(maps.Keys(options.Columns)) {
		if headers[fieldsByName[namesByFolding[foldName(given)]]] == "" {
			return fmt.Errorf("no column is headed %.40q, which --column gives for %s", options.Columns[given], given)
		}
	}
	needed := []field{gameField, eField, pField}
	if headers[genusField] != "" {
		needed = []field{positionField}
	}
	for _, f := range needed {
		if headers[f] == "" {
			return fmt.Errorf("no column names the field %s; head one %s, or use --column %s=HEADER", f, strings.Join(fieldNames[f], " or "), f)
		}
	}
	return nil
}

// nearMiss returns the name of an absent field that is one edit from an unnamed column's header.
func nearMiss(c column, headers [fieldCount]string, isGenus bool) string {
	for f, names := range fieldNames {
		// Only a genus table can lack tame; elsewhere a column of names or times is no misspelling.
		if c.name != "" || headers[f] != "" || field(f) == tameField && !isGenus || field(f) == gameField && isGenus {
			continue
		}
		for _, name := range names {
			if len(name) >= 4 && isOneEditApart(foldName(name), foldName(c.header)) {
				return name
			}
		}
	}
	return ""
}

// isOneEditApart reports whether one insertion, deletion, substitution or swap of neighbours turns a into b.
func isOneEditApart(first, second string) bool {
	a, b := []rune(first), []rune(second)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

var errNoHeader = errors.New("no header was found: a table needs a row that names its fields, such as game, with_pass, e and p " +
	"(--column FIELD=HEADER maps other names), with commas, semicolons or tabs between them")
