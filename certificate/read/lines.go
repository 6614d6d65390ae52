package read

import (
	"bufio"
	"bytes"
	"slices"
)

// line is a line of text without its ending.
type line struct {
	number   int
	text     []byte
	tooLarge bool // and then text is not kept
}

func (l line) isBlank() bool { return !l.tooLarge && len(bytes.TrimSpace(l.text)) == 0 }

// lines splits text at LF, CR LF or CR. Unlike bufio.Scanner it goes on after
// a line that is too long.
type lines struct {
	text    *bufio.Reader
	count   int
	afterCR bool
	unread  []line
}

func (ls *lines) next() (line, bool) {
	if len(ls.unread) > 0 {
		first := ls.unread[0]
		ls.unread = ls.unread[1:]
		return first, true
	}
	l := line{number: ls.count + 1}
	for {
		if _, err := ls.text.Peek(1); err != nil {
			return ls.finish(l), len(l.text) > 0 || l.tooLarge
		}
		chunk, _ := ls.text.Peek(ls.text.Buffered())
		if ls.afterCR {
			if ls.afterCR = false; chunk[0] == '\n' {
				ls.text.Discard(1)
				continue
			}
		}
		end := bytes.IndexAny(chunk, "\r\n")
		if end >= 0 {
			ls.afterCR, chunk = chunk[end] == '\r', chunk[:end]
		}
		if l.tooLarge = l.tooLarge || len(l.text)+len(chunk) > MaxRecordBytes; l.tooLarge {
			l.text = nil
		} else {
			l.text = append(l.text, chunk...)
		}
		ls.text.Discard(len(chunk))
		if end >= 0 {
			ls.text.Discard(1)
			return ls.finish(l), true
		}
	}
}

func (ls *lines) finish(l line) line {
	ls.count++
	l.text = bytes.TrimPrefix(l.text, []byte("\uFEFF")) // where saved files were joined
	return l
}

// putBack makes next return these lines again.
func (ls *lines) putBack(again []line) { ls.unread = slices.Insert(ls.unread, 0, again...) }
