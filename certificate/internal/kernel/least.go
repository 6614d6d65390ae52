package kernel

import (
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
)

// Least draws a sequence's least form from any relation that is true of it: the
// least p, and then the least e, which is -1 if the relation holds at n = 0.
func Least(source Source, regular Fact) (Fact, error) {
	c, ok := regular.regularity()
	if !ok {
		return Fact{}, needs("a true relation")
	}
	r := FromZero(c.Relation)
	v, err := source.Values(c.Sequence(), Sum(r.E, r.P))
	if err != nil {
		return Fact{}, err
	}
	return leastFact(c.Sequence(), least(r, v)), nil
}

// regularity returns the relation that a fact proves, if it proves one.
func (f Fact) regularity() (certificate.Regularity, bool) {
	c, ok := f.claim.(certificate.Regularity)
	return c, ok && f.holds && !c.AnyPreperiod
}

func leastFact(s engine.Sequence, r certificate.Relation) Fact {
	return Fact{claim: Bare(s, r), holds: true, isLeast: true}
}

// least reads v up to heap e + p. A relation that lifts to r, and agrees with
// those values, defines the same function as r does.
func least(r certificate.Relation, v []uint64) certificate.Relation {
	r = r.Normal()
	least := r
	for _, d := range divisors(r.P) {
		if shorter, ok := shorten(r, d); ok {
			if _, breaks := firstBreak(shorter, r.E+1, v[r.E+1:r.E+r.P+1]); !breaks {
				least = shorter
				break
			}
		}
	}
	for least.E >= 0 && v[least.E+least.P] == v[least.E]+least.Step(least.E) {
		least.E--
	}
	return least
}

// shorten returns the one relation of period d that lifts to r, if there is one.
func shorten(r certificate.Relation, d int64) (certificate.Relation, bool) {
	below, _ := slices.BinarySearch(r.Residues, d)
	shorter := certificate.Relation{E: r.E, P: d, Saltus: r.Saltus / (r.P / d), Residues: r.Residues[:below:below]}
	return shorter, shorter.Implies(r)
}

// divisors returns the divisors of p in increasing order.
func divisors(p int64) []int64 {
	all := make([]int64, 0, 16)
	for d := int64(1); d <= p/d; d++ {
		if p%d == 0 {
			all = append(all, d, p/d)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
