package ida

import (
	"slices"

	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/memory"
	"github.com/tilestar/tilestar/internal/prune"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/puzzle"
)

// Plain is IDA* as the textbooks give it: a recursion that makes a move, looks
// at the child and takes the move back. It serves any board and any heuristic.
type Plain struct {
	Problem      search.Problem
	NewHeuristic func() heuristic.Heuristic // called for each thread
	Weight       search.Weight
	Automaton    prune.Automaton
	StackBytes   int64 // the limit on each thread's recursion, which a large weight can take very deep
}

const (
	// What a level of the recursion takes while the stack is being copied to one of twice the size.
	levelBytes = 640
	// Go ends the process if a stack grows past 1 GB.
	largestStack = 512 << 20
	// This much is within the allowance of any memory limit.
	smallestStack = 4 << 20
)

func (p *Plain) cells() int            { return len(p.Problem.Tiles) }
func (p *Plain) weight() search.Weight { return p.Weight }
func (p *Plain) startF() int           { return p.Weight.F(0, p.NewHeuristic().Estimate(p.Problem.Tiles)) }

// A walk is one thread's depth-first search.
type walk struct {
	*worker
	Plain
	heuristic heuristic.Heuristic
	manhattan *heuristic.Manhattan // the heuristic, if it is that: a direct call is inlined
	offsets   [4]int               // by move: what it adds to the blank's cell
	tiles     []uint16
	path      puzzle.Path // filled from the deepest move up, as the recursion unwinds
	found     bool
	idleCore  bool
}

func (p *Plain) explore(u Unit, w *worker) {
	s := walk{worker: w, Plain: *p, heuristic: p.NewHeuristic(), offsets: p.Problem.Offsets()}
	s.manhattan, _ = s.heuristic.(*heuristic.Manhattan)
	h := s.heuristic.Estimate(p.Problem.Tiles)
	for {
		s.tiles, s.path = slices.Clone(p.Problem.Tiles), nil
		if !s.enter(u, p.Problem.Blank, int32(p.Problem.Blank), 0, h) {
			return
		}
		slices.Reverse(s.path)
		switch u.Path = s.path; {
		case s.found:
			w.solve(s.path)
			return
		case !s.idleCore:
			w.leave(u)
			return
		}
		first, rest, ok := u.split()
		if u, s.idleCore = first, false; ok {
			w.share(rest)
		} else {
			w.team.cores.Release()
		}
	}
}

// visit searches the subtree of a node whose f is within the bound. It returns
// true to end the walk: at the goal, or at a node that it did not expand.
func (s *walk) visit(blank int, state int32, g, h int) bool {
	if h == 0 && blank == s.Problem.Home && search.IsGoal(s.tiles) {
		s.found = true
		return true
	}
	if s.Left == 0 && s.interrupted(g) {
		return true
	}
	s.Left--
	return s.tryMoves(0, blank, state, g, h)
}

// tryMoves visits a node's children, from the given move on.
func (s *walk) tryMoves(first puzzle.Move, blank int, state int32, g, h int) bool {
	tiles, row := s.tiles, &s.Automaton[state]
	for m := first; m <= puzzle.Right; m++ {
		if row[m] == prune.Forbidden {
			continue
		}
		s.Generated++
		from := blank + s.offsets[m]
		var childH int
		if s.manhattan != nil {
			childH = h + s.manhattan.Change(tiles, from, blank)
		} else {
			childH = h + s.heuristic.Change(tiles, from, blank)
		}
		if f := s.Weight.F(g+1, childH); f > s.bound {
			s.next = min(s.next, f)
			continue
		}
		tiles[blank], tiles[from] = tiles[from], tiles[blank]
		if s.visit(from, row[m], g+1, childH) {
			s.path = append(s.path, m)
			return true
		}
		tiles[blank], tiles[from] = tiles[from], tiles[blank]
	}
	return false
}

func (s *walk) interrupted(depth int) bool {
	if int64(depth)*levelBytes > min(max(s.StackBytes, smallestStack), largestStack) {
		s.team.meter.Stop(memory.ErrLimit)
	}
	if !s.draw() {
		return true
	}
	s.idleCore = s.findsIdleCore()
	return s.idleCore
}

// enter follows a unit's path down, and on the way back tries the later moves that are in its range.
func (s *walk) enter(u Unit, blank int, state int32, g, h int) bool {
	if f := s.Weight.F(g, h); f > s.bound {
		s.next = min(s.next, f)
		return false
	}
	if g == len(u.Path) {
		return s.visit(blank, state, g, h)
	}
	m := u.Path[g]
	if next := s.Automaton[state][m]; next != prune.Forbidden {
		from := blank + s.offsets[m]
		childH := h + s.heuristic.Change(s.tiles, from, blank)
		s.tiles[blank], s.tiles[from] = s.tiles[from], s.tiles[blank]
		if s.enter(u, from, next, g+1, childH) {
			s.path = append(s.path, m)
			return true
		}
		s.tiles[blank], s.tiles[from] = s.tiles[from], s.tiles[blank]
	}
	return g >= u.Fixed && s.tryMoves(m+1, blank, state, g, h)
}
