package proof

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
)

// Family says how far a result covers the members of a [certificate.Family].
type Family struct {
	Members int64 `json:"members,omitzero"` // of a bounded family that is not known to fail

	// Of a family that is not proved: the member that the result is about, and how many were proved.
	Member     Member `json:"member,omitempty"`
	Proved     int64  `json:"proved,omitzero"`
	LastProved Member `json:"last_proved,omitempty"` // of an endless one; so is every member before it

	// Of an endless family that is proved: the classes, the members that were checked one by one, and its e and p case by case.
	Classes []Class  `json:"classes,omitempty"`
	Singles []Member `json:"singles,omitempty"`
	Theorem []Case   `json:"theorem,omitempty"`

	// Least says that the Theorem's e and p were also proved to be the least.
	Least bool `json:"least,omitzero"`

	// Share marks the result of one shard, which judged only its share of the members.
	Share bool `json:"share,omitzero"`

	// ProvedShare is set if each member of that share is proved. It names the shard, so that none can stand for another.
	ProvedShare ProvedShare `json:"proved_share,omitzero"`
}

// ProvedShare is a [Shard] that has done its part.
type ProvedShare struct {
	Index int64 `json:"index"`
	Count int64 `json:"count"`
}

// Class is a member, and all that follow from it by adding Step to its last parameter.
type Class struct {
	First Member `json:"first"`
	Step  int64  `json:"step"`
}

// Case is a line of a theorem: E and P as formulas in the last parameter. With a Modulus, it is about the members
// from From on that have these Residues and no case of their own. Without, it is about From alone.
type Case = search.Case

// Member is a value for each of a family's parameters, outermost first. Its JSON is an object.
type Member []Parameter

// Parameter is one of those.
type Parameter struct {
	Name  string
	Value int64
}

func memberOf(family certificate.Family, values []int64) Member {
	m := make(Member, len(values))
	for i, name := range family.Loops().Names()[:len(values)] {
		m[i] = Parameter{name, values[i]}
	}
	return m
}

// Values are the parameters', in their order.
func (m Member) Values() []int64 {
	values := make([]int64, len(m))
	for i, p := range m {
		values[i] = p.Value
	}
	return values
}

// String is as in a = 2, k = 166.
func (m Member) String() string {
	parts := make([]string, len(m))
	for i, p := range m {
		parts[i] = fmt.Sprint(p.Name, " = ", p.Value)
	}
	return strings.Join(parts, ", ")
}

// compare follows the loops' order.
func (m Member) compare(other Member) int {
	return slices.CompareFunc(m, other, func(a, b Parameter) int { return cmp.Compare(a.Value, b.Value) })
}

// MarshalJSONTo keeps the parameters in their order.
func (m Member) MarshalJSONTo(encoder *jsontext.Encoder) error {
	err := encoder.WriteToken(jsontext.BeginObject)
	for _, p := range m {
		err = cmp.Or(err, encoder.WriteToken(jsontext.String(p.Name)), encoder.WriteValue(strconv.AppendInt(nil, p.Value, 10)))
	}
	return cmp.Or(err, encoder.WriteToken(jsontext.EndObject))
}

// UnmarshalJSONFrom reads what [Member.MarshalJSONTo] wrote.
func (m *Member) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	*m = nil
	return certificate.EachKey(decoder, func(name string) error {
		*m = append(*m, Parameter{Name: name})
		return json.UnmarshalDecode(decoder, &(*m)[len(*m)-1].Value)
	})
}
