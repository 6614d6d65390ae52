package read

import (
	"strings"
	"testing"
)

// Each limit that SPEC.md states for a table is reached, and then passed by one.
func TestTableLimits(t *testing.T) {
	titled := func(lines int) string { return strings.Repeat("A title\n", lines) + cleanTable }
	wantRecords(t, "t.csv", titled(100), Options{}, kayles, sapp)
	wantRecords(t, "t.csv", titled(101), Options{}, "at most 100 lines of text may stand above it")
	if got, _ := readAll(t, "t.csv", strings.Repeat("A title\n", 100), Options{}); len(got) != 1 || !strings.HasSuffix(got[0], errNoHeader.Error()) {
		t.Errorf("100 lines with no header are within the limit, but give %q", got)
	}

	tall := func(lines int) string {
		return "game,with_pass,e,p,remark\n0.77,false,70,12,\"" + strings.Repeat("\n", lines-1) + "\"\n"
	}
	wantRecords(t, "t.csv", tall(250), Options{}, kayles)
	wantRecords(t, "t.csv", tall(100_000), Options{}, kayles)

	wide := func(columns int) string {
		return "game,with_pass,e,p\n0.77,false,70,12" + strings.Repeat(",", columns-4)
	}
	wantRecords(t, "t.csv", wide(4096), Options{}, kayles)
	wantRecords(t, "t.csv", wide(4097), Options{}, "at most 4096 columns")
}
