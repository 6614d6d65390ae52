package coq

import "github.com/mexcheck/mexcheck/engine"

// grundyReader tries each unequal split once, and twice more with the pass.
func grundyReader(s engine.Sequence, heaps float64) reader {
	const secondsAHeap, secondsASplit, bytesAHeap = 10e-6, 0.6e-6, 1000
	splits := heaps * heaps / 4
	if s.WithPass() {
		splits *= 3
	}
	return reader{"(Grundys.reader _)", cost{heaps, heaps*secondsAHeap + splits*secondsASplit, heaps * bytesAHeap}}
}
