package job

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/engine"
)

// Typed is the subject of a report that is in no file: the games of solve, or a claim given as flags. A reader
// cannot be asked for its bytes, which are the signer's spelling. But the signed results say all that it means.
type Typed struct {
	Subject report.Input
	Results []proof.Result

	isOfSolve bool
}

// TypedIn returns nil if the report is only about files.
func TypedIn(r *report.Report) (*Typed, error) {
	isOfSolve := r.Options.Command != Verify
	subjects := slices.DeleteFunc(slices.Clone(r.Inputs), func(in report.Input) bool { return !isOfSolve && in.Name != read.FlagsInput })
	if len(subjects) != 1 {
		return nil, nil
	}
	t := &Typed{Subject: subjects[0], isOfSolve: isOfSolve}
	for i := range r.Tally().Total() {
		result, err := r.Result(i)
		switch {
		case err != nil:
			return nil, err
		case !isOfSolve && result.Input != t.Subject.Name:
		case !isOfSolve && result.Line != 1: // flags make one line, so this is a file of that name
			return nil, nil
		default:
			t.Results = append(t.Results, result)
		}
	}
	if t.Results == nil {
		return nil, nil
	}
	return t, nil
}

// Input stands for the subject in [Check] and [Replay]. Its records are what the results are about.
func (t *Typed) Input() Input {
	input := Bytes(t.Subject.Name, nil)
	input.listsGames, input.recalled = t.isOfSolve, t
	return input
}

func (t *Typed) stream(yield func(read.Record) bool) (read.Summary, error) {
	for _, result := range t.Results {
		record := read.Record{Input: t.Subject.Name, Line: result.Line}
		if result.Certificate == nil {
			record.Err = errors.New(result.Message)
		} else {
			record.Certificate.Claim = asked(result.Certificate.Claim, t.isOfSolve)
		}
		if !yield(record) {
			return read.Summary{}, read.ErrStopped
		}
	}
	return read.Summary{SHA256: t.Subject.SHA256}, nil
}

// asked is what a result's claim answers. Of solve that is a game, without what was found of it.
func asked(claim certificate.Claim, isOfSolve bool) certificate.Claim {
	if !isOfSolve {
		return claim
	}
	switch claim := claim.(type) {
	case certificate.Family:
		games, _ := certificate.NewFamily(claim.Game().String(), claim.Loops().String(), claim.Loops().Where().String(), claim.Of()) // as it was made
		return games
	case certificate.Quotient:
		return certificate.Mention{Sequence: engine.Sequence{Game: claim.Game}}
	}
	s, _ := certificate.SequenceOf(claim)
	return certificate.Mention{Sequence: s}
}

// meansWhatGave reports whether the request's records are those that gave the results, in any order and spelling.
// A record that is invalid has no meaning, and so is like no other.
func (r Request) meansWhatGave(results []proof.Result) bool {
	gist := func(c certificate.Certificate) string {
		return certificate.Gist(asked(c.Claim, r.Task.Command != Verify))
	}
	unmatched := map[string]int{}
	for _, result := range results {
		if result.Certificate == nil {
			return false
		}
		unmatched[gist(*result.Certificate)]++
	}
	isAlike := true
	coverage := r.readAll(func(record read.Record) bool {
		if isAlike = isAlike && record.Err == nil; isAlike {
			claim := gist(record.Certificate)
			unmatched[claim]--
			isAlike = unmatched[claim] >= 0
		}
		return isAlike
	})
	return isAlike && coverage.Records == int64(len(results))
}

// respelt puts the report's own typed subject in the place of one that was given, if they differ only in spelling.
func respelt(r *report.Report, given Request) (inputs []Input, err error) {
	i := slices.IndexFunc(given.Inputs, func(in Input) bool { return in.recalled == nil && (in.listsGames || in.isFlags) })
	if i < 0 {
		return given.Inputs, nil
	}
	typed, err := TypedIn(r)
	if typed == nil || typed.isOfSolve != given.Inputs[i].listsGames {
		return given.Inputs, err
	}
	if digests, err := given.Inputs[i].digests(); err != nil || digests.exact == typed.Subject.SHA256 {
		return given.Inputs, err
	}
	// Flags say their own pass and measure, so what they leave out must not come from the report. Games say neither.
	own := Request{Inputs: given.Inputs[i : i+1], Reading: given.Reading, Task: Task{Command: r.Options.Command}}
	own.Reading.Brackets = cmp.Or(own.Reading.Brackets, r.Options.Brackets)
	if typed.isOfSolve {
		own.Reading, own.Limits.MaxMembers = Reading(r.Options), r.Options.MaxMembers
	}
	if !own.meansWhatGave(typed.Results) {
		what := map[bool]string{true: "games", false: "claim"}[typed.isOfSolve]
		return nil, fmt.Errorf("%w: it is not about exactly the %s given; `mexcheck report show` lists what it is about", report.ErrNotAccepted, what)
	}
	inputs = slices.Clone(given.Inputs)
	inputs[i] = typed.Input()
	return inputs, nil
}

// readsRespelt reports whether options that differ from the recorded ones only spell the same claims
// otherwise. Those may be the flags that describe a b-file, or any beside a claim that is the only input.
func readsRespelt(r *report.Report, given Request) bool {
	recorded, rest := Reading(r.Options), given.Reading
	if rest.BFile = nil; given.Reading.IsPlainUnlessSaid() && recorded.WithPass != nil && *recorded.WithPass {
		recorded.WithPass = nil // a typed claim takes no pass from the report
	}
	switch {
	case r.Options.Command != Verify || len(given.Inputs) == 0:
		return false
	case len(given.Inputs) == 1 && given.Inputs[0].isFlags:
	case !readAlike(recorded, rest) || slices.ContainsFunc(given.Inputs, func(in Input) bool { return !in.CanRerun }):
		return false
	default:
		recorded.BFile = given.Reading.BFile
		given.Reading = recorded
	}
	var results []proof.Result
	for i := range r.Tally().Total() {
		result, err := r.Result(i)
		if err != nil {
			return false
		}
		results = append(results, result)
	}
	return given.meansWhatGave(results)
}
