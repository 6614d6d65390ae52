package report

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate/proof"
)

const verifierName = "mexcheck"

type statement struct {
	Type          string    `json:"_type"`
	Subject       []subject `json:"subject"`
	PredicateType string    `json:"predicateType"`
	Predicate     predicate `json:"predicate"`
}

type predicate struct {
	Format   int `json:"format"`
	Verifier struct {
		Name    string `json:"name"`
		Version string `json:"version"`
		Build   string `json:"build,omitzero"`
	} `json:"verifier"`
	Options          Options            `json:"options"`
	Shard            *Shard             `json:"shard,omitzero"`
	UncheckedColumns []uncheckedColumns `json:"unchecked_columns,omitempty"`
	Counts           proof.Tally        `json:"counts"`
	Verdict          proof.Verdict      `json:"verdict"`
	Results          []jsontext.Value   `json:"results"`
}

type uncheckedColumns struct {
	Subject int      `json:"subject"` // its index
	Columns []string `json:"columns"`
	Unknown []string `json:"unknown,omitempty"`
}

// Statement is the in-toto Statement that a signature covers.
func (r *Report) Statement() ([]byte, error) {
	opening, err := r.opening(cmp.Or(r.signedAs, r.predicateType()))
	return r.appendStatement(nil, opening), err
}

// statementEnd follows the results, which come last in a statement.
const statementEnd = "]}}"

// appendStatement copies the results, which are JSON already.
func (r *Report) appendStatement(text, opening []byte) []byte {
	text = append(text, opening...)
	for i, result := range r.results {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, result...)
	}
	return append(text, statementEnd...)
}

// opening is the statement up to its first result.
func (r *Report) opening(predicateType string) ([]byte, error) {
	s := statement{Type: StatementType, PredicateType: predicateType, Subject: subjectsOf(r.Inputs)}
	s.Predicate = predicate{Format: Format, Options: r.Options, Shard: r.Shard, Counts: r.tally, Verdict: r.Verdict()}
	s.Predicate.Verifier.Name, s.Predicate.Verifier.Version, s.Predicate.Verifier.Build = verifierName, r.Version, r.Build
	for i, input := range r.Inputs {
		if len(input.UncheckedColumns) > 0 {
			s.Predicate.UncheckedColumns = append(s.Predicate.UncheckedColumns, uncheckedColumns{i, input.UncheckedColumns, input.UnknownColumns})
		}
	}
	text, err := json.Marshal(s, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	return bytes.TrimSuffix(text, []byte(statementEnd)), err
}

// parseStatement reads a statement of our types, and checks that its counts
// and verdict are the ones that its results give.
func parseStatement(payload []byte) (*Report, error) {
	var kind struct {
		Type          string `json:"_type"`
		PredicateType string `json:"predicateType"`
		Predicate     struct {
			Format any `json:"format"`
		} `json:"predicate"`
	}
	switch err := json.Unmarshal(payload, &kind); {
	case err != nil:
		return nil, notAccepted("its payload is not an in-toto statement: %v", err)
	case kind.Type != StatementType:
		return nil, notAccepted("its statement type is %.80q, not %s", kind.Type, StatementType)
	case !slices.Contains([]string{PredicateType, FailingPredicateType, ShardPredicateType}, kind.PredicateType):
		return nil, notAccepted("its predicate type is %.80q, not %s", kind.PredicateType, PredicateType)
	case kind.Predicate.Format != float64(Format):
		return nil, notAccepted("its format is %.20v, and this version of mexcheck reads only format %d", fmt.Sprint(kind.Predicate.Format), Format)
	}

	var s statement
	if err := json.Unmarshal(payload, &s); err != nil {
		return nil, notAccepted("its predicate is malformed: %v", err)
	}
	p := s.Predicate
	r := &Report{Version: p.Verifier.Version, Build: p.Verifier.Build, Options: p.Options, Shard: p.Shard, Inputs: inputsOf(s.Subject), results: p.Results}
	for _, unchecked := range p.UncheckedColumns {
		if unchecked.Subject < 0 || unchecked.Subject >= len(r.Inputs) {
			return nil, notAccepted("it lists columns of an input that it does not have")
		}
		input := &r.Inputs[unchecked.Subject]
		input.UncheckedColumns, input.UnknownColumns = unchecked.Columns, unchecked.Unknown
	}
	if err := r.count(); err != nil {
		return nil, err
	}
	if r.tally != p.Counts || r.Verdict() != p.Verdict {
		return nil, notAccepted("its counts or its verdict do not follow from its results")
	}
	// Stored reports have PredicateType whatever they hold.
	if r.signedAs = s.PredicateType; r.signedAs != PredicateType && r.signedAs != r.predicateType() {
		return nil, notAccepted("its predicate type is %s, and what it holds calls for %s", r.signedAs, r.predicateType())
	}
	return r, nil
}

// count sets the tally from the results.
func (r *Report) count() error {
	r.tally = proof.Tally{}
	for i, text := range r.results {
		var result struct {
			Status  proof.Status  `json:"status"`
			Verdict proof.Verdict `json:"verdict"`
		}
		if err := json.Unmarshal(text, &result); err != nil || result.Verdict != result.Status.Verdict() {
			return notAccepted("result %d is malformed, or its verdict is not that of its status", i+1)
		}
		r.tally.Add(result.Status)
	}
	return nil
}
