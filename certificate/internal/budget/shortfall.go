package budget

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/mexcheck/mexcheck/certificate/internal/kernel/automaton"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"
	"github.com/mexcheck/mexcheck/engine/fast"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// Shortfall is why some work was not done. It leaves a claim open, whereas any
// other error is a fault.
type Shortfall string

func (s Shortfall) Error() string { return string(s) }

// OutOfTime is the shortfall of a claim whose clock has stopped.
const OutOfTime = Shortfall("the time allowed ran out; raise --timeout")

// AsShortfall puts a limit that was reached into words, and reports false for a fault.
func (b *Budget) AsShortfall(err error) (Shortfall, bool) {
	if err == nil {
		return "", false
	}
	if reason, ok := errors.AsType[Shortfall](err); ok {
		return reason, true
	}
	switch o := &b.limits; {
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return OutOfTime, true
	case errors.Is(err, automaton.ErrNodes):
		return Shortfall(fmt.Sprintf("the automaton reached its limit of %d nodes; raise --max-nodes", o.MaxNodes)), true
	case errors.Is(err, automaton.ErrMemory), errors.Is(err, fast.ErrMemory), errors.Is(err, monoid.ErrMemory):
		return Shortfall(fmt.Sprintf("%v, %s; raise --max-memory", err, roughBytes(o.MaxMemory))), true
	case errors.Is(err, genus.ErrHeap):
		return Shortfall(err.Error()), true
	case errors.Is(err, genus.ErrLimit):
		return Shortfall(fmt.Sprintf("%v; raise --max-positions", err)), true
	case errors.Is(err, monoid.ErrInfinite):
		return Shortfall(fmt.Sprintf("%v; is a relation missing? No misjudged sum was found", err)), true
	case errors.Is(err, monoid.ErrOrder), errors.Is(err, monoid.ErrCompletion):
		return Shortfall(fmt.Sprintf("%v; raise --max-order, which is %d", err, o.MaxOrder)), true
	case errors.Is(err, monoid.ErrHeaps):
		return Shortfall(fmt.Sprintf("%v, %d; raise --max-heaps", err, o.MaxHeaps)), true
	}
	return "", false
}

// addressable is more than any machine has, and less than Go's allocator panics at.
const addressable = min(1<<46, math.MaxInt)

// Need is a lower bound on what some values cost.
type Need struct {
	Heaps   int64
	Seconds float64
	Bytes   int64
}

// Afford returns a shortfall if the need is plainly past a limit.
func (o *Limits) Afford(n Need) error {
	var limit string
	switch {
	case n.Heaps > o.MaxHeaps:
		limit = fmt.Sprintf("the limit is %d heaps; raise --max-heaps", o.MaxHeaps)
	case n.Heaps == math.MaxInt64:
		limit = "no value of --max-heaps allows that"
	case n.Seconds > o.Timeout.Seconds():
		limit = "that is more than the time allowed; raise --timeout"
	case n.Bytes > o.MaxMemory || n.Bytes > addressable:
		limit = fmt.Sprintf("the limit is %s; raise --max-memory", roughBytes(o.MaxMemory))
	default:
		return nil
	}
	heaps := fmt.Sprint(n.Heaps)
	if n.Heaps == math.MaxInt64 {
		heaps = "2^63 or more"
	}
	var costs []string
	if n.Seconds >= 1 {
		costs = append(costs, RoughTime(n.Seconds)+" (probably many times that)")
	}
	if n.Bytes >= 1<<20 {
		costs = append(costs, roughBytes(n.Bytes))
	}
	if costs != nil {
		return Shortfall(fmt.Sprintf("it needs %s heaps, and at least %s; %s", heaps, strings.Join(costs, " and "), limit))
	}
	return Shortfall(fmt.Sprintf("it needs %s heaps; %s", heaps, limit))
}

// RoughTime writes a time in its largest unit.
func RoughTime(seconds float64) string {
	const day = 24 * time.Hour
	for _, unit := range []struct {
		name   string
		length time.Duration
	}{{"years", 365 * day}, {"months", 30 * day}, {"days", day}, {"hours", time.Hour}, {"minutes", time.Minute}} {
		// It is rounded down, since many a message says "at least", but for a count that only just falls short.
		if count := math.Floor(seconds/unit.length.Seconds() + 0.05); count >= 10 {
			return fmt.Sprintf("%.3g %s", count, unit.name)
		} else if count >= 2 {
			return strings.Fields("two three four five six seven eight nine")[int(count)-2] + " " + unit.name
		}
	}
	if count := fmt.Sprintf("%.3g", seconds); count != "1" {
		return count + " seconds"
	}
	return "one second"
}

func roughBytes(bytes int64) string {
	size, units := float64(bytes), []string{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	for ; size >= 1000; units = units[1:] {
		size /= 1024
	}
	return fmt.Sprintf("%.3g %s", size, units[0])
}
