package report

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// ErrReplayUnfinished means that a replay neither confirmed nor contradicted a result.
var ErrReplayUnfinished = errors.New("the replay could not finish")

// agreement is what a replay asks of a field of a result.
type agreement int

const (
	exact      agreement = iota // equal, or absent from both
	ifRecorded                  // equal, unless the record is silent: an earlier version was, or a limit was reached
	free                        // not compared
)

// agreements has every field of a result's JSON. One that is left out is compared exactly, and fails a test.
var agreements = map[string]agreement{
	// These are compared first, since they say whether the others can be.
	"certificate": free, "status": free, "verdict": free,

	"least": exact, "counterexample": exact, "genus": exact, "tame": exact, "difference": exact,
	"quotient": exact, "misjudged": exact,
	"family":    exact, // only some of it; see findings
	"pass_rule": ifRecorded, "least_preperiod": ifRecorded, "least_exceptions": ifRecorded, "least_word": ifRecorded,

	// Labels and words.
	"id": free, "source": free, "input": free, "line": free, "message": free,
	"unknown_columns": free, // these are compared for a whole input
	// The way to the verdict, and advice, in which versions and engines may differ.
	"method": free, "lemma": free, "engine": free, "checks": free, "lifted": free, "search": free, "repaired": free,
	"shift": free, "resumed": free, "segments": free,
	// Of a game that was not solved. The largest value is compared where the searches went equally far.
	"searched": free, "largest": free, "fits": free,
}

// CompareReplay returns nil if a fresh result bears out a recorded one. It
// compares all that any version or engine must agree on.
func CompareReplay(recorded, fresh proof.Result) error {
	unfinished := fmt.Errorf("%w: %s", ErrReplayUnfinished, fresh.Message)
	switch {
	case !sameClaim(recorded, fresh):
		return notAccepted("it records another claim than the input holds")
	case differAtOneDepth(recorded, fresh, func(a, b proof.Unsolved) bool {
		return a.Sequence == b.Sequence && (a.Largest != b.Largest || a.Heap != b.Heap)
	}):
		return notAccepted("the replay gives another `largest`")
	case differAtOneDepth(recorded, fresh, func(a, b proof.Monoid) bool { return a != b }):
		return notAccepted("the replay gives another `quotient`")
	case recorded.Status == proof.Undecided && fresh.Status != proof.Invalid && fresh.Status != proof.Unclaimed,
		recorded.Status == proof.Rejected && fresh.Status == proof.Refuted && !isKnownTrue(recorded):
		return nil // the record left open whether the claim is true
	case fresh.Status == proof.Undecided,
		recorded.Status == proof.Refuted && fresh.Status == proof.Rejected && !isKnownTrue(fresh):
		return unfinished
	case recorded.Status != fresh.Status:
		return notAccepted("it records %s, and the replay gives %s", recorded.Status, fresh.Status)
	case mayHaveMissed(recorded, fresh):
		return nil
	case mayHaveMissed(fresh, recorded):
		return unfinished
	case recorded.Family != nil && fresh.Family != nil && recorded.Family.Theorem != nil && !reflect.DeepEqual(recorded.Family.Theorem, fresh.Family.Theorem):
		return notAccepted("the replay gives another `theorem`") // which is shown in place of the certificate's formulas
	}
	return compareFindings(recorded, fresh)
}

// isKnownTrue reports whether a rejected claim is true. The least form of a family is only one member's.
func isKnownTrue(r proof.Result) bool { return r.Least() != nil && r.Family == nil }

// differAtOneDepth compares two findings of one type, if their searches went equally far.
func differAtOneDepth[F any](a, b proof.Result, differ func(a, b F) bool) bool {
	x, y := proof.Found[F](a), proof.Found[F](b)
	return x != nil && y != nil && a.Searched() == b.Searched() && differ(*x, *y)
}

