package ida

import (
	"slices"

	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/search/prune"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// No board of up to 25 cells needs this many moves.
	maxDepth = 512
	// This is room for the moves of any batch, and lets a byte index them unchecked.
	mostSteps = 256
	// This many words of a path share a cache line with the rest of a trail.
	shortPath = 4
)

// A node is an index into a sweep's positions and trails.
type node = uint32

// A trail is how a node was reached. It fills whole cache lines.
type trail struct {
	next  [4]int32 // the automaton's row, fetched early
	depth uint16
	blank uint8
	path  [maxDepth / 32]uint64 // two bits a move, the first lowest
	_     [40]byte
}

func (t *trail) move(i int) puzzle.Move { return puzzle.Move(t.path[i/32] >> (i % 32 * 2) & 3) }

func (t *trail) moves() puzzle.Path {
	path := make(puzzle.Path, t.depth)
	for i := range path {
		path[i] = t.move(i)
	}
	return path
}

// An entry of the stack sorts so that the deepest node with the most credit is the greatest:
//
//	| depth: 16 | credit: 16 | node: 32 |
type entry uint64

func (e entry) depth() int { return int(e >> 48) }

// A sweep is one thread's search. Its memory serves one unit after another.
type sweep struct {
	steps [mostSteps]pdb.Step
	kept  [mostSteps]uint8

	automaton prune.Automaton
	catalog   *pdb.Catalog
	bound     int
	positions []pdb.Position
	trails    []trail
	free      []entry
	stack     []entry
	solution  puzzle.Path
	solved    bool
	inOrder   bool // the stack is sorted by the nodes' names, the first on top
}

// begin puts the start alone on the stack.
func (s *sweep) begin(b *Batched, bound int) {
	s.free = append(s.free, s.stack...)
	s.catalog, s.bound, s.solution, s.solved, s.inOrder = b.catalog, bound, nil, bound == 0, false
	root := node(s.take(1)[0])
	s.trails[root] = trail{next: s.automaton[b.problem.Blank], blank: uint8(b.problem.Blank)}
	b.root.Under(bound, &s.positions[root])
	s.stack = append(s.stack[:0], entry(root))
}

func (s *sweep) trail(e entry) *trail { return &s.trails[node(e)] }

// take returns unused nodes, in a slice that lasts until one is freed.
func (s *sweep) take(count int) []entry {
	for len(s.free) < count {
		s.free = append(s.free, entry(len(s.trails)))
		s.positions, s.trails = append(s.positions, pdb.Position{}), append(s.trails, trail{})
	}
	rest := len(s.free) - count
	taken := s.free[rest:]
	s.free = s.free[:rest]
	return taken
}

// enter replaces the start with the subtrees of a unit.
func (s *sweep) enter(u Unit) {
	for depth, move := range u.Path {
		siblings := len(s.stack) - 1
		if s.expand(1); s.solved {
			return
		}
		var onPath []entry
		kept := s.stack[:siblings]
		for _, child := range s.stack[siblings:] {
			switch m := s.trail(child).move(depth); {
			case m == move:
				onPath = []entry{child}
			case m > move && depth >= u.Fixed:
				kept = append(kept, child)
			default:
				s.free = append(s.free, child)
			}
		}
		if s.stack = append(kept, onPath...); onPath == nil {
			return
		}
	}
}

// remove takes some nodes off the stack, and returns them as units.
func (s *sweep) remove(first, count int) []Unit {
	units := make([]Unit, count)
	for i, e := range s.stack[first : first+count] {
		units[i], s.free = Unit{s.trail(e).moves(), e.depth()}, append(s.free, e)
	}
	s.stack = slices.Delete(s.stack, first, first+count)
	return units
}

// expand replaces the nodes at the top of the stack with their children that are
// within the bound, and returns the number of children that it looked at.
func (s *sweep) expand(count int) (generated int) {
	rest := len(s.stack) - count
	parents := s.stack[rest:]
	steps := s.listMoves(parents)
	kept := s.catalog.Sift(steps, s.positions, s.kept[:])
	s.makeChildren(kept)
	s.catalog.Apply(steps, s.positions, kept)
	s.free, s.stack = append(s.free, parents...), s.stack[:rest]
	if s.inOrder {
		s.pushInOrder(kept)
	} else {
		s.pushChildren(kept)
	}
	return len(steps)
}

// listMoves fills a step for each move of each parent. A forbidden move is
// written too, and then overwritten, to save a branch.
func (s *sweep) listMoves(parents []entry) []pdb.Step {
	var count uint8
	for _, e := range parents {
		t := s.trail(e)
		first := uint32(t.blank) << 2
		add := func(m uint32) {
			step := &s.steps[count]
			step.Parent, step.Move = node(e), first|m
			count += uint8(uint32(^t.next[m]) >> 31)
		}
		add(0)
		add(1)
		add(2)
		add(3)
	}
	return s.steps[:count]
}

// makeChildren gives each step that was kept a node, and fills in its trail. No
// branch here is hard to predict, so the misses on the automaton overlap.
func (s *sweep) makeChildren(kept []uint8) {
	children := s.take(len(kept))
	trails, automaton, bound := s.trails, s.automaton, s.bound
	for i, e := range children {
		step := &s.steps[kept[i]]
		step.Child = node(e)
		parent, child, m := &trails[step.Parent], &trails[node(e)], step.Move&3
		depth := parent.depth
		child.next, child.blank, child.depth = automaton[parent.next[m]], step.Target(), depth+1
		if bound <= shortPath*32 {
			*(*[shortPath]uint64)(child.path[:]) = [shortPath]uint64(parent.path[:])
		} else {
			child.path = parent.path
		}
		child.path[depth/32&15] = parent.path[depth/32&15] | uint64(m)<<(depth%32*2)
		if int(depth)+1 == bound { // so its h is 0
			s.solution, s.solved = child.moves(), true
		}
	}
}

// pushChildren pushes the children in order, the most promising on top.
func (s *sweep) pushChildren(kept []uint8) {
	below := len(s.stack)
	s.stack = slices.Grow(s.stack, len(kept))[:below+len(kept)]
	top := s.stack[below:]
	for i, k := range kept {
		step := &s.steps[k]
		e := entry(s.trails[step.Child].depth)<<48 | entry(step.Credit)<<32 | entry(step.Child)
		for ; i > 0 && top[i-1]>>32 > e>>32; i-- {
			top[i] = top[i-1]
		}
		top[i] = e
	}
}

// pushInOrder keeps the order of the parents, and turns that of each one's children round.
func (s *sweep) pushInOrder(kept []uint8) {
	below := len(s.stack)
	s.stack = slices.Grow(s.stack, len(kept))[:below+len(kept)]
	top := s.stack[below:]
	for i, k := range kept {
		step := &s.steps[k]
		for ; i > 0 && s.steps[kept[i-1]].Parent == step.Parent; i-- {
			top[i] = top[i-1]
		}
		top[i] = entry(step.Child)
	}
}
