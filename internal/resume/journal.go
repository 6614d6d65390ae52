package resume

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
)

// journal is a file that only grows, by lines of the form "CHECKSUM KEY TEXT". Each line
// is one write, which a kill cannot lose, and stands alone, so damage costs only that line.
type journal struct {
	file     *os.File
	identity string
	places   map[key]place // of the lines that were there at the start
	damaged  int
}

type key [16]byte

type place struct{ offset, length int64 }

const (
	checksumEnd = len("0123abcd ")
	keyEnd      = checksumEnd + 2*len(key{}) + len(" ")
)

func openJournal(path, identity string) (*journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return nil, err
	}
	j := &journal{file: file, identity: identity, places: map[key]place{}}
	if err := j.index(); err != nil {
		file.Close()
		return nil, err
	}
	return j, nil
}

func (j *journal) index() error {
	lines := bufio.NewReader(j.file)
	for offset := int64(0); ; {
		line, err := lines.ReadBytes('\n')
		if err != nil && err != io.EOF {
			return err
		}
		if k, _, ok := parse(line); ok {
			j.places[k] = place{offset, int64(len(line))}
		} else if len(line) > 0 && !bytes.HasSuffix(line, []byte(noted)) {
			j.damaged++
		}
		if offset += int64(len(line)); err == nil {
			continue
		}
		if len(line) > 0 { // or the next line would join it
			_, err = j.file.WriteString(noted)
			return err
		}
		return nil
	}
}

// noted ends a line that was cut short, so that it is reported only once.
const noted = " (cut short)\n"

func checksum(rest []byte) []byte { return fmt.Appendf(nil, "%08x ", crc32.ChecksumIEEE(rest)) }

func parse(line []byte) (k key, text []byte, ok bool) {
	if len(line) < keyEnd || !bytes.Equal(line[:checksumEnd], checksum(line[checksumEnd:])) {
		return k, nil, false
	}
	_, err := hex.Decode(k[:], line[checksumEnd:keyEnd-1])
	return k, line[keyEnd:], err == nil
}

func (j *journal) keyOf(about []byte) key {
	digest := sha256.Sum256(slices.Concat([]byte(j.identity), about))
	return key(digest[:len(key{})])
}

// get checks the line again, since the file may have changed since it was indexed.
func (j *journal) get(about []byte) ([]byte, bool) {
	if len(j.places) == 0 {
		return nil, false
	}
	wanted := j.keyOf(about)
	at, ok := j.places[wanted]
	if !ok {
		return nil, false
	}
	line := make([]byte, at.length)
	_, err := j.file.ReadAt(line, at.offset)
	k, text, ok := parse(line)
	return text, err == nil && ok && k == wanted
}

func (j *journal) put(about, text []byte) error {
	line := fmt.Appendf(make([]byte, checksumEnd, keyEnd+len(text)+1), "%x %s\n", j.keyOf(about), text)
	copy(line, checksum(line[checksumEnd:]))
	_, err := j.file.Write(line)
	return err
}
