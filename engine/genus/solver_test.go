package genus

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
)

func position(t testing.TB, text string) Position {
	t.Helper()
	p, err := ParsePosition(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// These come from a separate implementation.
var knownGenera = map[string]string{
	"nim:0":                        "0^120",
	"0.07:1":                       "0^120",
	"nim:1":                        "1^031",
	"nim:8":                        "8^8(10)",
	"nim:2 + nim:2":                "0^02",
	"0.77:5":                       "4^146",
	"0.77:1 + 0.77:5":              "5^057",
	"4.76:6 + 4.76:8":              "6^3157846",
	"0.127:1 + 0.127:10":           "3^0531",
	"0.127:13 + 0.127:10":          "3^31",
	"0.6:15 + 0.6:18":              "0^720",
	"4.141:5 + 4.141:6 + 4.141:9":  "1^031",
	"0.402:4 + 0.402:8 + 0.402:10": "0^120",
}

func TestKnownGeneraFromManyGoroutines(t *testing.T) {
	solver := NewSolver(DefaultMaxPositions)
	var group sync.WaitGroup
	for text, want := range knownGenera {
		p := position(t, text)
		group.Go(func() {
			if got, err := solver.Genus(t.Context(), p); err != nil || got.String() != want {
				t.Errorf("%s is %v, %v; want %s", text, got, err, want)
			}
		})
	}
	group.Wait()
}

func TestLimitIsExact(t *testing.T) {
	for text, need := range map[string]int{
		"nim:0":                                1,
		"nim:9":                                10,
		"nim:3 + 0.3:4":                        4 * 5,
		"0.77:19":                              627,    // the partitions of 20
		"nim:1000":                             2503,   // 500,500 moves
		strings.Repeat("nim:1+", 19) + "nim:1": 21 + 4, // four have over 16 heaps
	} {
		if _, err := NewSolver(need).Genus(t.Context(), position(t, text)); err != nil {
			t.Errorf("%s within %d: %v", text, need, err)
		}
		if _, err := NewSolver(need-1).Genus(t.Context(), position(t, text)); !errors.Is(err, ErrLimit) {
			t.Errorf("%s within %d: %v, want the limit", text, need-1, err)
		}
	}
}

func TestLimitIgnoresEarlierCalls(t *testing.T) {
	var positions []Position
	for n := range 25 {
		for _, text := range []string{
			fmt.Sprint("0.77:", n), fmt.Sprint("nim:", 25*n), fmt.Sprint("0.F:", n), fmt.Sprint("nim:3 + 4.6:", n),
		} {
			positions = append(positions, position(t, text))
		}
	}
	const limit = 500
	shared, refused := NewSolver(limit), 0
	for range 2 {
		for _, p := range positions {
			want, wantErr := NewSolver(limit).Genus(t.Context(), p)
			got, err := shared.Genus(t.Context(), p)
			if got != want || fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Errorf("%v is %v, %v after others, but %v, %v alone", p, got, err, want, wantErr)
			}
			if err != nil {
				refused++
			}
		}
		slices.Reverse(positions)
	}
	if refused == 0 || refused == 2*len(positions) {
		t.Errorf("%d were refused: the positions do not straddle the limit", refused)
	}
}

func TestHugePositionsAreRefusedEarly(t *testing.T) {
	var wide []string
	for n := range 1000 {
		wide = append(wide, fmt.Sprint("0.77:", n+1))
	}
	for _, text := range []string{
		"allbut(7):100000", "0.(4):2000000", "0.(8):137438953471", "nim:100000", "nim:4294967295", "0.77:100000", "0.F:100000", "0.8:4294967297", "0.3:137438953472", "C." + strings.Repeat("F", 1000) + ":4294967295",
		strings.Join(wide, "+"), strings.Repeat("0.77:9+", 100_000) + "nim:1",
	} {
		g := newGraph(DefaultMaxPositions)
		if _, err := g.solve(t.Context(), position(t, text)); !errors.Is(err, ErrLimit) {
			t.Errorf("%.40s: %v, want the limit", text, err)
		}
		if len(g.store.records) > 100<<20 || g.store.count > 100_000 {
			t.Errorf("%.40s took %d positions in %d bytes to refuse", text, g.store.count, len(g.store.records))
		}
	}
	for _, size := range []uint64{largestHeap + 1, largestHeap + 3, 1e15, math.MaxUint64} {
		if _, err := NewSolver(math.MaxInt).Genus(t.Context(), Sum(Heap{Game: nim, Size: size})); !errors.Is(err, ErrLimit) {
			t.Errorf("nim:%d: %v, want the limit", size, err)
		}
	}
}

func TestLongAndWidePositions(t *testing.T) {
	for text, want := range map[string]string{
		"0.3:300001":                            "1^031", // every move is forced
		strings.Repeat("nim:1+", 999) + "nim:1": "0^120",
		"0.1:18446744073709551615":              "0^120",
		"0.3:129 + nim:130":                     "131^(131)(129)",
		"nim:300 + nim:5":                       "297^(297)(299)",
		"nim:4200":                              "4200^(4200)(4202)", // more moves than maxKept
	} {
		if got, err := NewSolver(DefaultMaxPositions).Genus(t.Context(), position(t, text)); err != nil || got.String() != want {
			t.Errorf("%.40s is %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestAFailedCallKeepsWhatWasSolved(t *testing.T) {
	solver, kayles := NewSolver(5000), position(t, "0.77:19")
	want, _ := solver.Genus(t.Context(), kayles)
	for _, text := range []string{"0.77:40", "0.07:60 + 0.77:3", "nim:100000", "0.6:5 + nim:137438953472"} {
		if _, err := solver.Genus(t.Context(), position(t, text)); !errors.Is(err, ErrLimit) {
			t.Fatalf("%s: %v, want the limit", text, err)
		}
		if _, err := solver.Genus(&fuse{t.Context(), 300}, position(t, "0.137:25")); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v, want the context's error", err)
		}
		// A context that allows no step of work shows that the answer is looked up.
		for game, move := range kayles.Moves() {
			to := kayles.After(game, move)
			if _, err := solver.Genus(&fuse{t.Context(), 1}, to); err != nil {
				t.Fatalf("after %s, %v is not known: %v", text, to, err)
			}
		}
		g := <-solver.turn
		if solver.turn <- g; g.positions != 627 || g.store.count != 627 || len(g.games) != 1 || len(g.numbers) != 1 {
			t.Fatalf("after %s the graph holds %d positions of %d games", text, g.store.count, len(g.games))
		}
	}
	if got, err := solver.Genus(t.Context(), kayles); got != want || err != nil {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestHeapsOfSetsWithLargeMembers(t *testing.T) {
	for text, want := range map[string]string{
		"subtraction(100000000):137438953471": "0^120", // 1,374 forced moves
		"{100000000}:100000000":               "1^031",
		"allbut(1,100000000):3":               "1^031",
		"0.(3):2 + nim:2":                     "0^02",
		"0.(01):137438953470":                 "1^031",
	} {
		if got, err := NewSolver(2000).Genus(t.Context(), position(t, text)); err != nil || got.String() != want {
			t.Errorf("%s is %v, %v; want %s", text, got, err, want)
		}
	}
	if _, err := NewSolver(2000).Genus(t.Context(), position(t, "{100000000}:137438953472")); !errors.Is(err, ErrHeap) {
		t.Errorf("one bean more gives %v", err)
	}
}

// fuse is a context that is cancelled after it has been asked some times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingAtAnyPointLeavesTheSolverSound(t *testing.T) {
	small, large := position(t, "0.77:3"), position(t, "0.77:1 + 0.77:5")
	for left := 0; ; left++ {
		solver := NewSolver(DefaultMaxPositions)
		if _, err := solver.Genus(t.Context(), small); err != nil {
			t.Fatal(err)
		}
		_, cancelled := solver.Genus(&fuse{t.Context(), left}, large)
		if got, err := solver.Genus(t.Context(), large); err != nil || got.String() != "5^057" {
			t.Fatalf("after a cancellation at step %d: %v, %v", left, got, err)
		}
		if cancelled == nil && left < 10 || cancelled != nil && !errors.Is(cancelled, context.Canceled) {
			t.Fatalf("cancelled at step %d: %v", left, cancelled)
		} else if cancelled == nil {
			return
		}
	}
}

func TestWaitingHonoursTheContext(t *testing.T) {
	solver := NewSolver(DefaultMaxPositions)
	<-solver.turn // another call has the graph
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := solver.Genus(&fuse{ctx, 1}, Position{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
