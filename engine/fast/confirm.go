package fast

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/mexcheck/mexcheck/engine/fast/internal/kernel"
)

const (
	jobHeaps    = 1 << 15 // confirmed by one worker in one go
	mostBitmaps = 16      // values that get a bitmap in one job
	mostBacks   = 128     // splits listed for one value of the smaller part
)

// guessAndConfirm confirms the candidates in hand while it guesses the next
// batch. The first candidate that fails is settled, and those after it dropped.
func (r *run[V]) guessAndConfirm(ctx context.Context, batch int) error {
	from, to := r.done, r.guessed
	r.listBacks()
	jobs := make([]job, (to-from+jobHeaps-1)/jobHeaps)
	for i := range jobs {
		jobs[i] = job{from: from + i*jobHeaps, to: min(from+(i+1)*jobHeaps, to)}
	}
	var taken atomic.Int64
	work := func(c *confirmer[V]) {
		for i := taken.Add(1) - 1; i < int64(len(jobs)); i = taken.Add(1) - 1 {
			c.confirm(ctx, &jobs[i])
		}
	}
	helpers := min(r.cores-1, len(jobs))
	if int64(to-from)*r.cost() < 1<<17 {
		helpers = 0 // waking one would take longer
	}
	for len(r.workers) <= helpers {
		r.workers = append(r.workers, &confirmer[V]{run: r})
	}
	var group errgroup.Group
	for _, c := range r.workers[1 : 1+helpers] {
		group.Go(func() error { work(c); return ctx.Err() })
	}
	guessed := r.guess(to, to+batch)
	work(r.workers[0])
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return err
	}

	r.guessed = guessed
	for _, j := range jobs {
		r.done, r.reach = j.confirmed, max(r.reach, j.reach)
		if j.confirmed < j.to {
			return r.settle(1)
		}
	}
	if guessed == to {
		return r.settle(1)
	}
	return nil
}

// backs lists moves by the value that they XOR with that of an earlier heap:
// if d is in of[x], then x XOR G(n-d) is an option of every heap n > d.
type backs struct {
	of    [][]int32
	heaps int // the lists come from the heaps below this
}

func (r *run[V]) listBacks() {
	heaps := min(r.done, r.shallow)
	if len(r.backs.of) == r.top && (r.backs.heaps == r.shallow || heaps < min(2*r.backs.heaps, r.shallow)) {
		return
	}
	of := make([][]int32, r.top)
	for _, u := range r.moves.one {
		of[0] = append(of[0], int32(u))
	}
	for a, x := range r.g[1:heaps] {
		for _, u := range r.moves.two {
			if len(of[x]) < mostBacks {
				of[x] = append(of[x], int32(a+1+u))
			}
		}
	}
	for x := range of {
		slices.Sort(of[x])
		of[x] = slices.Compact(of[x])
	}
	r.backs = backs{of, heaps}
}

// job is a range of candidates. Those below confirmed have every lower rare
// value as an option, by a split with a part of at most max(reach, shallow).
type job struct{ from, to, confirmed, reach int }

// confirmer is one worker's scratch. It only reads the run.
type confirmer[V kernel.Value] struct {
	*run[V]
	need     []uint64
	counts   []int
	frequent []V
	have     [mostBitmaps][]uint64 // have[i] shows the heaps of value frequent[i]; empty until wanted
}

// confirm works through the rare values x. A bitmap shows the heaps that need x
// as an option. Shifted bitmaps of frequent values clear nearly all of them,
// and the rest are searched one by one.
func (c *confirmer[V]) confirm(ctx context.Context, j *job) {
	g := c.g[:j.to]
	words := (j.to - j.from + 64*kernel.Tile - 1) / (64 * kernel.Tile) * kernel.Tile
	lead := min(c.shallow, j.from-1) / 64
	c.need = slices.Grow(c.need[:0], words)[:words]
	c.findFrequent(g[j.from:])

	j.confirmed = j.to
	for x := 0; x < c.top-1 && ctx.Err() == nil; x++ {
		// Bit i is for heap j.from+i, so parity alternates along a word.
		rare := 0x5555555555555555*uint64(c.space.isRare[j.from&1][x]) |
			0xaaaaaaaaaaaaaaaa*uint64(c.space.isRare[1-j.from&1][x])
		if rare == 0 {
			continue
		}
		kernel.Between(c.level, c.need, g[j.from:j.confirmed], V(x+1), ^V(0))
		var above uint64
		for i, word := range c.need {
			above |= word
			c.need[i] = word & rare
		}
		if above == 0 {
			return
		}
		if c.cover(g[j.from-64*lead:], lead, V(x)) {
			c.searchRest(ctx, j, V(x))
		}
	}
}

// findFrequent picks the values that a sample of the heaps has most often.
// The choice affects only speed.
func (c *confirmer[V]) findFrequent(g []V) {
	c.counts = append(c.counts[:0], make([]int, c.top)...)
	c.frequent = c.frequent[:0]
	for _, x := range g[:min(len(g), 512)] {
		if c.counts[x]++; c.counts[x] == 1 {
			c.frequent = append(c.frequent, x)
		}
	}
	slices.SortStableFunc(c.frequent, func(x, y V) int { return c.counts[y] - c.counts[x] })
	c.frequent = c.frequent[:min(len(c.frequent), mostBitmaps)]
	for i := range c.have {
		c.have[i] = c.have[i][:0]
	}
}

// cover clears from need the heaps that have x as an option by a listed move,
// and reports whether any may be left. The job starts at g[64*lead].
func (c *confirmer[V]) cover(g []V, lead int, x V) bool {
	for i, v := range c.frequent {
		backs := c.backs.of[v^x]
		usable, _ := slices.BinarySearch(backs, int32(64*lead+1))
		if usable == 0 {
			continue
		}
		if len(c.have[i]) == 0 {
			c.have[i] = slices.Grow(c.have[i], lead+len(c.need))[:lead+len(c.need)]
			kernel.Between(c.level, c.have[i], g, v, v)
		}
		if !kernel.Cover(c.level, c.need, c.have[i], lead, backs[:usable]) {
			return false
		}
	}
	return true
}

// searchRest looks for x among the options of each heap left in need, up to
// the first that lacks it.
func (c *confirmer[V]) searchRest(ctx context.Context, j *job, x V) {
	for i, word := range c.need {
		if word != 0 && ctx.Err() != nil {
			return
		}
		for ; word != 0; word &= word - 1 {
			n := j.from + 64*i + bits.TrailingZeros64(word)
			if slices.ContainsFunc(c.moves.one, func(u int) bool { return c.g[n-u] == x }) {
				continue
			}
			depth := c.search(n, x, 0)
			if depth == 0 {
				j.confirmed = n
				return
			}
			j.reach = max(j.reach, depth)
		}
	}
}
