package long

import (
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mexcheck/mexcheck/certificate/internal/long"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// Notebook is that of package proof.
type Notebook interface {
	Load(key string) []byte
	Save(key string, page []byte) error
}

// The time between saves is half that worked so far, and many times that of a save, within these bounds.
const soonestSave, latestSave = 250 * time.Millisecond, 20 * time.Second

// page is what is saved of a claim's long work. All of it is trusted.
type page struct {
	Route   fast.Route         // of the trail; every waypoint is sound
	Reached map[int]engine.Block // see segmentWork; a finished segment has no values
	Search  []byte
}

// keeping is the state of saving and resuming.
type keeping struct {
	key        string
	began, due time.Time
	resumed    bool
	search     []byte        // as it was read back
	noteSearch func() []byte // may be nil
}

// Name tells the session which record it serves, so that its work is kept apart from others'.
func (s *Session) Name(record func() string) { s.record = record }

// Resumed reports whether the claim relies on work that was read back.
func (s *Session) Resumed() bool { return s.long != nil && s.long.resumed }

// KeptSearch returns the state of a search that was read back with the trail, or nil. The trail must be open.
func (s *Session) KeptSearch() []byte { return s.long.search }

// KeepSearch has a search's own state saved with the trail from now on.
func (s *Session) KeepSearch(state func() []byte) { s.long.noteSearch = state }

// pageKey covers all that a page's meaning depends on, but for the program.
func (t trail) pageKey() string {
	key := fmt.Sprintln(t.longWork.game, t.MaxHeaps)
	if t.record != nil {
		key += t.record()
	}
	if section := t.Waypoints[t.longWork.game]; section != nil {
		key += fmt.Sprintln(section.Digest(), t.ShareIndex, t.ShareCount)
	}
	return key
}

// recall reads back the claim's page, and returns its trail if it has one.
func (t trail) recall() *waypoints.Section {
	t.began, t.reached = time.Now(), map[int]engine.Block{}
	t.due = t.began.Add(soonestSave)
	var p page
	if t.Notebook == nil {
		return nil
	}
	if t.key = t.pageKey(); t.sharesFacts || json.Unmarshal(t.Notebook.Load(t.key), &p) != nil {
		return nil
	}
	for segment, at := range p.Reached {
		if len(at.Bytes) == 0 {
			at = t.Waypoints[t.longWork.game].Waypoints[segment-1]
		}
		t.reached[segment] = at
	}
	if t.resumed, t.search = len(p.Reached)+len(p.Route.Waypoints) > 0, p.Search; len(p.Route.Waypoints) == 0 {
		return nil
	}
	return &waypoints.Section{Route: p.Route}
}

func (t trail) saveIfDue() error {
	if t.Notebook == nil || time.Now().Before(t.due) {
		return nil
	}
	return t.save()
}

func (t trail) save() error {
	defer func(start time.Time) {
		t.due = time.Now().Add(min(max(soonestSave, time.Since(t.began)/2, 200*time.Since(start)), latestSave))
	}(time.Now())
	p := page{Reached: map[int]engine.Block{}, Search: t.search}
	if last, _ := t.values.Known(); last > t.checkedThrough() { // or the segments say as much
		p.Route = t.values.Route()
	}
	for segment, at := range t.reached {
		if at.Last() == t.Waypoints[t.longWork.game].Waypoints[segment-1].Last() {
			at = engine.Block{}
		}
		p.Reached[segment] = at
	}
	if len(p.Reached)+len(p.Route.Waypoints) == 0 {
		return nil
	}
	if t.noteSearch != nil {
		p.Search = t.noteSearch()
	}
	text, err := json.Marshal(p)
	if err == nil {
		if err = t.Notebook.Save(t.key, text); err != nil {
			t.ended = Halt{err}
			return t.ended
		}
	}
	return err
}

// SaveLongWork saves where the claim has come to, if it was stopped or has taken long.
// If the engine was at fault, it wipes the page instead, since none of its values can be relied on.
func (s *Session) SaveLongWork(outcome error) error {
	w := s.long
	if w != nil && s.Notebook != nil && errors.Is(outcome, fast.ErrFault) {
		return s.Notebook.Save(w.key, nil)
	}
	if w == nil || s.Notebook == nil || time.Since(w.began) < latestSave && s.ctx.Err() == nil {
		return nil
	}
	return trail{s, w}.save()
}
