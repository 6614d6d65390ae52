// Package progress shows how far long work has come, on a terminal only.
package progress

import (
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/mexcheck/mexcheck/certificate/proof"
)

const (
	delay   = 500 * time.Millisecond // work that ends sooner shows nothing
	refresh = 150 * time.Millisecond
)

// Display is one line, redrawn with carriage returns and spaces, which every
// terminal knows. A nil Display, as when there is no terminal, does nothing.
type Display struct {
	mutex sync.Mutex
	state state

	screenMutex sync.Mutex // apart, so that a stopped terminal never holds up the work
	screen      io.Writer
	columns     func() int
	timer       *time.Timer
	drawn       int  // columns
	midLine     bool // other output has not ended its line
	closed      bool
}

// IsTerminal reports whether a stream is a terminal.
func IsTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// Start returns a display on stderr, or nil if that is not a terminal that can redraw a line.
func Start(stderr io.Writer) *Display {
	if !IsTerminal(stderr) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	return start(stderr, func() int {
		if width, _, err := term.GetSize(int(stderr.(*os.File).Fd())); err == nil && width > 0 {
			return width
		}
		return 80
	})
}

func start(screen io.Writer, columns func() int) *Display {
	d := &Display{state: state{started: time.Now()}, screen: screen, columns: columns}
	d.screenMutex.Lock()
	defer d.screenMutex.Unlock()
	d.timer = time.AfterFunc(delay, d.redraw)
	return d
}

func (d *Display) redraw() {
	d.screenMutex.Lock()
	defer d.screenMutex.Unlock()
	if d.closed {
		return
	}
	d.timer.Reset(refresh)
	if d.midLine {
		return
	}
	var line []rune
	d.update(func(s *state) { line = []rune(s.describe(time.Now())) })
	line = line[:min(len(line), d.columns()-1)] // a line that wrapped could not be erased
	io.WriteString(d.screen, "\r"+string(line)+strings.Repeat(" ", max(0, d.drawn-len(line))))
	d.drawn = len(line)
}

func (d *Display) erase() {
	if d.drawn > 0 {
		io.WriteString(d.screen, "\r"+strings.Repeat(" ", d.drawn)+"\r")
		d.drawn = 0
	}
}

func (d *Display) update(change func(*state)) {
	if d != nil {
		d.mutex.Lock()
		defer d.mutex.Unlock()
		change(&d.state)
	}
}

// SetTotal says how many items there are.
func (d *Display) SetTotal(total int64) { d.update(func(s *state) { s.total = total }) }

// Judged counts one result.
func (d *Display) Judged(status proof.Status) {
	d.update(func(s *state) { s.done++; s.tally.Add(status) })
}

// Done counts one item that is not a result.
func (d *Display) Done() { d.update(func(s *state) { s.done++ }) }

// Heaps notes how far a computation of values has come.
func (d *Display) Heaps(p proof.Progress) { d.update(func(s *state) { s.noteHeaps(p, time.Now()) }) }

// Above returns a writer for out that does not run into the bar.
func (d *Display) Above(out io.Writer) io.Writer {
	if d == nil || !IsTerminal(out) {
		return out
	}
	return aboveBar{d, out}
}

type aboveBar struct {
	*Display
	out io.Writer
}

func (a aboveBar) Write(p []byte) (int, error) {
	a.screenMutex.Lock()
	defer a.screenMutex.Unlock()
	if len(p) > 0 {
		a.erase()
		a.midLine = p[len(p)-1] != '\n'
	}
	return a.out.Write(p)
}

// Close removes the bar. It may be called more than once.
func (d *Display) Close() {
	if d == nil {
		return
	}
	d.screenMutex.Lock()
	defer d.screenMutex.Unlock()
	d.timer.Stop()
	d.erase()
	d.closed = true
}
