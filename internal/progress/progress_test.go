package progress

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// shown is what a terminal shows of a text, in which a carriage return goes back to the line's start.
func shown(text string) string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		var cells string
		for part := range strings.SplitSeq(line, "\r") {
			cells = part + cells[min(len(part), len(cells)):]
		}
		lines = append(lines, strings.TrimRight(cells, " "))
	}
	return strings.Join(lines, "\n")
}

func TestTheLineStaysBelowTheOutputAndLeavesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		columns := 80
		d := start(&screen, func() int { return columns })
		out := aboveBar{d, &screen}
		expect := func(after time.Duration, want string) {
			t.Helper()
			time.Sleep(after)
			synctest.Wait()
			d.screenMutex.Lock()
			defer d.screenMutex.Unlock()
			if got := shown(screen.String()); got != want {
				t.Errorf("the screen shows %q, not %q", got, want)
			}
		}
		d.Done()
		expect(delay-1, "")
		expect(1, "1 done, in 1s")
		io.WriteString(out, "half")
		expect(refresh, "half")
		io.WriteString(out, " a line\n")
		expect(refresh, "half a line\n1 done, in 1s")
		d.update(func(*state) { columns = 7 })
		expect(refresh, "half a line\n1 done")
		d.Close()
		expect(time.Hour, "half a line\n")
	})
}
