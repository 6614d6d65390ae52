package fast

import (
	"fmt"
	"math"
	"unsafe"
)

// addressable is more than any machine has, and less than Go's allocator
// panics at.
const addressable = min(1<<46, math.MaxInt)

// budget counts memory before it is taken.
type budget struct{ limit, used int64 }

func (b *budget) allows(bytes int64) bool {
	return bytes <= addressable && (b.limit <= 0 || bytes <= b.limit)
}

func (b *budget) take(bytes int64) error {
	if !b.allows(b.used + bytes) {
		return fmt.Errorf("%w: at least %d bytes", ErrMemory, b.used+bytes)
	}
	b.used += bytes
	return nil
}

// reserve raises the capacity of *s to at least n.
func reserve[S ~[]T, T any](b *budget, s *S, n int) error {
	if n <= cap(*s) {
		return nil
	}
	var element T
	if err := b.take(int64(n-cap(*s)) * int64(unsafe.Sizeof(element))); err != nil {
		return err
	}
	*s = append(make(S, 0, n), *s...)
	return nil
}

// lengthen pads *s with zeros to a length of at least n.
func lengthen[S ~[]T, T any](b *budget, s *S, n int) error {
	err := reserve(b, s, n)
	if err == nil && n > len(*s) {
		*s = (*s)[:n]
	}
	return err
}

// makeRoom lets one more element be appended to *s, whose length is to reach
// goal. Room to spare is given up before the budget is.
func makeRoom[T any](b *budget, s *[]T, goal int) error {
	n := len(*s)
	if n < cap(*s) || reserve(b, s, max(n+n/2, min(goal, 16*n+1024))) == nil {
		return nil
	}
	return reserve(b, s, goal)
}
