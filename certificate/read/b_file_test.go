package read

import (
	"strings"
	"testing"
)

const kaylesPairs = "0 0\n1 1\n2 2\n3 3\n4 1\n"

func TestABFileMayNameItsGame(t *testing.T) {
	for _, comment := range []string{"# game: 0.77", "#Game = kayles ", "Kayles\n# A002186\n# game: .77", `"# game: 0.77",`, "# game: 0,77;"} {
		wantRecords(t, "b.txt", comment+"\n"+kaylesPairs, plainHeaps, kaylesValues)
		wantRecords(t, "b.txt", comment+"\n"+kaylesPairs, bFileOf(), kaylesValues)
	}
	wantRecords(t, "b.txt", "# game: 0.77\n# with_pass: no\n"+kaylesPairs, Options{}, kaylesValues)
	wantRecords(t, "b.txt", "# game: 0.77\n# with pass: true\n"+kaylesPairs, plainHeaps, `"with_pass":true`)
	wantRecords(t, "b.txt", "# Game: bowling pins\n"+kaylesPairs, bFileOf(), kaylesValues)

	wantRecords(t, "b.txt", "# Game: bowling pins\n"+kaylesPairs, plainHeaps, `"bowling pins"`)
	wantRecords(t, "b.txt", "# game: 0.137\n"+kaylesPairs, bFileOf(), `b.txt:1: this comment gives game as "0.137", but a flag`)
	wantRecords(t, "b.txt", "# game: 0.77\n"+kaylesPairs+"# game: 0.07\n5 4\n", plainHeaps, "b.txt:7: this comment gives game")
	wantRecords(t, "t.csv", "# game: 0.137\n"+cleanTable, Options{}, kayles, sapp)
}

func TestABFileMayStartWithManyComments(t *testing.T) {
	comments := strings.Repeat("# "+strings.Repeat("a remark ", 8)+"\n", 2000)
	wantRecords(t, "b.txt", comments+kaylesPairs, bFileOf(), kaylesValues)
	wantRecords(t, "b.txt", comments+"# game: 0.77\n"+kaylesPairs, plainHeaps, kaylesValues)
	wantRecords(t, "b.txt", comments+kaylesPairs, plainHeaps, "does not name its game")
}
