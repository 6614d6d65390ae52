package proof

import (
	"errors"
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// stored is a result as SPEC.md describes its JSON, which is flat.
type stored struct {
	Status  Status  `json:"status"`
	Verdict Verdict `json:"verdict"`
	ID      string  `json:"id,omitzero"`
	Source  string  `json:"source,omitzero"`
	Input   string  `json:"input,omitzero"`
	Line    int     `json:"line,omitzero"`
	Message string  `json:"message,omitzero"`

	Certificate *certificate.Certificate `json:"certificate,omitzero"`
	PassRule    engine.Pass              `json:"pass_rule,omitzero"`
	Method      certificate.Method       `json:"method,omitzero"`
	Lemma       string                   `json:"lemma,omitzero"`
	Engine      Engine                   `json:"engine,omitzero"`
	Checks      []Check                  `json:"checks"`

	Least           *certificate.Relation    `json:"least,omitzero"`
	LeastPreperiod  *int64                   `json:"least_preperiod,omitzero"`
	LeastExceptions []int64                  `json:"least_exceptions,omitzero"`
	LeastWord       string                   `json:"least_word,omitzero"`
	Counterexample  *Counterexample          `json:"counterexample,omitzero"`
	Lifted          *certificate.Certificate `json:"lifted,omitzero"`
	Repaired        *certificate.Certificate `json:"repaired,omitzero"`
	Search          *Search                  `json:"search,omitzero"`
	Shift           int64                    `json:"shift,omitzero"`
	Searched        int64                    `json:"searched,omitzero"`
	Fits            bool                     `json:"fits,omitzero"`
	Largest         *Unsolved                `json:"largest,omitzero"`
	Genus           string                   `json:"genus,omitzero"`
	Tame            *bool                    `json:"tame,omitzero"`
	Difference      *Difference              `json:"difference,omitzero"`
	Quotient        *Monoid                  `json:"quotient,omitzero"`
	Misjudged       *Misjudged               `json:"misjudged,omitzero"`
	Family          *Family                  `json:"family,omitzero"`
	Segments        *Segments                `json:"segments,omitzero"`
	Resumed         bool                     `json:"resumed,omitzero"`
	UnknownColumns  []string                 `json:"unknown_columns,omitempty"`
}

func (f *LeastForm) store(s *stored) {
	s.Least, s.LeastPreperiod, s.LeastExceptions, s.LeastWord = f.Relation, f.Preperiod, f.Exceptions, f.Word
}
func (f *TrueGenus) store(s *stored) {
	s.Genus, s.Tame, s.Difference = f.Symbol.String(), new(f.Symbol.IsTame()), f.Difference
}
func (f *Counterexample) store(s *stored) { s.Counterexample, s.Shift = f, f.Shift }
func (f *Monoid) store(s *stored)         { s.Quotient, s.Searched = f, f.StoppedAt }
func (f *Misjudged) store(s *stored)      { s.Misjudged, s.Shift = f, f.Shift }
func (f *Unsolved) store(s *stored)       { s.Largest, s.Searched, s.Fits = f, f.Searched, f.Fits }

func (s *stored) finding() (Finding, error) {
	switch {
	case s.Counterexample != nil:
		s.Counterexample.Shift = s.Shift
		return s.Counterexample, nil
	case s.Misjudged != nil:
		s.Misjudged.Shift = s.Shift
		return s.Misjudged, nil
	case s.Genus != "":
		symbol, err := genus.ParseSymbol(s.Genus)
		return &TrueGenus{symbol, s.Difference}, err
	case s.Quotient != nil:
		s.Quotient.StoppedAt = s.Searched
		return s.Quotient, nil
	case s.Largest != nil:
		s.Largest.Searched, s.Largest.Fits = s.Searched, s.Fits
		return s.Largest, nil
	case s.Least != nil || s.LeastPreperiod != nil:
		return &LeastForm{s.Least, s.LeastPreperiod, s.LeastExceptions, s.LeastWord}, nil
	}
	return nil, nil
}

// isAllOf reports whether a finding says all that was stored, so that no part of a signed result goes unseen.
func (s *stored) isAllOf(finding Finding) bool {
	again := *s
	again.Least, again.LeastPreperiod, again.LeastExceptions, again.Counterexample, again.Shift, again.Searched = nil, nil, nil, nil, 0, 0
	again.Largest, again.Genus, again.Tame, again.Difference, again.Quotient, again.Misjudged = nil, "", nil, nil, nil, nil
	if again.LeastWord, again.Fits = "", false; finding != nil {
		finding.store(&again)
	}
	return reflect.DeepEqual(&again, s)
}

// MarshalJSONTo writes all of the result but its proof and its record.
func (r Result) MarshalJSONTo(encoder *jsontext.Encoder) error {
	s := stored{
		Status: r.Status, Verdict: r.Verdict, ID: r.ID, Source: r.Source, Input: r.Input, Line: r.Line, Message: r.Message,
		Certificate: r.Certificate, Checks: r.Checks, Repaired: r.Repaired, Family: r.Family, UnknownColumns: r.UnknownColumns,
		PassRule: r.PassRule, Method: r.Method, Lemma: r.Lemma, Engine: r.Engine, Lifted: r.Lifted, Search: r.Search, Segments: r.Segments, Resumed: r.Resumed,
	}
	if r.Finding != nil {
		r.Finding.store(&s)
	}
	return json.MarshalEncode(encoder, &s)
}

// UnmarshalJSONFrom reads what [Result.MarshalJSONTo] wrote.
func (r *Result) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	var s stored
	if err := json.UnmarshalDecode(decoder, &s); err != nil {
		return err
	}
	finding, err := s.finding()
	if err == nil && !s.isAllOf(finding) {
		err = errors.New("a result's findings do not agree with one another")
	}
	*r = Result{
		Status: s.Status, Verdict: s.Verdict, ID: s.ID, Source: s.Source, Input: s.Input, Line: s.Line, Message: s.Message,
		Certificate: s.Certificate, Checks: s.Checks, Finding: finding, Repaired: s.Repaired, Family: s.Family, UnknownColumns: s.UnknownColumns,
		Derivation: Derivation{s.PassRule, s.Method, s.Lemma, s.Engine, s.Lifted, s.Search, s.Segments, s.Resumed},
	}
	return err
}

// MarshalJSON gives package encoding/json the same form.
func (r Result) MarshalJSON() ([]byte, error) {
	return json.Marshal(r, jsontext.AllowInvalidUTF8(true))
}

// UnmarshalJSON gives package encoding/json the same form.
func (r *Result) UnmarshalJSON(text []byte) error {
	return json.Unmarshal(text, r, jsontext.AllowInvalidUTF8(true))
}
