package genus

import "slices"

// recurrence computes the genus of a position from those of its options.
// It knows each symbol by a number.
type recurrence struct {
	symbols []Symbol
	numbers map[Symbol]uint32

	// Scratch space. Between calls isListed is all false.
	isListed []bool // by number
	distinct []Symbol
	isOption []bool // by value
	terms    []uint64
}

// symbolOf returns the number of the genus of a position whose options have
// these numbers. It overwrites options.
func (r *recurrence) symbolOf(options []uint32) uint32 {
	r.distinct = r.distinct[:0]
	settled := 0
	for _, number := range options {
		if !r.isListed[number] {
			r.isListed[number] = true
			options[len(r.distinct)] = number
			r.distinct = append(r.distinct, r.symbols[number])
			settled = max(settled, r.symbols[number].settled())
		}
	}
	for _, number := range options[:len(r.distinct)] {
		r.isListed[number] = false
	}

	// A mex of n values is at most n, so larger values need no mark.
	r.isOption = append(r.isOption[:0], make([]bool, len(r.distinct)+3)...)
	for _, option := range r.distinct {
		r.mark(option.base)
	}
	base := r.takeMex()

	// The options alternate from index settled, so the position does from the next.
	r.terms = r.terms[:0]
	for k := range settled + 2 {
		for _, option := range r.distinct {
			r.mark(option.Term(k))
		}
		if k > 0 {
			r.mark(r.terms[k-1])     // take a whole added heap
			r.mark(r.terms[k-1] ^ 1) // or one bean of it
		} else if len(options) == 0 {
			r.mark(0) // who cannot move has won, so the value is 1
		}
		r.terms = append(r.terms, r.takeMex())
	}
	return r.number(newSymbol(base, r.terms...))
}

func (r *recurrence) mark(value uint64) {
	if value < uint64(len(r.isOption)) {
		r.isOption[value] = true
	}
}

// takeMex returns the least value not marked, and clears the marks.
func (r *recurrence) takeMex() uint64 {
	mex := slices.Index(r.isOption, false)
	clear(r.isOption)
	return uint64(mex)
}

func (r *recurrence) number(symbol Symbol) uint32 {
	number, known := r.numbers[symbol]
	if !known {
		number = uint32(len(r.symbols))
		r.numbers[symbol] = number
		r.symbols = append(r.symbols, symbol)
		r.isListed = append(r.isListed, false)
	}
	return number
}
