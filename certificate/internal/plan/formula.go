package plan

// A formula is judged by [Scan], by [Automaton], whose P then only splits the
// heaps into families, or by AsRelation.

// AsRelation decides a formula that is linear on each family of this E and P, by deciding the relation that it obeys.
type AsRelation struct {
	E, P     int64
	Relation Plan
}

func (AsRelation) isPlan() {}
