package kernel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/engine"
)

// Link says of one route that if waypoint From is sound, then so are those
// after it, up to waypoint To. Waypoint 0 is the engine's own start, which is
// sound. Segment i leads from waypoint i-1 to waypoint i.
//
// A waypoint is sound if its values are true, and every heap above the reach w,
// up to w past the waypoint, is common and has its lower values among its near moves.
type Link struct {
	Route    string // stands for the game, the colouring, the reach and every waypoint
	From, To int
}

// ErrChain is wrapped by the error for segments that do not make a proof.
const ErrChain = Error("the segments do not chain")

// Arrive gives the link of a segment, if the engine's run of it came to its waypoint.
func Arrive(route string, segment int, waypoint, arrival engine.Block) (Link, bool) {
	ok := arrival.First == waypoint.First && arrival.Len() == waypoint.Len() && differences(waypoint, 0, arrival) == nil
	return Link{route, segment - 1, segment}, ok
}

// Chain returns nil only if the links, in any order, make up the whole one: end
// to end, with no gap and no overlap. By induction the whole one is then true.
func Chain(whole Link, links []Link) error {
	at := whole.From
	for _, link := range slices.SortedFunc(slices.Values(links), func(a, b Link) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
	}) {
		switch {
		case link.Route != whole.Route:
			return fmt.Errorf("%w: they are of different waypoints", ErrChain)
		case link.From < whole.From || link.To < link.From || link.To > whole.To:
			return fmt.Errorf("%w: some are not among segments %d to %d", ErrChain, whole.From+1, whole.To)
		case link.From < at:
			return fmt.Errorf("%w: segment %d is given twice", ErrChain, link.From+1)
		case link.From > at:
			return fmt.Errorf("%w: segment %d is missing", ErrChain, at+1)
		}
		at = link.To
	}
	if at != whole.To {
		return fmt.Errorf("%w: segment %d is missing", ErrChain, at+1)
	}
	return nil
}
