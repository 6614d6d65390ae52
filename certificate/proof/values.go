package proof

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/explain"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
)

func judgeValues(session *values.Session, c certificate.Values) (judgement, error) {
	var attempts strategy.Attempts
	var found strategy.Printed
	attempts.Try(session, func() (err error) { found, err = strategy.ComparePrinted(session, c); return err })
	j := decide(c, found.Fact, explain.Printed(c, found), attempts.Open)
	j.Method, j.Engine, j.Shift = Scan, engineOf(session), found.Shift
	switch j.Status {
	case Proved:
		j.Message = fmt.Sprintf("this covers only the heaps from %d to %d, and says nothing of any other", c.ValuesFrom, kernel.LastHeap(c))
	case Refuted:
		j.Message = explain.Misprint(c, found)
		attempts.Offer(session, func() error {
			v, err := strategy.TrueValues(session, c)
			if v != nil {
				j.Repaired = &certificate.Certificate{Claim: kernel.Printed(c.Sequence(), c.ValuesFrom, v)}
			}
			return err
		})
	}
	return j, attempts.Fault
}

// judgeUnclaimed fails a row whose values are wrong or out of reach. Right ones prove nothing of it.
func judgeUnclaimed(session *values.Session, c certificate.Unclaimed) (judgement, error) {
	row := judgement{claim: c, Result: Result{Status: Unclaimed, Message: "the row claims nothing, so nothing in it was checked"}}
	if c.Printed == nil {
		return row, nil
	}
	printed, err := judgeValues(session, *c.Printed)
	if err != nil || printed.Status == Proved {
		row.Checks, row.Message = printed.Checks, "the row claims no relation; its values are right"
		return row, err
	}
	row = decide(c, kernel.ConjoinRow(c, printed.fact), printed.Checks, values.Shortfall(printed.Message))
	row.Message, row.Method, row.Engine, row.Shift = printed.Message, printed.Method, printed.Engine, printed.Shift
	return row, nil
}
