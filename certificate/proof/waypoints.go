package proof

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/mexcheck/mexcheck/certificate/internal/long"
	"github.com/mexcheck/mexcheck/engine"
)

// Waypoints are hints that let the long claims about some games be checked in
// independent segments. They are not trusted. The zero value holds none, and is
// ready for [Options.SaveWaypoints].
type Waypoints struct {
	mutex  sync.Mutex
	routes map[engine.Code]*long.Route
}

// MaxWaypointBytes is the largest file that [ParseWaypoints] takes.
const MaxWaypointBytes = long.MostBytes

// ErrWaypoints marks waypoints that turned out not to be true. The error names the segment.
var ErrWaypoints = long.ErrWaypoints

// ParseWaypoints reads the text that [Waypoints.Text] gives. It checks only the form.
func ParseWaypoints(text []byte) (*Waypoints, error) {
	routes, err := long.Parse(text)
	if err != nil {
		return nil, err
	}
	w := &Waypoints{}
	for i := range routes {
		w.add(&routes[i])
	}
	return w, nil
}

// Text is the file that SPEC.md describes. It is empty if there are no waypoints.
func (w *Waypoints) Text() (text []byte) {
	routes := slices.Collect(maps.Values(w.byGame()))
	slices.SortFunc(routes, func(a, b *long.Route) int { return strings.Compare(a.Game.String(), b.Game.String()) })
	for _, s := range routes {
		text = s.Append(text)
	}
	return text
}

// Has reports whether any are of this game.
func (w *Waypoints) Has(game engine.Code) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.routes[game] != nil
}

func (w *Waypoints) byGame() map[engine.Code]*long.Route {
	if w == nil {
		return nil
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return maps.Clone(w.routes)
}

// add keeps, of each game, the waypoints that lead furthest.
func (w *Waypoints) add(s *long.Route) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	end := func(s *long.Route) int64 { return s.Waypoints[len(s.Waypoints)-1].Last() }
	if w.routes == nil {
		w.routes = map[engine.Code]*long.Route{}
	}
	if old := w.routes[s.Game]; old == nil || end(old) < end(s) {
		w.routes[s.Game] = s
	}
}

// Checkpoints keeps the unfinished work of long claims, so that another run can go on from it. What it gives back is trusted.
type Checkpoints = long.Checkpoints
