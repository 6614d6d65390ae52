package proof

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/mexcheck/mexcheck/certificate/internal/values"
	"github.com/mexcheck/mexcheck/certificate/internal/long"
	"github.com/mexcheck/mexcheck/engine"
)

// Waypoints are hints that let the long claims about some games be checked in
// independent segments. They are not trusted. The zero value holds none, and is
// ready for [Options.SaveWaypoints].
type Waypoints struct {
	mutex    sync.Mutex
	sections map[engine.Code]*waypoints.Section
}

// MaxWaypointBytes is the largest file that [ParseWaypoints] takes.
const MaxWaypointBytes = waypoints.MostBytes

// ErrWaypoints marks waypoints that turned out not to be true. The error names the segment.
var ErrWaypoints = values.ErrWaypoints

// ParseWaypoints reads the text that [Waypoints.Text] gives. It checks only the form.
func ParseWaypoints(text []byte) (*Waypoints, error) {
	sections, err := waypoints.Parse(text)
	if err != nil {
		return nil, err
	}
	w := &Waypoints{}
	for i := range sections {
		w.add(&sections[i])
	}
	return w, nil
}

// Text is the file that SPEC.md describes. It is empty if there are no waypoints.
func (w *Waypoints) Text() (text []byte) {
	sections := slices.Collect(maps.Values(w.byGame()))
	slices.SortFunc(sections, func(a, b *waypoints.Section) int { return strings.Compare(a.Game.String(), b.Game.String()) })
	for _, s := range sections {
		text = s.Append(text)
	}
	return text
}

func (w *Waypoints) byGame() map[engine.Code]*waypoints.Section {
	if w == nil {
		return nil
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return maps.Clone(w.sections)
}

// add keeps, of each game, the waypoints that lead furthest.
func (w *Waypoints) add(s *waypoints.Section) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	end := func(s *waypoints.Section) int64 { return s.Waypoints[len(s.Waypoints)-1].Last() }
	if w.sections == nil {
		w.sections = map[engine.Code]*waypoints.Section{}
	}
	if old := w.sections[s.Game]; old == nil || end(old) < end(s) {
		w.sections[s.Game] = s
	}
}

// Notebook keeps the unfinished work of long claims, so that another run can go
// on from it. What it gives back is trusted: it must return a page only to the
// program that saved it, whole and unaltered. It must be safe for concurrent use.
type Notebook interface {
	// Load returns the page last saved under a key, or nil.
	Load(key string) []byte

	// Save replaces a key's page. An error ends the verification, and is returned by it.
	Save(key string, page []byte) error
}
