package plan

// Quotient completes a claim's presentation, and makes the transition test.
type Quotient struct {
	// The rule ignores these, and sets them in the plan of its Fact, for Coq. They are 0 if it made no table.
	Order, Transitions int
}

func (Quotient) isPlan() {}
