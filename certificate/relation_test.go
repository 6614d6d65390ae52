package certificate

import (
	"encoding/json"
	"math"
	"testing"
)

func smallRelations() (all []Relation) {
	for _, p := range []int64{1, 2, 3, 4} {
		for set := range 1 << p {
			var residues []int64
			for r := range p {
				if set>>r&1 == 1 {
					residues = append(residues, r)
				}
			}
			for _, s := range []int64{0, 1, 2, 4} {
				for e := int64(-1); e <= 1; e++ {
					if r := (Relation{e, p, s, residues}); r.validate() == nil {
						all = append(all, r)
					}
				}
			}
		}
	}
	return all
}

// A sequence whose free values are far apart satisfies just what the relation implies.
func TestImpliesAgreesWithAGenericSequence(t *testing.T) {
	relations := smallRelations()
	for _, r := range relations {
		v := make([]uint64, 40)
		for n := range int64(len(v)) {
			if v[n] = 1000 * uint64(n); n > r.E+r.P {
				v[n] = v[n-r.P] + r.Step(n-r.P)
			}
		}
		for _, other := range relations {
			holds := true
			for n := other.E + 1; n < 30; n++ {
				holds = holds && v[n+other.P] == v[n]+other.Step(n)
			}
			if r.Implies(other) != holds {
				t.Fatalf("(%s) implies (%s): got %v", r, other, !holds)
			}
		}
	}
	if (Relation{P: 1, Saltus: 4}).Implies(Relation{P: math.MaxInt64/2 + 2, Saltus: 4}) {
		t.Error("a product that wraps was taken for a saltus")
	}
}

func TestCertificatesSurviveJSON(t *testing.T) {
	for _, text := range []string{
		`{"id":"a","source":"b","game":"0.516","with_pass":true,"e":16,"p":2,"s":16,"S":[1],"h":4,"method":"theorem1","values":[0,2],"values_from":0}`,
		`{"game":"0.77","with_pass":false,"e":-1,"p":12,"s":0,"S":[],"method":"auto"}`,
		`{"position":"0.77:1 + 0.77:5","genus":"5^057","tame":false}`,
		`{"game":"0.007"}`,
	} {
		var c Certificate
		if err := json.Unmarshal([]byte(text), &c); err != nil {
			t.Fatal(err)
		}
		if again, err := json.Marshal(c); err != nil || string(again) != text {
			t.Errorf("%s came back as %s, %v", text, again, err)
		}
	}
}

func TestAnEmptyCertificateIsNotValid(t *testing.T) {
	for _, c := range []Certificate{{}, {Claim: Regularity{}}, {Claim: &Regularity{Relation: Relation{P: 1}, Method: Auto}},
		{Claim: Regularity{Relation: Relation{P: 3, Saltus: 1, Residues: []int64{2, 0}}, Method: Auto}}} {
		if c.Validate() == nil {
			t.Errorf("%+v is valid", c)
		}
	}
}
