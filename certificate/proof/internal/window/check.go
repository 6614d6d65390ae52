// Package window holds the type that package proof exports as Check. A type's
// package is part of its identity, so moving it would change the released API.
package window

// Check is one condition of a rule.
type Check struct {
	Name    string `json:"name"`
	OK      bool   `json:"ok"`
	Detail  string `json:"detail"`
	Through *int64 `json:"through,omitzero"` // the end of the window of n, if it scans one
	Heap    *int64 `json:"heap,omitzero"`    // where it fails, if it fails at a heap
}
