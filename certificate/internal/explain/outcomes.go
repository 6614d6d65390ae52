package explain

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
)

func losing(c certificate.Losing, ev *search.Evidence) []Check {
	return worded(ev.Core.Conditions, func(condition kernel.Condition) string {
		if at := ev.Core.Fact.Counterexample(); at != nil {
			text := fmt.Sprintf("heap %s is %s, but is %s", at.Heap, winning(at.Actual), choose(at.Actual.Sign() == 0, "not listed", "listed as losing"))
			if ev.Wrong > 0 {
				text += choose(ev.Wrong == 1, "; the list is wrong about no other heap", fmt.Sprintf("; the list is wrong about %d heaps", ev.Wrong))
			}
			return text
		}
		return fmt.Sprintf("of the heaps from %d to %d, exactly those listed are losing", c.From, *condition.Through)
	})
}

// premise says what was proved first.
func premise(claim certificate.Claim) string {
	s, _ := certificate.SequenceOf(claim)
	switch c := claim.(type) {
	case certificate.Regularity:
		return fmt.Sprintf("%s was proved to have %s", s.Letter(), c.Relation)
	case certificate.Formula:
		return fmt.Sprintf("%s(n) was proved to be %.300s for n > %d", s.Letter(), c.Expression, c.E)
	case certificate.Quotient:
		return fmt.Sprintf("the misère quotient was proved to have e = %d, p = %d", c.E, c.P)
	}
	return ""
}

// Mistake follows a refutation, and says what may have been meant: a claim that passes, unless that is nil.
func Mistake(meant certificate.Claim, ev *search.Evidence) string {
	switch _, isList := meant.(certificate.Losing); {
	case isList:
		return "; the numbers given are the game's losing heaps, and not its values: give them as losing, or add --terms losing for a file"
	case meant != nil:
		return "; the outcomes do obey it, so if it is about who wins, add --outcomes"
	case ev.IsMostlyWrong:
		return "; most of the values are wrong, so they may be something else, such as a table of counts or another game's values"
	}
	return ""
}
