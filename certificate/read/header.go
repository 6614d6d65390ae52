package read

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// OwnTableHeader heads a column that marks a table as written by mexcheck. Every
// field's name counts in such a table, and a cell may start with a ' that keeps it text.
const OwnTableHeader = "mexcheck_table"

// column is what a table's header says of one column.
type column struct {
	header  string
	name    string // the field's name that the header stands for; empty if none
	field   field
	ignored bool // the user says that it is no part of the claim
	guarded bool // it has a field's name, but see guardedColumns
}

// isStray reports whether nothing is known of what the column holds.
func (c column) isStray() bool { return c.name == "" && !c.ignored && !c.guarded }

// header is a table's columns.
type header []column

func (in *input) nameColumns(cells []string) header {
	h := make(header, len(cells))
	isIgnored := in.options.ignoredAmong(cells)
	for i, text := range cells {
		if h[i] = (column{header: text, ignored: isIgnored(text)}); !h[i].ignored {
			name, isMapped := in.mapped[foldHeader(text)]
			if !isMapped {
				name = namesByFolding[foldHeader(text)]
			}
			h[i].name, h[i].field = name, fieldsByName[name]
		}
	}
	if h.isOurs() {
		return h
	}
	unguarded := slices.Clone(h)
	for i, c := range unguarded {
		if g, ok := guardedColumns[c.field]; ok && in.mapped[foldHeader(c.header)] == "" && !g.allows(unguarded) {
			h[i].name, h[i].guarded = "", true
		}
	}
	return h
}

// numpy writes its header as a comment.
func foldHeader(text string) string { return foldName(strings.TrimPrefix(text, "#")) }

// ignoredAmong matches Options.Ignore to headers: exactly, or else as a field's name is matched.
func (o Options) ignoredAmong(headers []string) func(string) bool {
	loose := map[string]bool{}
	for _, name := range o.Ignore {
		if !slices.Contains(headers, name) {
			loose[foldName(name)] = true
		}
	}
	return func(text string) bool {
		return slices.Contains(o.Ignore, text) || len(loose) > 0 && loose[foldHeader(text)]
	}
}

// index is the column of a field, or -1.
func (h header) index(f field) int {
	return slices.IndexFunc(h, func(c column) bool { return c.name != "" && c.field == f })
}

func (h header) has(f field) bool { return h.index(f) >= 0 }

func (h header) isOurs() bool {
	return slices.ContainsFunc(h, func(c column) bool { return foldName(c.header) == foldName(OwnTableHeader) })
}

// isOfPeriods reports whether a row with blank e and p says that no period was found.
func (h header) isOfPeriods() bool { return (h.has(eField) || h.has(pField)) && !h.isOurs() }

// score is the number of different fields that a row names.
func (h header) score() int {
	score := 0
	for f := range fieldCount {
		if h.has(f) {
			score++
		}
	}
	return score
}

// check refuses a header under which rows could be read as other claims than were meant.
func (h header) check(options Options) error {
	if err := h.checkRepeats(); err != nil {
		return err
	}
	if err := h.checkStrays(); err != nil {
		return err
	}
	for _, given := range slices.Sorted(maps.Keys(options.Columns)) {
		if !h.has(fieldsByName[namesByFolding[foldName(given)]]) {
			return fmt.Errorf("no column is headed %.40q, which --column gives for %s", options.Columns[given], given)
		}
	}
	switch {
	case h.has(genusField) && !h.has(positionField):
		return missingColumn(positionField, "")
	case slices.ContainsFunc(kinds, func(k kind) bool { return k.fitsTable(h, options) }):
		return nil
	case !h.has(gameField):
		return missingColumn(gameField, "")
	case h.has(eField) || options.AnyPreperiod:
		return missingColumn(pField, "")
	case h.has(pField):
		return missingColumn(eField, "; with --any-preperiod, each period is claimed for some e")
	}
	return missingColumn(eField, "")
}

func missingColumn(f field, hint string) error {
	return fmt.Errorf("no column names the field %s; head one %s, or use --column %s=HEADER%s", f, strings.Join(fieldNames[f], " or "), f, hint)
}

func (h header) checkRepeats() error {
	for i, c := range h {
		if c.name == "" || h.index(c.field) == i {
			continue
		}
		first, hint := h[h.index(c.field)].header, "keep one"
		if foldName(first) == foldName(c.header) && (c.field == saltusField || c.field == residuesField) {
			hint = "s is the saltus and S the residues, so letter case matters; or call them saltus and residues"
		} else if first != c.header {
			hint += ", or name the other with --ignore"
		}
		return fmt.Errorf("the columns %.40q and %.40q both name the field %s; %s", first, c.header, c.field, hint)
	}
	return nil
}
