package values

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mexcheck/mexcheck/engine/genus"
)

// These run on a made-up clock, which moves only when every goroutine waits.

func TestPastTheTotalOnlyTheOldestClaimGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const total = 10 << 20
		store := NewStore(Options{TotalMemory: total, Timeout: time.Minute})
		oldest, fitting, waiting := store.Open(t.Context()), store.Open(t.Context()), store.Open(t.Context())
		defer fitting.Close()
		defer waiting.Close()
		if oldest.hold(forValues, total/2) != nil || fitting.hold(forSearch, total/2) != nil || oldest.hold(forValues, 5*total) != nil {
			t.Fatal("a claim is refused")
		}
		resumed := make(chan error, 1)
		go func() { resumed <- waiting.hold(forValues, total/2) }()
		time.Sleep(time.Hour)
		if len(resumed) > 0 {
			t.Fatal("a newer claim went on past the total")
		}
		oldest.Close()
		if err := <-resumed; err != nil || waiting.Context().Err() != nil {
			t.Fatalf("waiting gave %v, and its time is %v", err, waiting.Context().Err())
		}
		time.Sleep(time.Minute + time.Second)
		if waiting.Context().Err() == nil {
			t.Error("the clock did not start again")
		}
	})
}

func TestAGenusDoesNotSpendItsTimeWaitingForAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := NewStore(Options{MaxPositions: 100, Timeout: time.Minute})
		if err := store.solverTurn.Acquire(context.Background(), 1); err != nil {
			t.Fatal(err)
		}
		time.AfterFunc(time.Hour, func() { store.solverTurn.Release(1) })
		session := store.Open(t.Context())
		defer session.Close()
		two, _ := genus.ParsePosition("nim:2")
		if symbol, err := session.Genus(two); err != nil || symbol.String() != "2^20" {
			t.Errorf("got %s, %v", symbol, err)
		}
	})
}
