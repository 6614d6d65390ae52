package guess

// residue is the sequence v(r + kp).
type residue struct {
	v    []int64
	r, p int
}

func (s residue) at(k int) int64 { return s.v[s.r+k*s.p] }
func (s residue) last() int      { return (len(s.v) - 1 - s.r) / s.p }

// trend is base + slope·k + ruler·lowbit(k - shift).
type trend struct {
	base, slope, ruler int64
	shift              int
}

func (t trend) at(k int) int64 {
	return t.base + t.slope*int64(k) + t.ruler*int64(lowbit(k-t.shift))
}

func lowbit(x int) int  { return x & -x }
func isPow2(x int) bool { return x > 0 && x == lowbit(x) }

// fitTrend returns the trend that leaves the fewest strays, if they are few enough.
func fitTrend(s residue) (best trend, fits bool) {
	last := s.last()
	fewest := min(maxStrays, last/6) + 1
	try := func(t trend) {
		strays := 0
		for k := last; k > last/3 && strays < fewest && t.slope >= 0; k-- {
			if t.at(k) != s.at(k) {
				strays++
			}
		}
		if strays < fewest && t.slope >= 0 {
			best, fewest, fits = t, strays, true
		}
	}
	for k := last; k > last-5; k-- {
		slope := s.at(k) - s.at(k-1)
		try(trend{base: s.at(k) - slope*int64(k), slope: slope})
	}
	for i := 0; i < min(last/2, 128) && fewest > 2; i++ { // two strays are a chain, and no ruler
		shift := (i + 1) / 2 * (2*(i%2) - 1) // 0, 1, -1, 2, …
		k := last - 1 - (last-1-shift-2)%4   // its lowbit is 2, and that of its neighbours 1
		t := trend{slope: (s.at(k+1) - s.at(k-1)) / 2, shift: shift}
		t.ruler = s.at(k) - s.at(k-1) - t.slope
		t.base = s.at(k) - t.at(k)
		try(t)
	}
	return best, fits
}
