package explain

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// genusChecks reports on a claimed genus, and on whether it is tame.
func genusChecks(c certificate.Genus, found search.Inquiry) []Check {
	claimed := c.Symbol
	actual, _ := found.Fact.Genus()
	return worded(found.Conditions, func(condition kernel.Condition) string {
		switch {
		case condition.Name == "tame" && actual.IsTame():
			return fmt.Sprintf("the position is tame: %s is the genus of a Nim position", actual)
		case condition.Name == "tame":
			return fmt.Sprintf("the position is wild: no Nim position has the genus %s", actual)
		case condition.OK:
			return "the genus is " + actual.String()
		case claimed.Base() != actual.Base():
			return fmt.Sprintf("the genus is %s, not %s: the base is %d, not %d", actual, claimed, actual.Base(), claimed.Base())
		}
		term, _ := claimed.FirstDifference(actual)
		return fmt.Sprintf("the genus is %s, not %s: term %d of the superscript, counting from 0, is %d, not %d%s",
			actual, claimed, term, actual.Term(term), claimed.Term(term), cutShort(claimed, actual, term))
	})
}

// cutShort is a hint if the claim is what the true superscript's first terms
// read as alone, when they are right up to this term.
func cutShort(claimed, actual genus.Symbol, term int) string {
	// A spelling has a byte for each term before the alternation.
	for k := term; k <= len(claimed.String()); k++ {
		if k == 0 || claimed.Term(k) != claimed.Term(k-1)^2 {
			return ""
		}
	}
	return fmt.Sprintf("; a superscript alternates x, x XOR 2 from its last term, so if this one was cut short, write it in full: %s", actual)
}
