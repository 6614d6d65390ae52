package read

import (
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate"
)

// OwnTableHeader heads a column that marks a table as written by mexcheck.
// A cell of such a table may start with a ' that keeps it text.
const OwnTableHeader = "mexcheck_table"

var foldedOwnHeader = foldName(OwnTableHeader)

func (c column) marksOurs() bool { return foldName(c.header) == foldedOwnHeader }

// OwnTableCell is a row's cell under [OwnTableHeader]: the format, and then a JSON list of any unknown columns that
// its input had. What they held is not in the table and was never checked, so they are unknown columns of the table too.
func OwnTableCell(unknownColumns []string) string {
	format := strconv.Itoa(certificate.Format)
	if len(unknownColumns) == 0 {
		return format
	}
	list, _ := json.Marshal(unknownColumns, jsontext.AllowInvalidUTF8(true)) // any list of strings can be written
	return format + " " + string(list)
}

// recallUnknownColumns undoes [OwnTableCell].
func (t *table) recallUnknownColumns(cells []string) {
	for i, c := range t.columns[:min(len(cells), len(t.columns))] {
		start := strings.IndexByte(cells[i], '[')
		if start < 0 || !c.marksOurs() {
			continue
		}
		var names []string
		if json.Unmarshal([]byte(cells[i][start:]), &names) != nil {
			names = []string{cells[i][start:]}
		}
		isIgnored := t.options.ignoredAmong(names)
		for _, name := range names {
			t.passOver(name, !isIgnored(column{header: name, title: name}))
		}
	}
}
