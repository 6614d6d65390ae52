package values

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mexcheck/mexcheck/certificate/internal/budget"
	"github.com/mexcheck/mexcheck/certificate/internal/long"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// These run on a made-up clock, which moves only when every goroutine waits.

var aMinute = budget.Limits{Timeout: time.Minute}

func TestPastTheTotalOnlyTheOldestClaimGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const total = 10 << 20
		store := NewStore(total, 0, long.Options{})
		oldest, fitting, waiting := store.Open(t.Context(), aMinute), store.Open(t.Context(), aMinute), store.Open(t.Context(), aMinute)
		defer fitting.Close()
		defer waiting.Close()
		if oldest.Hold(budget.ForValues, total/2) != nil || fitting.Hold(budget.ForSearch, total/2) != nil || oldest.Hold(budget.ForValues, 5*total) != nil {
			t.Fatal("a claim is refused")
		}
		resumed := make(chan error, 1)
		go func() { resumed <- waiting.Hold(budget.ForValues, total/2) }()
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
		store := NewStore(0, 100, long.Options{})
		if err := store.solverTurn.Acquire(context.Background(), 1); err != nil {
			t.Fatal(err)
		}
		time.AfterFunc(time.Hour, func() { store.solverTurn.Release(1) })
		session := store.Open(t.Context(), aMinute)
		defer session.Close()
		two, _ := genus.ParsePosition("nim:2")
		if symbol, err := session.Genus(two); err != nil || symbol.String() != "2^20" {
			t.Errorf("got %s, %v", symbol, err)
		}
	})
}
