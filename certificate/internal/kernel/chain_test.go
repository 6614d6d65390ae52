package kernel

import (
	"errors"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/engine"
)

func TestLinksChainOnlyEndToEnd(t *testing.T) {
	whole := Link{"a", 0, 6}
	for _, c := range []struct {
		links []Link
		fault string
	}{
		{[]Link{{"a", 0, 6}}, ""},
		{[]Link{{"a", 4, 6}, {"a", 0, 1}, {"a", 1, 4}, {"a", 1, 1}, {"a", 6, 6}}, ""},
		{nil, "segment 1 is missing"},
		{[]Link{{"a", 1, 6}}, "segment 1 is missing"},
		{[]Link{{"a", 0, 5}}, "segment 6 is missing"},
		{[]Link{{"a", 0, 2}, {"a", 3, 6}}, "segment 3 is missing"},
		{[]Link{{"a", 0, 3}, {"a", 2, 6}}, "segment 3 is given twice"},
		{[]Link{{"a", 0, 3}, {"a", 0, 3}, {"a", 3, 6}}, "segment 1 is given twice"},
		{[]Link{{"a", 0, 3}, {"b", 3, 6}}, "different waypoints"},
		{[]Link{{"a", 0, 7}}, "not among"},
		{[]Link{{"a", -1, 6}}, "not among"},
		{[]Link{{"a", 0, 6}, {"a", 6, 5}}, "not among"},
	} {
		if err := Chain(whole, c.links); c.fault == "" && err != nil || c.fault != "" && (!errors.Is(err, ErrChain) || !strings.Contains(err.Error(), c.fault)) {
			t.Errorf("%v: got %v, want %q", c.links, err, c.fault)
		}
	}
}

func TestASegmentArrivesOnlyAtItsVeryWaypoint(t *testing.T) {
	waypoint := engine.Block{First: 10, Bytes: [][]uint8{{1, 2, 3}}}
	for _, c := range []struct {
		first  int64
		planes [][]uint8
		want   bool
	}{
		{10, [][]uint8{{1, 2, 3}}, true}, {10, [][]uint8{{1, 2, 3}, {0, 0, 0}}, true},
		{12, [][]uint8{{1, 2, 3}}, false}, {10, [][]uint8{{1, 2}}, false}, {10, [][]uint8{{1, 2, 3, 4}}, false},
		{10, [][]uint8{{0, 2, 3}}, false}, {10, [][]uint8{{1, 2, 0}}, false}, {10, [][]uint8{{1, 2, 3}, {0, 0, 1}}, false},
	} {
		if link, ok := Arrive("a", 4, waypoint, engine.Block{First: c.first, Bytes: c.planes}); ok != c.want || link != (Link{"a", 3, 4}) {
			t.Errorf("%v from heap %d: got %v, %t", c.planes, c.first, link, ok)
		}
	}
}
