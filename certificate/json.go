package certificate

import (
	"bytes"
	"encoding/json"

	"github.com/mexcheck/mexcheck/engine"
)

// canonical is a certificate of any kind as results repeat it: each field under its short name.
type canonical struct {
	ID             string          `json:"id,omitzero"`
	Source         string          `json:"source,omitzero"`
	Game           string          `json:"game,omitzero"`
	WithPass       *bool           `json:"with_pass,omitzero"`
	PassRule       engine.PassRule `json:"pass_rule,omitzero"`
	AnyPreperiod   bool            `json:"any_preperiod,omitzero"`
	Quotient       string          `json:"quotient,omitzero"`
	PSet           string          `json:"p_set,omitzero"`
	Pretending     string          `json:"pretending,omitzero"`
	E              *int64          `json:"e,omitzero"`
	Formula        *string         `json:"formula,omitzero"`
	P              *int64          `json:"p,omitzero"`
	Saltus         *int64          `json:"s,omitzero"`
	Residues       []int64         `json:"S,omitzero"`
	H              *int64          `json:"h,omitzero"`
	Method         Method          `json:"method,omitzero"`
	Exceptions     []int64         `json:"exceptions,omitzero"`
	ExceptionCount *int64          `json:"exception_count,omitzero"`
	Values         []uint64        `json:"values,omitzero"`
	ValuesFrom     *int64          `json:"values_from,omitzero"`
	Printed        *printed        `json:"printed,omitzero"`
	Position       string          `json:"position,omitzero"`
	Genus          string          `json:"genus,omitzero"`
	Tame           *bool           `json:"tame,omitzero"`
}

// MarshalJSON writes the certificate in a form that can be verified again.
func (c Certificate) MarshalJSON() ([]byte, error) {
	if !c.hasKnownKind() {
		return nil, errUnknownKind
	}
	out := c.Claim.encode()
	out.ID, out.Source = c.ID, c.Source
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // a presentation is in angle brackets
	err := encoder.Encode(out)
	return bytes.TrimSpace(text.Bytes()), err
}

// UnmarshalJSON reads what [Certificate.MarshalJSON] wrote, as found in a
// result. Authors' files are read by package read, which is far stricter.
func (c *Certificate) UnmarshalJSON(data []byte) error {
	var in canonical
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	for _, k := range kinds {
		if !k.recognises(in) {
			continue
		}
		claim, err := k.decode(in)
		if err != nil {
			return err
		}
		*c = Certificate{ID: in.ID, Source: in.Source, Claim: claim}
		return c.Validate()
	}
	return fieldError("p", "is missing")
}

// Fingerprint is the certificate's JSON without its labels, so it is equal for
// two certificates exactly when they make the same claim in the same way.
func (c Certificate) Fingerprint() string {
	if r, ok := c.Claim.(Regularity); ok && r.Method == "" {
		r.Method = Auto
		c.Claim = r
	}
	text, _ := Certificate{Claim: c.Claim}.MarshalJSON() // fails only without a claim, whose fingerprint is empty
	return string(text)
}

func valueOr[T any](given *T, fallback T) T {
	if given == nil {
		return fallback
	}
	return *given
}
