// Package progress shows how far long work has come, on a terminal only.
package progress

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/mexcheck/mexcheck/certificate/proof"
)

// Work that ends sooner shows nothing.
const delay = 500 * time.Millisecond

// Display is a progress bar. A nil Display, as when there is no terminal, does nothing.
type Display struct {
	timer *time.Timer

	barMutex sync.Mutex // never taken by the bar's own goroutines
	bars     *mpb.Progress
	bar      *mpb.Bar
	closed   bool

	mutex sync.Mutex
	state state
}

// IsTerminal reports whether a stream is a terminal.
func IsTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// Start returns a display on stderr, or nil if that is not a terminal.
func Start(stderr io.Writer) *Display {
	if !IsTerminal(stderr) {
		return nil
	}
	d := &Display{state: state{started: time.Now()}}
	d.timer = time.AfterFunc(delay, func() {
		d.barMutex.Lock()
		defer d.barMutex.Unlock()
		if !d.closed {
			d.bars = mpb.New(mpb.WithOutput(stderr))
			d.bar = d.bars.New(0, mpb.NopStyle(), mpb.PrependDecorators(decor.Any(d.text)))
		}
	})
	return d
}

func (d *Display) text(decor.Statistics) (text string) {
	d.update(func(s *state) { text = s.describe(time.Now()) })
	return text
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
	a.barMutex.Lock()
	defer a.barMutex.Unlock()
	if a.bars == nil || a.closed {
		return a.out.Write(p)
	}
	return a.bars.Write(p)
}

// Close removes the bar. It may be called more than once.
func (d *Display) Close() {
	if d == nil {
		return
	}
	d.timer.Stop()
	d.barMutex.Lock()
	defer d.barMutex.Unlock()
	if !d.closed && d.bars != nil {
		d.bar.Abort(true)
		d.bars.Wait()
	}
	d.closed = true
}
