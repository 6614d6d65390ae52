package proof

import (
	"errors"
	"slices"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// scanSpike feeds a scan one heap at a time, so that it can stop at any heap.
// The values are 0, but for a 1 at each heap in odd. It returns the last heap read.
func scanSpike(t *testing.T, claim certificate.Regularity, reach int64, odd ...int64) (*longScan, int64) {
	t.Helper()
	s := &longScan{trial: newTrial(&sequences{options: &Options{MaxMemory: 1 << 20}}, claim), ring: ring{p: int(claim.Relation.P)}}
	for heap := range int64(10000) {
		value := []uint8{0}
		if slices.Contains(odd, heap) {
			value[0] = 1
		}
		more, err := s.visit(fast.Block{First: heap, Bytes: [][]uint8{value}, Reach: reach})
		if err != nil {
			t.Fatal(err)
		}
		if !more {
			return s, heap
		}
	}
	t.Fatal("the scan does not stop")
	return nil, 0
}

func TestLongScanReadsExactlyItsWindow(t *testing.T) {
	const e, p, w, k = 40, 6, 9, 2
	for method, last := range map[certificate.Method]int64{certificate.Auto: e + p + w + k + 1, certificate.GuySmith: 2*(e+p) + k} {
		claim := longClaim(t, "0.77", e, p)
		claim.Method = method
		if s, read := scanSpike(t, claim, w, last+1); !s.holds || read != last {
			t.Errorf("%s: holds is %t after heap %d, and the window ends at %d", method, s.holds, read, last)
		}
		// An odd value first breaks the relation as G(n) up to heap e + p, and as G(n+p) after it.
		for odd, want := range map[int64]int64{e + 1: e + 1 + p, e + p + 1: e + p + 1, last: last} {
			if s, _ := scanSpike(t, claim, w, odd); s.holds || s.counterexample.Heap.Int64() != want {
				t.Errorf("%s: an odd value at heap %d gives %v, want heap %d", method, odd, s.counterexample, want)
			}
		}
		if s, _ := scanSpike(t, claim, w, e); !s.holds || s.least.E != e {
			t.Errorf("%s: an odd value at heap e gives holds %t and the least form %v", method, s.holds, s.least)
		}
	}
}

func TestLongScanTestsHeapZeroOnlyWhenEIsMinusOne(t *testing.T) {
	if s, _ := scanSpike(t, longClaim(t, "0.77", -1, 6), 9, 0); s.holds || s.counterexample.Heap.Int64() != 6 {
		t.Errorf("with e = -1, the counterexample is %v", s.counterexample)
	}
	if s, _ := scanSpike(t, longClaim(t, "0.77", 0, 6), 9, 0); !s.holds {
		t.Errorf("with e = 0, the counterexample is %v", s.counterexample)
	}
}

func TestARepairReadsTheWholeWindowOfItsOwnE(t *testing.T) {
	const e, p, w, k = 40, 6, 9, 2
	const raised = e + 1
	s, read := scanSpike(t, longClaim(t, "0.77", e, p), w, raised)
	if want := int64(raised + p + w + k + 1); read != want || s.repaired == nil || s.repaired.E != raised {
		t.Errorf("the repair is %v after heap %d, and its window ends at %d", s.repaired, read, want)
	}
}

func TestARepairIsGivenUpOnceEWouldRiseFar(t *testing.T) {
	const e, p, w = 40, 6, 9
	const furthest = e + e/8 + 4096
	for last, want := range map[int64]bool{furthest: true, furthest + 1: false} {
		var odd []int64 // too close for any window to close between them
		for heap := last; heap > e; heap -= p + 1 {
			odd = append(odd, heap)
		}
		if s, _ := scanSpike(t, longClaim(t, "0.77", e, p), w, odd...); (s.repaired != nil) != want {
			t.Errorf("with the last exception at %d, the repair is %v", last, s.repaired)
		}
	}
}

func TestLongScanNeedsAByteForEachHeapOfThePeriod(t *testing.T) {
	const p = 6
	for limit, want := range map[int64]error{p: nil, p - 1: fast.ErrMemory} {
		s := &longScan{trial: newTrial(&sequences{options: &Options{MaxMemory: limit}}, longClaim(t, "0.77", 40, p)), ring: ring{p: p}}
		if _, err := s.visit(fast.Block{Bytes: [][]uint8{{0}}}); !errors.Is(err, want) {
			t.Errorf("in %d bytes the error is %v, want %v", limit, err, want)
		}
	}
}
