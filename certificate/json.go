package certificate

import (
	"cmp"
	"encoding/json"
	"errors"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/genus"
)

// canonical is a certificate as results repeat it: each field under its short name.
type canonical struct {
	ID         string   `json:"id,omitzero"`
	Source     string   `json:"source,omitzero"`
	Game       string   `json:"game,omitzero"`
	WithPass   *bool    `json:"with_pass,omitzero"`
	*Relation           // e, p, s and S
	H          *int64   `json:"h,omitzero"`
	Method     Method   `json:"method,omitzero"`
	Values     []uint64 `json:"values,omitzero"`
	ValuesFrom *int64   `json:"values_from,omitzero"`
	Position   string   `json:"position,omitzero"`
	Genus      string   `json:"genus,omitzero"`
	Tame       *bool    `json:"tame,omitzero"`
}

// MarshalJSON writes the certificate in a form that can be verified again.
func (c Certificate) MarshalJSON() ([]byte, error) {
	out := canonical{ID: c.ID, Source: c.Source}
	switch claim := c.Claim.(type) {
	case Regularity:
		if claim.Relation.Residues == nil {
			claim.Relation.Residues = []int64{}
		}
		out.Game, out.WithPass, out.Relation = claim.Game.String(), &claim.WithPass, &claim.Relation
		out.H, out.Method = claim.H, claim.Method
		if len(claim.Values) > 0 {
			out.Values, out.ValuesFrom = claim.Values, &claim.ValuesFrom
		}
	case Genus:
		out.Position, out.Genus, out.Tame = claim.Position.String(), claim.Symbol.String(), claim.Tame
	case Unclaimed:
		out.Game, out.WithPass = claim.Game.String(), claim.WithPass
	default:
		return nil, c.Validate()
	}
	return json.Marshal(out)
}

// UnmarshalJSON reads what [Certificate.MarshalJSON] wrote, as found in a
// result. Authors' files are read by package read, which is far stricter.
func (c *Certificate) UnmarshalJSON(data []byte) error {
	var in canonical
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	claim, err := in.claim()
	if err != nil {
		return err
	}
	*c = Certificate{ID: in.ID, Source: in.Source, Claim: claim}
	return c.Validate()
}

func (in canonical) claim() (Claim, error) {
	if in.Genus != "" {
		position, positionErr := genus.ParsePosition(in.Position)
		symbol, symbolErr := genus.ParseSymbol(in.Genus)
		return Genus{Position: position, Symbol: symbol, Tame: in.Tame}, errors.Join(positionErr, symbolErr)
	}
	game, err := engine.ParseCode(in.Game)
	switch {
	case err != nil:
		return nil, err
	case in.Relation == nil:
		return Unclaimed{Game: game, WithPass: in.WithPass}, nil
	case in.WithPass == nil:
		return nil, fieldError("with_pass", "is missing")
	}
	claim := Regularity{Game: game, WithPass: *in.WithPass, Relation: *in.Relation, H: in.H, Values: in.Values}
	claim.Method = cmp.Or(in.Method, claim.DefaultMethod())
	claim.ValuesFrom = *cmp.Or(in.ValuesFrom, new(int64(1)))
	return claim, nil
}

// Fingerprint is the certificate's JSON without its labels, so it is equal for
// two certificates exactly when they make the same claim in the same way.
func (c Certificate) Fingerprint() string {
	text, _ := Certificate{Claim: c.Claim}.MarshalJSON() // fails only without a claim, whose fingerprint is empty
	return string(text)
}
