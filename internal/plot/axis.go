package plot

// axis maps the whole numbers from low to high onto pixels, with a margin at
// each end so that no mark lies on the frame.
type axis struct {
	low, high  uint64
	start, end float64 // the pixels of low and of high
}

// The conversion keeps a processor from fusing the two steps, so that every machine draws the same bytes.
func (a axis) at(value uint64) float64 { return a.start + float64(a.unit()*float64(value-a.low)) }

// unit is the pixels from one whole number to the next.
func (a axis) unit() float64 { return (a.end - a.start) / float64(max(a.high-a.low, 1)) }

// ticks are the multiples of 1, 2 or 5 times a power of ten, at most one more than gaps.
func (a axis) ticks(gaps uint64) []uint64 {
	step := roundStep((a.high - a.low + gaps - 1) / gaps)
	var ticks []uint64
	for tick := (a.low + step - 1) / step * step; tick <= a.high; tick += step {
		ticks = append(ticks, tick)
	}
	return ticks
}

func roundStep(atLeast uint64) uint64 {
	for power := uint64(1); ; power *= 10 {
		for _, digit := range []uint64{1, 2, 5} {
			if digit*power >= atLeast {
				return digit * power
			}
		}
	}
}
