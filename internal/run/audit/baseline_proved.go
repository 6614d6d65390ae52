package audit

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

// provedOfSubject holds what was proved of one subject in the baseline, and
// indexes what is proved now, so that no claim is compared with every other.
// All of these claims are true, so those of one shape differ only in how much they say.
type provedOfSubject struct {
	then []certificate.Claim

	byPeriod      map[int64]certificate.Relation // with the least e
	periodsGCD    int64
	hasExceptions bool
	hasCount      bool // of the exceptions
	hasGenus      bool
	misereHeaps   int // that a partial quotient covers
	spans         []span
	leastE        map[string]int64 // of each shape of any other kind of claim
}

// span is the heaps from start up to, and without, end.
type span struct{ start, end int64 }

func spanOf(from int64, values []uint64) span { return span{from, from + int64(len(values))} }

func (p *provedOfSubject) addNow(r proof.Result) {
	switch claim := r.Certificate.Claim.(type) {
	case certificate.Regularity:
		relation := claim.Relation
		if claim.AnyPreperiod {
			relation.E = math.MaxInt64
		}
		p.addRelation(relation)
		p.hasExceptions = p.hasExceptions || claim.Exceptions != nil
		p.hasCount = p.hasCount || claim.Exceptions != nil || claim.ExceptionCount != nil
		if len(claim.Values) > 0 {
			p.spans = append(p.spans, spanOf(claim.ValuesFrom, claim.Values))
		}
	case certificate.Values:
		p.spans = append(p.spans, spanOf(claim.ValuesFrom, claim.Values))
	case certificate.Genus:
		p.hasGenus = true
	case certificate.Quotient:
		if p.misereHeaps = max(p.misereHeaps, len(claim.Pretending)); claim.P > 0 {
			p.addRelation(certificate.Relation{E: claim.E, P: claim.P})
		}
	default:
		if p.leastE == nil {
			p.leastE = map[string]int64{}
		}
		shape, e := shapeOf(claim)
		if other, ok := p.leastE[shape]; !ok || e < other {
			p.leastE[shape] = e
		}
	}
}

func (p *provedOfSubject) addRelation(relation certificate.Relation) {
	if p.byPeriod == nil {
		p.byPeriod = map[int64]certificate.Relation{}
	}
	if other, ok := p.byPeriod[relation.P]; !ok || relation.E < other.E {
		p.byPeriod[relation.P] = relation
	}
	for n := relation.P; n != 0; {
		p.periodsGCD, n = n, p.periodsGCD%n
	}
}

// shapeOf splits a claim into its e, and all else that it says.
func shapeOf(claim certificate.Claim) (shape string, e int64) {
	var parts struct {
		E      int64          `json:"e"`
		Method string         `json:"method"`
		Rest   jsontext.Value `json:",embed"`
	}
	fingerprint := certificate.Certificate{Claim: claim}.Fingerprint()
	if json.Unmarshal([]byte(fingerprint), &parts) != nil {
		return fingerprint, 0
	}
	return string(parts.Rest), parts.E
}

// lost lists the baseline's claims that follow from none proved now.
func (p *provedOfSubject) lost() []certificate.Claim {
	p.joinSpans()
	return slices.DeleteFunc(slices.Clone(p.then), p.follows)
}

func (p *provedOfSubject) joinSpans() {
	slices.SortFunc(p.spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var joined []span
	for _, s := range p.spans {
		if last := len(joined) - 1; last >= 0 && s.start <= joined[last].end {
			joined[last].end = max(joined[last].end, s.end)
		} else {
			joined = append(joined, s)
		}
	}
	p.spans = joined
}

func (p *provedOfSubject) follows(then certificate.Claim) bool {
	switch claim := then.(type) {
	case certificate.Regularity:
		if claim.AnyPreperiod {
			claim.Relation.E = math.MaxInt64
		}
		return (claim.Exceptions == nil || p.hasExceptions) && (claim.ExceptionCount == nil || p.hasCount) && p.implies(claim.Relation)
	case certificate.Values:
		wanted := spanOf(claim.ValuesFrom, claim.Values)
		i, _ := slices.BinarySearchFunc(p.spans, wanted.end, func(s span, end int64) int { return cmp.Compare(s.end, end) })
		return i < len(p.spans) && p.spans[i].start <= wanted.start
	case certificate.Genus:
		return p.hasGenus // a position has one genus
	case certificate.Quotient: // a game has one, whatever its presentation, and it gives the partial ones
		if claim.P > 0 {
			return p.implies(certificate.Relation{E: claim.E, P: claim.P})
		}
		return len(p.byPeriod) > 0 || p.misereHeaps >= len(claim.Pretending)
	}
	shape, e := shapeOf(then)
	least, ok := p.leastE[shape]
	return ok && least <= e
}

// implies tries the periods that divide the relation's, or each period proved now if those are fewer.
func (p *provedOfSubject) implies(then certificate.Relation) bool {
	if len(p.byPeriod) == 0 || then.P%p.periodsGCD != 0 {
		return false
	}
	try := func(period int64) bool {
		now, ok := p.byPeriod[period]
		return ok && now.Implies(then)
	}
	multiple := then.P / p.periodsGCD
	for d := int64(1); d <= multiple/d; d++ {
		if d > int64(len(p.byPeriod)) {
			for period := range p.byPeriod {
				if try(period) {
					return true
				}
			}
			break
		}
		if multiple%d == 0 && (try(then.P/d) || try(p.periodsGCD*d)) {
			return true
		}
	}
	return false
}