// compareFindings compares two results of one claim, with one status.
func compareFindings(recorded, fresh proof.Result) error {
	then, thenErr := findings(recorded)
	now, nowErr := findings(fresh)
	if err := errors.Join(thenErr, nowErr); err != nil {
		return err
	}
	fields := maps.Clone(then)
	maps.Copy(fields, now)
	var unfinished error
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		// What is known of a rejected claim depends on the limits.
		mayBeSilent := agreements[field] == ifRecorded || recorded.Status == proof.Rejected
		switch {
		case then[field] == now[field], then[field] == "" && mayBeSilent:
		case now[field] == "" && mayBeSilent:
			unfinished = fmt.Errorf("%w: within its limits it found no `%s`", ErrReplayUnfinished, field)
		default:
			return notAccepted("the replay gives another `%s`", field)
		}
	}
	return unfinished
}

// findings are the fields to compare, as JSON. Whether an engine confirmed one is no part of it.
func findings(result proof.Result) (map[string]string, error) {
	result.Certificate, result.Checks = nil, nil // which can be long
	if f := result.Family; f != nil {            // its classes and singles are the way to the verdict
		result.Family = &proof.Family{Members: f.Members, Member: f.Member, Least: f.Least}
	}
	var fields map[string]jsontext.Value
	text, err := json.Marshal(result, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err == nil {
		err = json.Unmarshal(text, &fields)
	}
	found := map[string]string{}
	for field, value := range fields {
		if agreements[field] == free {
			continue
		}
		var parts map[string]jsontext.Value
		if value.Kind() == '{' && json.Unmarshal(value, &parts) == nil {
			delete(parts, "confirmed")
			delete(parts, "maybe_not_least")
			value, _ = json.Marshal(parts, json.Deterministic(true)) // it was JSON just now
		}
		found[field] = string(value)
	}
	return found, err
}

// mayHaveMissed reports whether a limit kept a from testing every heap below its
// counterexample, and b found a lower one. Older reports do not mark that,
// so a misprint among values that an unconfirmed counterexample lies beyond counts too.
func mayHaveMissed(a, b proof.Result) bool {
	if a, b := proof.Found[proof.Misjudged](a), proof.Found[proof.Misjudged](b); a != nil && b != nil {
		return a.MaybeNotLeast && !b.MaybeNotLeast && !slices.Equal(a.Heaps, b.Heaps)
	}
	high, low := a.Counterexample(), b.Counterexample()
	if high != nil && low != nil && !slices.Equal(high.Member, low.Member) {
		return high.MaybeNotLeast && slices.Compare(low.Member.Values(), high.Member.Values()) < 0
	}
	if high == nil || low == nil || high.Heap == nil || low.Heap == nil || low.Heap.Cmp(high.Heap) >= 0 {
		return false
	}
	isMisprint := func(c proof.Check) bool { return c.Name == "values" && !c.OK }
	return high.MaybeNotLeast || !high.Confirmed && !slices.ContainsFunc(a.Checks, isMisprint) && slices.ContainsFunc(b.Checks, isMisprint)
}

func sameClaim(a, b proof.Result) bool {
	if a.Certificate == nil || b.Certificate == nil {
		return a.Certificate == b.Certificate
	}
	if isUnsolved(a) || isUnsolved(b) {
		return sought(a.Certificate.Claim) == sought(b.Certificate.Claim)
	}
	// Earlier versions did not record an unclaimed row's values.
	then, wasUnclaimed := a.Certificate.Claim.(certificate.Mention)
	if now, isUnclaimed := b.Certificate.Claim.(certificate.Mention); wasUnclaimed && isUnclaimed && then.Values == nil {
		now.Values = nil
		b.Certificate = &certificate.Certificate{Claim: now}
	}
	return a.Certificate.Fingerprint() == b.Certificate.Fingerprint()
}

// isUnsolved reports whether a result is of a game for which solve found no claim, or only a partial quotient.
func isUnsolved(r proof.Result) bool {
	return (certificate.ClaimsNothing(r.Certificate.Claim) || r.Searched() > 0) && r.Status == proof.Undecided
}

// sought names what solve was asked about. A quotient's game has no quotient in its result until some heap is settled.
func sought(claim certificate.Claim) string {
	if quotient, ok := claim.(certificate.Quotient); ok {
		return quotient.Game.Name()
	}
	return claim.Subject()
}
