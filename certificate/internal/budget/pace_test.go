package budget

import (
	"context"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mexcheck/mexcheck/engine"
)

// These run on a made-up clock, which moves only when every goroutine waits.

// work is a made-up computation, whose heaps are a function of the seconds that it has had.
type work struct {
	heaps          func(seconds float64) float64
	growth         Growth
	last, required int64
	timeout        time.Duration
	others         int           // claims in hand
	waits          time.Duration // before each step
}

func steady(seconds float64) float64     { return 1000 * seconds }
func slowing(seconds float64) float64    { return 1000 * math.Sqrt(seconds) }
func quadratic() (likely, least float64) { return 2, 2 }

// run returns how the work ended, after how many of its seconds, and what it last showed.
func (w work) run(ctx context.Context) (ending string, seconds float64, shown Progress) {
	ledger, limits := NewLedger(0), Limits{Timeout: w.timeout, Progress: func(p Progress) { shown = p }}
	Open(ctx, limits, ledger).Close()
	for range w.others {
		defer Open(ctx, limits, ledger).Close()
	}
	b := Open(ctx, limits, ledger)
	defer b.Close()
	defer b.Require(w.required)()
	for step := 0; ; step++ {
		seconds = float64(step) / 8
		heap := int64(w.heaps(seconds))
		if heap >= w.last {
			return "finished", seconds, shown
		} else if b.Context().Err() != nil {
			return "timed out", seconds, shown
		} else if err := b.Pace(engine.Sequence{}, heap, w.last, w.growth); err != nil {
			return err.Error(), seconds, shown
		}
		b.Pause(func() error { time.Sleep(w.waits); return nil })
		time.Sleep(time.Second / 8)
	}
}

func TestOnlyHopelessWorkIsGivenUp(t *testing.T) {
	const minute, million = time.Minute, 1_000_000
	mayTurn := GrowthOf(engine.Block{Quadratic: true})
	turns := func(s float64) float64 { return slowing(s) + max(0, s-2.5)*million }
	stalls := func(s float64) float64 { return steady(min(s, 1) + max(0, s-40)) }
	crawls := func(s float64) float64 { return steady(s/100 + min(s, 1) + max(0, s-3.5)) }
	crowded := func(s float64) float64 { return steady(s/10 + max(0, s-10)) }
	for name, c := range map[string]struct {
		work
		want string
	}{
		"linear":               {work{steady, Linear, million, million, minute, 0, 0}, "up to heap 3000 the rest would take about 16 minutes; raise --timeout"},
		"quadratic":            {work{slowing, quadratic, 20_000, 20_000, minute, 0, 0}, "about six minutes"},
		"quadratic for now":    {work{slowing, mayTurn, million, million, minute, 0, 0}, "about 11 days"},
		"with waits":           {work{steady, Linear, million, million, minute, 0, time.Hour}, "about 16 minutes"},
		"with no limit":        {work{steady, Linear, 1e10, 1e10, math.MaxInt64, 0, 0}, "about three months"},
		"just in time":         {work{steady, Linear, 59_000, 59_000, minute, 0, 0}, "finished"},
		"quadratic, in time":   {work{slowing, quadratic, 7700, 7700, minute, 0, 0}, "finished"},
		"in time, with waits":  {work{steady, Linear, 59_000, 59_000, minute, 0, time.Hour}, "finished"},
		"a period comes early": {work{turns, mayTurn, 50 * million, 50 * million, minute, 0, 0}, "finished"},
		"it turns linear":      {work{func(s float64) float64 { return slowing(s) + max(0, s-10)*500 }, mayTurn, 20_000, 20_000, minute, 0, 0}, "finished"},
		"it gains threefold":   {work{func(s float64) float64 { return steady(s + 2*max(0, s-5)) }, Linear, 160_000, 160_000, minute, 0, 0}, "finished"},
		"it stalls":            {work{stalls, Linear, 20_000, 20_000, minute, 0, 0}, "finished"},
		"it crawls a while":    {work{crawls, Linear, 50_000, 50_000, minute, 0, 0}, "finished"},
		"the others end":       {work{crowded, Linear, 50_000, 50_000, minute, 9, 0}, "finished"},
		"it may be refuted":    {work{steady, Linear, million, 50_000, minute, 0, 0}, "timed out"},
		"a search":             {work{steady, Linear, million, 0, minute, 0, 0}, "timed out"},
	} {
		synctest.Test(t, func(t *testing.T) {
			got, seconds, _ := c.run(t.Context())
			if !strings.Contains(got, c.want) || strings.Contains(got, "raise") && seconds != 3 {
				t.Errorf("%s: after %v seconds, %s", name, seconds, got)
			}
		})
	}
}

func TestADeadlineOfTheWholeRunCountsToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if got, _, _ := (work{steady, Linear, 1e6, 1e6, math.MaxInt64, 0, 0}).run(ctx); !strings.Contains(got, "16 minutes") {
			t.Error(got)
		}
	})
}

func TestTheTimeLeftIsToTheNearerEnd(t *testing.T) {
	for _, c := range []struct {
		work
		left     time.Duration // after ten seconds
		timesOut bool
	}{
		{work{steady, Linear, 30_000, 0, time.Minute, 0, 0}, 20 * time.Second, false},
		{work{slowing, quadratic, 6000, 0, time.Minute, 0, 0}, 26 * time.Second, false},
		{work{slowing, quadratic, 9000, 0, time.Minute, 0, 0}, 50 * time.Second, true},
		{work{steady, Linear, math.MaxInt64, 0, time.Minute, 0, 0}, 50 * time.Second, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(10*time.Second+time.Millisecond, cancel)
			if _, _, p := c.run(ctx); p.Left.Round(time.Second) != c.left || p.TimesOut != c.timesOut {
				t.Errorf("got %+v, want %v", p, c.left)
			}
		})
	}
}

// The powers are those of the definition: a heap has about n splits in two, and n² in three.
func TestHowWorkGrows(t *testing.T) {
	for _, c := range []struct {
		game          string
		pass          engine.Pass
		onlyReference bool
		want          float64
	}{
		{"0.333", engine.HeapPass, false, 1},
		{"0.77", engine.HeapPass, false, 1}, // by its period
		{"0.3F", engine.NoPass, false, 2},
		{"0.77", engine.NoPass, true, 2},
		{"0.3F", engine.NoPass, true, 3},
	} {
		code, err := engine.ParseCode(c.game)
		if err != nil {
			t.Fatal(err)
		}
		b := Budget{limits: Limits{OnlyReference: c.onlyReference}}
		likely, least := b.Cost(engine.Sequence{Game: code, Pass: c.pass}, new(ListingOf(code))).Growth(1000, 1_000_000)()
		if !(math.Abs(likely-c.want) < 0.05 && math.Abs(least-c.want) < 0.05) {
			t.Errorf("%+v: got %v and %v", c, likely, least)
		}
	}
}
