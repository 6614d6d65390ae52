package window

import (
	"fmt"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// GuySmithHeaps is m(e+p) + k, where m ≥ 1 bounds the heaps that a move leaves.
func GuySmithHeaps(code engine.Code, r certificate.Relation) int64 {
	m := int64(max(1, code.MaxParts()))
	return Sum(Times(m, Sum(r.E, r.P)), int64(code.K()))
}

// GuySmith holds exactly when G(n+p) = G(n) for all n > e. It reads only e and p of r.
func GuySmith(code engine.Code, r certificate.Relation, G []uint64) Check {
	periodic := certificate.Relation{E: r.E, P: r.P}
	through := GuySmithHeaps(code, r) - r.P
	statement := fmt.Sprintf("G(n+%d) = G(n) for %d < n ≤ %d", r.P, r.E, through)
	check := relationCheck("condition 1", statement, "G", periodic, G, through, everyHeap)
	if check.OK {
		check.Detail += fmt.Sprintf(", and so for all n > %d by Guy–Smith", r.E)
	}
	return check
}
