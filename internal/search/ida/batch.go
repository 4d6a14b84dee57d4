package ida

// With pattern databases a search waits on memory, and a recursion can wait for
// only one node at a time. So this engine keeps an explicit stack, and expands
// the nodes at its top together. Under a bound that has no solution, it expands
// exactly the nodes that [Plain] would.
//
// Under the last bound, order is everything. Trying first the children that
// have the most slack left halves that iteration. Cheap trial passes that cut
// off nodes with little slack gain under 5% on top of that, and a priority
// queue over all open nodes 10% of that iteration.

import (
	"slices"
	"sync"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/prune"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// Wider batches overlap more cache misses, and narrower ones follow the best child more
	// closely: each node of width adds about 15 expansions to the last iteration. So batches
	// widen as a search goes on. Keeping two in flight, each behind the other, gains nothing.
	narrowBatch = 14
	wideBatch   = 24
	// A node this near the goal is all but sure to lead there, and goes on alone. That saves 8% on 4x4.
	lastStretch = 22

	// A thread that sees an idle core gives it up to this many nodes. One alone is often a tiny subtree.
	// They come from a third of the way up its stack: the shallowest would be its own last choice,
	// and of no help in the last iteration.
	nodesShared = 8
)

// Tables is what batched searches of one shape and goal share. It is safe for concurrent use.
type Tables struct {
	catalog *pdb.Catalog
	sweeps  sync.Pool
}

// NewTables returns the tables made of a catalog and an automaton for its shape.
func NewTables(catalog *pdb.Catalog, automaton prune.Automaton) *Tables {
	t := &Tables{catalog: catalog}
	t.sweeps.New = func() any { return &sweep{automaton: automaton} }
	return t
}

// Batched is the engine that searches one problem with pattern databases.
type Batched struct {
	problem  canonical.Problem
	tables   *Tables
	catalog  *pdb.Catalog // the tables' own, until it is tailored
	root     *pdb.Root
	tailored bool
}

// NewBatched looks up the problem's start.
func NewBatched(p canonical.Problem, t *Tables) *Batched {
	b := &Batched{problem: p, tables: t}
	b.use(t.catalog)
	return b
}

func (b *Batched) use(c *pdb.Catalog) {
	b.catalog, b.root = c, c.NewRoot(b.problem.Tiles, b.problem.Blank)
}

func (b *Batched) cells() int            { return pdb.MaxCells }
func (b *Batched) weight() search.Weight { return search.One }
func (b *Batched) startF() int           { return search.One.F(0, slices.Max(b.root.Sums())) }

func (b *Batched) explore(u Unit, w *worker) {
	s := b.tables.sweeps.Get().(*sweep)
	defer b.tables.sweeps.Put(s)
	w.next = w.bound + search.One.F(2, 0) // every f has the parity of the solutions
	if w.team.job.InOrder {
		b.exploreInOrder(u, w, s)
		return
	}
	s.begin(b, search.One.Bound(w.bound))
	s.enter(u)
	for len(s.stack) > 0 && !s.solved {
		if w.Left == 0 {
			if !w.draw() {
				w.leave(s.remove(0, len(s.stack))...)
				return
			}
			if len(s.stack) > 1 && w.findsIdleCore() {
				w.share(s.remove(len(s.stack)/3, min(nodesShared, len(s.stack)/2))...)
			}
		}
		count := min(len(s.stack), narrowBatch+2*(w.draws-1), wideBatch, w.Left)
		if s.bound-s.stack[len(s.stack)-1].depth() <= lastStretch {
			count = 1
		}
		w.Left -= count
		w.Generated += s.expand(count)
	}
	if s.solved {
		w.solve(s.solution)
	}
}

// exploreInOrder takes the subtrees in the order of their names. What is left at any time is then one
// unit, the range that begins at the top of the stack. A few nodes beyond it are repeated.
func (b *Batched) exploreInOrder(u Unit, w *worker, s *sweep) {
	d := descent{worker: w}
	d.cover(u, func(u Unit) (puzzle.Path, bool) {
		s.begin(b, search.One.Bound(w.bound))
		s.inOrder = true
		for s.enter(u); len(s.stack) > 0 && !s.solved; {
			if w.Left == 0 && d.interrupted(0) {
				return s.trail(s.stack[len(s.stack)-1]).moves(), true
			}
			count := min(len(s.stack), wideBatch, w.Left)
			w.Left -= count
			w.Generated += s.expand(count)
		}
		d.found = s.solved
		return s.solution, s.solved
	})
}
