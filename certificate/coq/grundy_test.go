package coq

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

func TestCoqAcceptsClaimsAboutGrundysGameAndRefusesTheirOpposites(t *testing.T) {
	printed := func(pass engine.Pass) string {
		values := bruteforce.Sequence(t, engine.Sequence{Game: bruteforce.Code(t, "grundy"), Pass: pass}, 300)
		return fmt.Sprintf(`{"game":"grundy","with_pass":%t,"values_from":0,"values":%s}`, pass != engine.NoPass, strings.ReplaceAll(fmt.Sprint(values), " ", ","))
	}
	mustProveOnlyAsStated(t, []reversible{
		{printed(engine.NoPass), "Grundys.reader", "No_pass", "Heap_pass"},
		{printed(engine.HeapPass), "Grundys.reader", "Heap_pass", "No_pass"},
		{printed(engine.HeapPass), "Grundys.reader", "Heap_pass", "One_time_pass"},
		{`{"game":"grundy","with_pass":false,"losing":[1,2,4,7,10,20,23,26],"through":49}`, "Values.losing", "49", "50"},
		{`{"game":"grundy","with_pass":true,"outcomes":true,"values":[0,1,1,1,1],"values_from":0}`, "Grundys.reader", "Heap_pass", "No_pass"},
		{`{"game":"grundy","with_pass":false,"values":[2],"values_from":13}`, "Values.wrong_value", "[2]", "[3]"},
		// The heaps 3 and 5 play as nim heaps of 1 and 2.
		{`{"position":"grundy:3","genus":"1^031"}`, "by_search", "(Grundy, 3)] 1", "(Grundy, 3)] 0"},
		{`{"position":"grundy:5 + nim:2","genus":"0^02"}`, "by_search", "] 0 ", "] 1 "},
		{`{"position":"grundy:5","genus":"2^13"}`, "by_true_genus", "2 [1]", "2 [2]"},
	})
}

// No rule about codes may take Grundy's game for the game with no move, whose digits it has.
func TestCoqRefusesAPeriodOfGrundysGame(t *testing.T) {
	n := theoremsOf(t, parse(t, `{"game":"0.1","with_pass":false,"any_preperiod":true,"p":1}`))[0]
	mustProveAll(t, []numbered{n}, refusedText(t, n, "(Code [0; 1])", "Grundy"))
}
