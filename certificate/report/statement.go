package report

import (
	"bytes"
	"fmt"
	"io"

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
func (r *Report) Statement() ([]byte, error) { return r.statementAfter(0) }

// statementAfter leaves some bytes free ahead of the statement.
func (r *Report) statementAfter(room int) ([]byte, error) {
	s := statement{Type: StatementType, PredicateType: PredicateType, Subject: subjectsOf(r.Inputs)}
	s.Predicate = predicate{Format: Format, Options: r.Options, Shard: r.Shard, Counts: r.tally, Verdict: r.Verdict(), Results: r.results}
	s.Predicate.Verifier.Name, s.Predicate.Verifier.Version, s.Predicate.Verifier.Build = verifierName, r.Version, r.Build
	for i, input := range r.Inputs {
		if len(input.UncheckedColumns) > 0 {
			s.Predicate.UncheckedColumns = append(s.Predicate.UncheckedColumns, uncheckedColumns{i, input.UncheckedColumns, input.UnknownColumns})
		}
	}
	size := 4096
	for _, result := range r.results {
		size += len(result) + len(",")
	}
	// Hiding the buffer's type keeps the encoder from growing it by a margin of its own.
	text := bytes.NewBuffer(make([]byte, room, room+size+256*len(r.Inputs)))
	err := json.MarshalWrite(struct{ io.Writer }{text}, s, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	return text.Bytes(), err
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
	case kind.PredicateType != PredicateType:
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
