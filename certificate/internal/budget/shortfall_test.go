package budget

import (
	"testing"
	"time"
)

func TestRoughTime(t *testing.T) {
	const day = 24 * time.Hour
	for length, want := range map[time.Duration]string{
		time.Second: "one second", 116 * time.Second: "116 seconds", 118 * time.Second: "two minutes",
		9 * time.Minute: "nine minutes", 10 * time.Minute: "10 minutes",
		58 * day: "58 days", 1429*time.Hour + 10*time.Minute + 16*time.Second: "two months", 730 * day: "two years",
	} {
		if got := RoughTime(length.Seconds()); got != want {
			t.Errorf("%s is %q, not %q", length, got, want)
		}
	}
}
