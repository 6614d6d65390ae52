package search

import (
	"cmp"

	"github.com/mexcheck/mexcheck/certificate/internal/values"
)

// Attempts runs steps that a limit may stop. A fault stops all later ones.
type Attempts struct {
	Open  values.Shortfall // the first reason why something was not checked
	Fault error
}

// Try runs a step, and keeps what stopped it.
func (a *Attempts) Try(session *values.Session, step func() error) {
	if a.Fault != nil {
		return
	}
	err := step()
	if reason, stoppedShort := session.AsShortfall(err); stoppedShort {
		a.Open = cmp.Or(a.Open, reason)
	} else {
		a.Fault = err
	}
}

// Offer is Try for a courtesy, such as a repair, whose loss leaves nothing open.
func (a *Attempts) Offer(session *values.Session, step func() error) {
	open := a.Open
	a.Try(session, step)
	a.Open = open
}
