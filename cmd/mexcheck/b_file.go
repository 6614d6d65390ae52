package main

import (
	"io"
	"strconv"
)

// bFile prints lines of a heap and its value.
type bFile struct {
	w      io.Writer
	buffer [1 << 16]byte
}

// print writes the lines for heaps first to last. Formatting each number anew
// would take several times as long as computing its value.
func (f *bFile) print(first, last int64, value func(int64) uint64) error {
	const longestLine = 48
	var tens [24]byte // n without its last digit
	width, used := 0, 0
	for n := first; n <= last; {
		if n >= 10 {
			width = len(strconv.AppendInt(tens[:0], n/10, 10))
		}
		for digit := byte(n % 10); digit < 10 && n <= last; digit, n = digit+1, n+1 {
			line := f.buffer[used : used+longestLine]
			*(*[24]byte)(line) = tens
			line[width], line[width+1] = '0'+digit, ' '
			end := width + 2
			if v := value(n); v < 100 {
				line[end] = '0' + byte(v/10)
				end += int(v+118) >> 7 // the tens digit stays only if v ≥ 10
				line[end] = '0' + byte(v%10)
				end++
			} else {
				end = len(strconv.AppendUint(line[:end], v, 10))
			}
			line[end] = '\n'
			used += end + 1
		}
		if n > last || used > len(f.buffer)-10*longestLine {
			if _, err := f.w.Write(f.buffer[:used]); err != nil {
				return err
			}
			used = 0
		}
	}
	return nil
}
