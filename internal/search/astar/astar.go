// Package astar is best-first search: A* (Hart, Nilsson and Raphael, 1968) and
// the searches that differ from it only in their priority.
//
// The open list holds the nodes that wait. The search takes the first of them,
// stops if it is the goal, and otherwise closes it and adds its children. A hash
// table of every state seen keeps out duplicates. Every node is kept, so memory
// runs out before patience does: a 4x4 state takes 29 to 35 bytes.
package astar

import (
	"slices"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/puzzle"
)

// A Search is one best-first search. It can be stopped and run again.
type Search struct {
	// Watch, if set, is told of each node that is taken, and of its children, for as long as it returns true.
	Watch func(taken Step, children []Birth) bool

	problem   canonical.Problem
	heuristic heuristic.Heuristic
	order     Order
	steps     [][4]int32
	branching int // the most children of a node

	nodes nodeStore
	open  openList
	seen  stateTable
	board board // of the last node that was expanded

	closed               int64
	waiting, mostWaiting int64
	lowerBound           int
	goal                 nodeID
}

// New returns a search whose memory counts against budget until [Search.Free].
func New(p canonical.Problem, h heuristic.Heuristic, order Order, budget *memory.Budget) *Search {
	s := &Search{problem: p, heuristic: h, order: order, steps: grid.Steps(p.Shape), branching: 4}
	if p.Slides {
		s.branching = max(p.Shape.Rows+p.Shape.Cols, 4)
	}
	s.nodes = newNodeStore(len(p.Tiles), budget)
	s.open = openList{nodes: &s.nodes, budget: budget, buckets: map[rank]*bucket{}}
	s.board.tiles = slices.Clone(p.Tiles)
	s.seen = stateTable{nodes: &s.nodes, budget: budget}
	return s
}

// Run searches until it takes the goal from the open list, or the meter stops
// it. If memory runs out, it stops the meter itself.
func (s *Search) Run(meter *search.Meter) search.Outcome {
	tally := search.NewTally(meter, len(s.problem.Tiles))
	defer tally.Settle()
	tiles := s.problem.Tiles
	goal, room := s.nodes.pack(identity(len(tiles))), make([]child, s.branching)
	for i := range room[:4] { // slides make their own
		room[i].state = slices.Clone(goal)
	}
	if s.nodes.count == 0 && s.makeRoom(meter) {
		start := s.nodes.pack(tiles)
		s.offer(&child{state: start, slot: s.seen.start(start), h: s.heuristic.Estimate(s.board.tiles)}, none, 0)
	}

	for s.makeRoom(meter) {
		id := s.open.first()
		n := s.nodes.at(id)
		s.lowerBound = max(s.lowerBound, s.order.Proves(n.g(), n.h()))
		if slices.Equal(n.state(), goal) {
			if s.goal = id; s.Watch != nil {
				s.Watch(s.step(id), nil)
			}
			return search.Outcome{Solved: true, Moves: s.moves(), LowerBound: s.lowerBound}
		}
		if n.g() > MaxCost {
			meter.Stop(ErrCost)
			break
		}
		if tally.Left == 0 {
			if meter.ReportBound(s.lowerBound); !tally.Draw() {
				break
			}
		}
		tally.Left--
		s.open.removeFirst()
		n.mark(isClosed)
		s.closed, s.waiting = s.closed+1, s.waiting-1

		children := s.expand(id, n, room[:0])
		tally.Generated += len(children)
		var births []Birth
		for i := range children {
			c := &children[i]
			if own, known := s.offer(c, id, n.g()+c.cost); s.Watch != nil {
				births = append(births, s.birth(c, n, own, known))
			}
		}
		if s.Watch != nil && !s.Watch(s.step(id), births) {
			s.Watch = nil
		}
	}
	return search.Outcome{LowerBound: s.lowerBound}
}

// offer puts a state on the open list, unless a path to it that is no longer is
// known. A shorter path gets a new node even if the old one is closed: with an
// inconsistent heuristic, A* finds the optimum only if it reopens states.
// It returns the state's node, and the one that it had before, if any.
func (s *Search) offer(c *child, parent nodeID, g int) (id, known nodeID) {
	slot, known := s.seen.find(c.state, c.slot)
	if known != none {
		old := s.nodes.at(known)
		if old.g() <= g || s.order.KeepFirstPath {
			return known, known
		}
		if old.mark(isReplaced); !old.is(isClosed) {
			s.waiting--
		}
	}
	s.waiting++
	s.mostWaiting = max(s.mostWaiting, s.waiting)
	id = s.nodes.add(c.state, parent, c.move, g, c.h)
	s.seen.put(slot, id)
	s.open.push(id, rank{s.order.Priority(g, c.h), g})
	return id, known
}

// makeRoom secures the memory for one expansion, so that a search only ever stops between two.
func (s *Search) makeRoom(meter *search.Meter) bool {
	children := s.branching
	err := s.nodes.reserve(children)
	if err == nil {
		err = s.open.reserve(children)
	}
	if err == nil {
		err = s.seen.reserve(children, meter)
	}
	if err != nil {
		meter.Stop(err)
	}
	return err == nil
}

// Counts returns the number of nodes added to the open list and to the closed list, and the most that were open at once.
func (s *Search) Counts() (opened, closed, mostOpen int64) {
	return int64(s.nodes.count), s.closed, s.mostWaiting
}

// A Step is a node on the path to the goal. IDs count the nodes from 1, in the
// order in which they were opened; the start's parent is 0.
type Step struct {
	ID       int64 `json:"id"`
	ParentID int64 `json:"parent"`
	G        int   `json:"g"`
	H        int   `json:"h"`
	Priority int   `json:"priority"` // in thousandths
}

// Steps returns the nodes from the start to the goal that Run found.
func (s *Search) Steps() []Step {
	var steps []Step
	for id := s.goal; id != none; id = s.nodes.at(id).parent() {
		steps = append(steps, s.step(id))
	}
	slices.Reverse(steps)
	return steps
}

func (s *Search) step(id nodeID) Step {
	n := s.nodes.at(id)
	return Step{int64(id), int64(n.parent()), n.g(), n.h(), s.order.Priority(n.g(), n.h())}
}

func (s *Search) moves() puzzle.Path {
	path, tiles := puzzle.Path{}, make([]uint16, len(s.problem.Tiles))
	blankOf := func(n node) int { return s.nodes.unpack(n.state(), tiles, s.problem.Home) }
	for n := s.nodes.at(s.goal); n.parent() != none; n = s.nodes.at(n.parent()) {
		steps := 1
		if s.problem.Slides {
			steps = s.problem.Shape.Distance(blankOf(n), blankOf(s.nodes.at(n.parent())))
		}
		for range steps {
			path = append(path, n.move())
		}
	}
	slices.Reverse(path)
	return path
}

// Free releases the search's memory.
func (s *Search) Free() {
	s.nodes.free()
	s.open.free()
	s.seen.slots.Free()
}

func identity(cells int) []uint16 {
	tiles := make([]uint16, cells)
	for cell := range tiles {
		tiles[cell] = uint16(cell)
	}
	return tiles
}
