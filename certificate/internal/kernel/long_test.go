package kernel

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/bruteforce"
)

// listedTrail advances one heap at a time, and reads blocks of varying lengths and widths into one buffer.
type listedTrail struct {
	*listed
	last   int64
	planes [2][]uint8
}

// Trail gives G whatever it is asked for, so that only a rule's own precondition keeps it from H.
func (l *listed) Trail(engine.Sequence, int64) (Trail, error) {
	return &listedTrail{listed: l, last: -1}, nil
}

func (l *listedTrail) Known() (last, reach int64) { return l.last, l.reach }

func (l *listedTrail) Advance(int64) error {
	if l.last+1 == int64(len(l.G)) {
		return errPastLimit
	}
	l.last++
	l.read = max(l.read, l.last)
	return nil
}

func (l *listedTrail) Read(first int64) (engine.Block, error) {
	l.planes = [2][]uint8{l.planes[0][:0], l.planes[1][:0]}
	planes := 1 + first%3/2
	for _, x := range l.G[first : min(l.last, first+first%7)+1 : l.last+1] {
		l.planes[0], l.planes[1], planes = append(l.planes[0], uint8(x)), append(l.planes[1], uint8(x>>8)), max(planes, 1+int64(min(x>>8, 1)))
	}
	return engine.Block{First: first, Bytes: l.planes[:planes]}, nil
}

// With no use for the reach, a trail must give what the rules on stored values do.
func TestATrailGivesTheLeastFormAndCounterexample(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	// These values are no game's, so k is made large enough for each window to span all that is irregular.
	game := plain(t, "0.7"+strings.Repeat("0", 120)+"7")
	for range 500 {
		e, d := random.IntN(30), 1+random.IntN(12)
		G := make([]uint64, 1000)
		for n := range G {
			if G[n] = uint64(random.IntN(2)) << (8 * random.IntN(2)); n >= e+d {
				G[n] = G[n-d]
			}
		}
		r := certificate.Relation{E: int64(random.IntN(40) - 1), P: int64(d * (1 + random.IntN(8)))}
		out := mustCheck(t, &listed{G: G, reach: 1000}, certificate.Bare(game, r), plan.ShorterWindow{RaiseTo: 100})
		heap, expected := bruteforce.Counterexample(r, G[:GuySmithHeaps(game.Game, r)+1])
		if heap != heapOf(out.Fact) || out.Fact.IsTrue() != (heap < 0) || heap >= 0 && out.Fact.Counterexample().Expected.Uint64() != expected {
			t.Fatalf("%s of %v: refuted at %d, want %d", r, G[:60], heapOf(out.Fact), heap)
		}
		if want := least(certificate.Relation{E: int64(e), P: int64(d)}, G); !out.Least.Relation().Equal(want) {
			t.Fatalf("%s of %v: the least form is %s, want %s", r, G[:60], out.Least.Relation(), want)
		}
	}
}

// A stretch of w + k + 1 values decides each guess at the least form, and no shorter one does.
func TestTheLeastFormReadsExactlyItsWindows(t *testing.T) {
	const e, p, w, k = 400, 200, 9, 2
	for odd, want := range map[int64]int64{e + w + k + 1: p, e + w + k + 2: 1} {
		// The second is no game's sequence: it shows that nothing past the window is read.
		source := &listed{G: spike(1000, 1, e, odd, odd+p), reach: w}
		out := mustCheck(t, source, certificate.Bare(plain(t, "0.77"), certificate.Relation{E: e, P: p}), plan.ShorterWindow{})
		if got := out.Least.Relation().P; (got == p) != (want == p) {
			t.Errorf("with an odd value at heap %d, the least period is %d", odd, got)
		}
	}
}
