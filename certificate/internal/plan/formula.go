package plan

// A formula is judged by [Scan], by [Automaton], whose P then only splits the
// heaps into families, or by AsRelation.

// AsRelation decides a formula by deciding the relation that it obeys.
type AsRelation Lemma

func (AsRelation) isPlan() {}
