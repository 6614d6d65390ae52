package engine

import "fmt"

// PassRule says which pass a heap carries, and so what H is. The zero PassRule
// means [HeapPass].
type PassRule string

const (
	// HeapPass is Horrocks and Nowakowski's. It belongs to a heap: a move there
	// spends it, drops it, or hands it to one of the heaps that are left.
	HeapPass PassRule = "heap"

	// OneTimePass stays until a player spends it, which is allowed only while
	// there is another move.
	OneTimePass PassRule = "one-time"
)

// Check says why the rule is unknown, or is not defined for the game.
func (r PassRule) Check(code Code) error {
	switch {
	case r != "" && r != HeapPass && r != OneTimePass:
		return fmt.Errorf("%.40q is not a pass rule; write %s or %s", string(r), HeapPass, OneTimePass)
	case r == OneTimePass && code.MaxParts() > 1:
		return fmt.Errorf("the one-time pass is not defined for %.40s, where a move splits a heap; use the pass rule %s", code, HeapPass)
	}
	return nil
}
