package plan

// Quotient completes a claim's presentation, and makes the transition test.
type Quotient struct{}

func (Quotient) isPlan() {}
