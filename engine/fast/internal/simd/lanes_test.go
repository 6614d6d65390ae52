package simd

import (
	"math/rand/v2"
	"testing"
)

func randomStrip(random *rand.Rand, ones int) (s Strip) {
	for i := range s {
		for j := range s[i] {
			for range ones {
				s[i][j] |= random.Uint64()
			}
		}
	}
	return s
}

func TestGatherJoinsThePickedRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for level := range Best() + 1 {
		const depth = 32
		planes, to, fulls := NewPlanes(3, depth), NewPlanes(1, 16)[0], 0
		var history [3][]Row
		for step := 0; step < 2000; step += StripRows {
			for i, p := range planes {
				s := randomStrip(random, 2)
				p.Set(step, &s)
				history[i] = append(history[i], s[:]...)
			}
			even, odd := randomStrip(random, 1), randomStrip(random, 1)
			u, want := Union{To: to, Even: &even, Odd: &odd}, even
			for i := 1; i < StripRows; i += 2 {
				want[i] = odd[i]
			}
			for range random.IntN(14) {
				plane, back := random.IntN(3), random.IntN(min(step, depth-StripRows)+1)
				u.Picks = append(u.Picks, planes[plane].Back(back))
				for i := range want {
					for j := range want[i] {
						want[i][j] |= history[plane][step+i-back][j]
					}
				}
			}
			full, wantFull := Gather(level, []Union{u}, step, step%3 == 0), true
			for i, row := range want {
				if wantFull = wantFull && row[0]&row[1]&row[2]&row[3] == ^uint64(0); *to.Row(step + i) != row {
					t.Fatalf("%s: step %d is wrong", level, step+i)
				}
			}
			if full != wantFull || *to.strip(0) != *to.strip(16) {
				t.Fatalf("%s: at step %d, full is %t, or the first strip differs from its copy", level, step, full)
			}
			if full {
				fulls++
			}
		}
		if fulls == 0 {
			t.Error("no union was full")
		}
	}
}

func TestMexFindsTheLeastNumberNotTaken(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for level := range Best() + 1 {
		for _, near := range [][]Term{nil, {{1, 0}, {7, 5}}, {{2, 3}, {3, 1}}, {{3, 0}}, {{4, 2}, {6, 0}}} {
			const numbers = 14
			planes, taken := NewPlanes(16, 16), NewPlanes(numbers, StripRows)
			mex := NewMex(planes, taken, near)
			var results [RowLanes][]int
			for step := 0; step < 40; step += StripRows {
				var given [numbers]Strip
				for x := range given {
					if x < 9 || step == 32 {
						given[x] = randomStrip(random, 2)
					}
					*taken[x].Strip() = given[x]
				}
				found, wantFound := mex.Find(level, step), true
				for n := step; n < step+StripRows; n++ {
					for lane := range results {
						bit := func(r *Row) bool { return r[lane/64]>>(lane%64)&1 == 1 }
						var isTaken [16]bool
						for x := range given {
							isTaken[x] = bit(&given[x][n-step])
						}
						for _, t := range near {
							if n >= t.Back && results[lane][n-t.Back] < numbers {
								isTaken[results[lane][n-t.Back]^int(t.Value)] = true
							}
						}
						want := 0
						for want < numbers && isTaken[want] {
							want++
						}
						results[lane], wantFound = append(results[lane], want), wantFound && want < numbers
						for x := range numbers {
							if bit(planes[x].Row(n)) != (x == want) || bit(&taken[x].Strip()[n-step]) != (want <= x) {
								t.Fatalf("%s, %v: step %d of lane %d is not %d", level, near, n, lane, want)
							}
						}
					}
				}
				if found != wantFound {
					t.Errorf("%s, %v: at step %d, found is %t", level, near, step, found)
				}
			}
		}
	}
}
