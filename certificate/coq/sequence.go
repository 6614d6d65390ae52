package coq

import (
	"fmt"
	"strings"

	"github.com/mexcheck/mexcheck/engine"
)

const and = " /\\\n  "

// satisfiesTerm says that the sequence, as v, has all the properties.
func satisfiesTerm(s engine.Sequence, properties ...string) string {
	subject := "obeys " + definitionTerm(s)
	if !s.IsOutcomes() {
		subject = fmt.Sprintf("satisfies %s %s", rulesetTerm(s.Game), passTerm(s))
	}
	return fmt.Sprintf("%s (fun v =>\n  %s)", subject, strings.Join(properties, and))
}

// definitionTerm says of a function that it is the sequence.
func definitionTerm(s engine.Sequence) string {
	switch {
	case s.Measure == engine.MisereOutcomes:
		return fmt.Sprintf("(Misere.is_outcomes_of %s)", rulesetTerm(s.Game))
	case s.IsOutcomes():
		return fmt.Sprintf("(is_outcomes_of %s %s)", rulesetTerm(s.Game), passTerm(s))
	}
	return fmt.Sprintf("(is_sequence_of %s %s)", rulesetTerm(s.Game), passTerm(s))
}

// reader is a way for Coq to compute a sequence up to some heap, as in library/Reader.v.
type reader struct {
	term string
	cost cost
}

// readerOf is the quickest reader of so many heaps, whose largest value is about as given.
func readerOf(s engine.Sequence, heaps, largest float64) reader {
	switch {
	case s.IsOutcomes():
		return outcomesReader(s, heaps)
	case s.Game.IsGrundys():
		return grundyReader(s, heaps)
	}
	return valuesReader(s, heaps, largest)
}

// by applies a theorem whose first argument is a reader.
func (r reader) by(rule string, hints ...any) script {
	return by(r.cost, "%s", strings.TrimSpace(fmt.Sprintln(append([]any{rule, r.term}, hints...)...)))
}
