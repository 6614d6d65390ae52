package engine

import "fmt"

// Pass says whether a heap carries a pass, and under which rule.
type Pass string

const (
	// NoPass is a plain heap's.
	NoPass Pass = ""
	// HeapPass is Horrocks and Nowakowski's. It belongs to a heap: a move there
	// spends it, drops it, or hands it to one of the heaps that are left.
	HeapPass Pass = "heap"
	// OneTimePass stays until a player spends it, which is allowed only while
	// there is another move.
	OneTimePass Pass = "one-time"
)

// Check says why the pass is unknown, or is not defined for the game.
func (p Pass) Check(code Code) error {
	switch {
	case p != NoPass && p != HeapPass && p != OneTimePass:
		return fmt.Errorf("%.40q is not %s or %s", string(p), HeapPass, OneTimePass)
	case p == OneTimePass && code.MaxParts() > 1:
		return fmt.Errorf("%s is defined only where no move splits a heap, and a move of %s does; the rule %s covers every game", p, code, HeapPass)
	}
	return nil
}

// Sequence names the values of a game's heaps: G, or H under one rule for the
// pass. Two are == exactly when they name the same values.
type Sequence struct {
	Game Code
	Pass Pass
}

// WithPass reports whether the sequence is H.
func (s Sequence) WithPass() bool { return s.Pass != NoPass }

// Plain is the sequence G of the same game.
func (s Sequence) Plain() Sequence { return Sequence{Game: s.Game} }

// Letter is G or H.
func (s Sequence) Letter() string {
	if s.WithPass() {
		return "H"
	}
	return "G"
}

// Subject names the sequence for a person.
func (s Sequence) Subject() string {
	switch s.Pass {
	case NoPass:
		return s.Game.Name()
	case OneTimePass:
		return s.Game.Name() + " with a one-time pass"
	}
	return s.Game.Name() + " with a pass"
}

// About returns the sequence, and so finds it in whatever embeds one.
func (s Sequence) About() Sequence { return s }
