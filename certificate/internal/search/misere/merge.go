package misere

import "github.com/mexcheck/mexcheck/certificate/internal/kernel/monoid"

// merge joins the classes that act alike, as Moore's algorithm minimises an automaton.
func (r *refinement) merge(s *search) (candidate, error) {
	generators := r.generators()
	block, blocks := make([]int32, len(r.classes)), 1
	for i, inP := range r.inP {
		if inP {
			block[i], blocks = 1, 2
		}
	}
	spare := make([]int32, len(block))
	for before := 0; before < blocks; {
		before = blocks
		for _, heap := range generators {
			blocks = split(spare, block, blocks, r.action[r.letterOf[heap]])
			block, spare = spare, block
			if blocks > min(s.limits.Order, monoid.HighestOrder) {
				return candidate{}, monoid.ErrOrder
			}
			if err := s.allow(monoid.TableBytes(blocks)); err != nil {
				return candidate{}, err
			}
		}
	}

	// Blocks are numbered in the order of their least sums, as Tabulate needs.
	var g candidate
	var action [][]element
	for i, b := range block {
		if int(b) == len(action) {
			row := make([]element, len(generators))
			for j, heap := range generators {
				row[j] = element(block[r.action[r.letterOf[heap]][i]])
			}
			action, g.InP = append(action, row), append(g.InP, r.inP[i])
		}
	}
	g.Times = monoid.Tabulate(action)
	for _, l := range r.letterOf {
		g.phi = append(g.phi, element(block[r.action[l][0]]))
	}
	return g, nil
}

// split parts each block by the blocks that a letter leads to, and returns how many there then are.
func split(into, block []int32, blocks int, action []int32) int {
	type part struct{ leadsTo, sibling int32 }
	parts, latest := make([]part, 1, blocks+1), make([]int32, blocks) // parts count from 1
	for i, to := range action {
		p := latest[block[i]]
		for p > 0 && parts[p].leadsTo != block[to] {
			p = parts[p].sibling
		}
		if p == 0 {
			p, parts = int32(len(parts)), append(parts, part{block[to], latest[block[i]]})
			latest[block[i]] = p
		}
		into[i] = p - 1
	}
	return len(parts) - 1
}
