package presentation

// Solution is what a quotient claim says of a game, parsed.
type Solution struct {
	Presentation
	PSet       []Word
	Pretending []Word // from heap 1

	// The words repeat with period P past heap E. If P is 0, only the heaps listed are covered.
	E, P int64
}

// PartError says which field of a claim cannot be read.
type PartError struct {
	Part  string
	Cause error
}

func (e *PartError) Error() string { return e.Part + ": " + e.Cause.Error() }

// ParseSolution reads the texts of a claim. Its error is a [PartError].
func ParseSolution(monoid string, pSet, pretending []string, e, p int64) (s Solution, err error) {
	s.E, s.P = e, p
	if s.Presentation, err = Parse(monoid); err != nil {
		return Solution{}, &PartError{"quotient", err}
	}
	if s.PSet, err = s.ParseWords(pSet); err != nil {
		return Solution{}, &PartError{"p_set", err}
	}
	if s.Pretending, err = s.ParseWords(pretending); err != nil {
		return Solution{}, &PartError{"pretending", err}
	}
	return s, nil
}
