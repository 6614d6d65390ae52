package read

import (
	"strings"
	"testing"
	"testing/iotest"
)

func TestProseBelowAMarkdownTableHidesNoClaim(t *testing.T) {
	const table = "| game | e | p |\n|-|-|-|\n| 0.77 | 70 | 12 |\n\n"
	wantRecords(t, "t.md", table+"## Notes\nIt is \"Kayles\n", plainHeaps, kayles)
	for _, row := range []string{"0.77 69 12", "0.77,69,12", "| 0.77 69 12"} {
		wantRecords(t, "t.md", table+row, plainHeaps, kayles, "t.md:5: ")
	}
}

func TestWhichFilesOfAFolderAreInputs(t *testing.T) {
	prose := strings.Repeat("Some words on the game.\n", 500)
	for text, want := range map[string]bool{
		kaylesPairs:                    true,
		"7 2\n":                        true,
		prose + "0 0\n1 1\n":           true,
		"# game: 0.77\nnone yet\n":     true,
		prose + cleanTable:             true,
		"Log\n" + cleanLines:           true,
		"game\te\tp\n0.7x\t7O\t12\n":   true,
		"game e p\nkayles 70 12\n":     true,
		"game,formula\n0.33,n%3\n":     true,
		"position,genus\nnim:0,0^1\n":  true,
		"[\n{\n\"code\": 0.77\n}\n]\n": true,
		"| Octal | From | Cycle |\n|-|-|-|\n| `0.77` | 71 | 12 |\n": true,

		"":                                 false,
		prose:                              false,
		prose + "1956 2003\n":              false,
		"Columns: id, game, e, p\n":        false,
		"{\"cell_type\": \"code\"}\n":      false,
		"\x89PNG\x00\n0 0\n1 1\n":          false,
		"| game | source |\n| 0.77 | WW |": false,
	} {
		if got := MayHoldClaim("file.txt", strings.NewReader(text), Options{}); got != want {
			t.Errorf("%q gives %v", text[max(0, len(text)-80):], got)
		}
	}
	if !MayHoldClaim("file.txt", iotest.ErrReader(iotest.ErrTimeout), Options{}) {
		t.Error("a file that cannot be read is passed over")
	}
	if !MayHoldClaim("file.txt", strings.NewReader(`{"Spiel": "0.77"}`), Options{Columns: map[string]string{"game": "Spiel"}}) {
		t.Error("a key that --column names is passed over")
	}
}
