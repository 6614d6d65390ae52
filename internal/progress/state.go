package progress

import (
	"fmt"
	"strings"
	"time"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

// state is what the bar shows.
type state struct {
	started     time.Time
	done, total int64 // total is 0 while it is not known
	tally       proof.Tally

	// The longest computation of values under way: as first seen, and as last seen.
	first, latest sighting
}

type sighting struct {
	proof.Progress
	at     time.Time
	afterN int64 // items were done by then
}

func (s *state) noteHeaps(p proof.Progress, now time.Time) {
	seen := sighting{p, now, s.done}
	switch {
	case p.Subject == s.latest.Subject && p.Last == s.latest.Last && p.Heap >= s.latest.Heap:
		s.latest = seen
	case p.Last > s.latest.Last || !s.isComputing(now):
		s.first, s.latest = seen, seen
	}
}

// isComputing reports whether the computation last seen is probably still under way.
func (s *state) isComputing(now time.Time) bool {
	return s.latest.Last > 0 && (s.latest.afterN == s.done || now.Sub(s.latest.at) < time.Second)
}

func (s *state) describe(now time.Time) string {
	if elapsed := s.latest.at.Sub(s.first.at); s.isComputing(now) && elapsed > delay/2 {
		text := fmt.Sprintf("%s %s: heap %s of %s, %s heaps/s", bar(s.latest.Fraction), s.latest.Subject,
			view.Count(s.latest.Heap), view.Count(s.latest.Last), view.Count(int64(float64(s.latest.Heap-s.first.Heap)/elapsed.Seconds())))
		return text + timeLeft(elapsed, s.latest.Fraction-s.first.Fraction, 1-s.latest.Fraction)
	}
	counts, elapsed := "", now.Sub(s.started)
	if s.tally.Total() > 0 {
		counts = ": " + view.Counts(s.tally)
	}
	if s.total == 0 || s.done == 0 {
		return fmt.Sprintf("%s done%s, in %s", view.Count(s.done), counts, elapsed.Round(time.Second))
	}
	fraction := float64(s.done) / float64(s.total)
	return fmt.Sprintf("%s %s of %s%s%s", bar(fraction), view.Count(s.done), view.Count(s.total), counts, timeLeft(elapsed, fraction, 1-fraction))
}

func bar(fraction float64) string {
	const width = 10
	filled := min(width, max(0, int(fraction*width)))
	return "[" + strings.Repeat("=", filled) + strings.Repeat(" ", width-filled) + "]"
}

func timeLeft(elapsed time.Duration, done, remaining float64) string {
	if done <= 0 {
		return ""
	}
	const longest = 1e9 // seconds; a Duration holds little more
	seconds := min(longest, max(0, elapsed.Seconds()*remaining/done))
	return fmt.Sprintf(", %s left", time.Duration(seconds)*time.Second)
}
