package ida

import (
	"slices"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/prune"
	"github.com/tilestar/tilestar/puzzle"
)

// General is [Plain] for any costs, which can also list every solution and be watched.
//
// It prunes only the move that undoes the last. Two other strings of moves that give the
// same board may move different tiles or make different slides, and are different solutions.
//
// A slide of several tiles is searched step by step, and all but its first step are free.
// So at a node beyond the bound the slide may still go on, but it may not turn.
type General struct {
	Problem    canonical.Problem
	NewGuide   func() heuristic.Guide // called for each thread
	Weight     search.Weight
	Automaton  prune.Automaton // as [prune.NoReturn] gives it
	StackBytes int64

	// Collect, if set, is given each solution, and returns whether to look for more.
	Collect func(moves puzzle.Path) bool
	// Watch, if set, is given each node that is within the bound, before its children are made.
	Watch func(moves puzzle.Path, bound int)
}

func (e *General) cells() int            { return len(e.Problem.Tiles) }
func (e *General) weight() search.Weight { return e.Weight }
func (e *General) startF() int           { return e.Weight.F(0, e.NewGuide().Start(e.Problem.Tiles)) }

// On a board with more cells than this, the rest of a slide is long enough to need a look at the clock.
const slowCells = 256

type generalWalk struct {
	descent
	General
	guide   heuristic.Guide
	offsets [4]int
	tiles   []uint16
	path    puzzle.Path
}

func (e *General) explore(u Unit, w *worker) {
	s := generalWalk{descent: descent{worker: w, stackBytes: e.StackBytes}, General: *e, guide: e.NewGuide(), offsets: e.Problem.Offsets()}
	s.cover(u, func(u Unit) (puzzle.Path, bool) {
		s.tiles, s.path = slices.Clone(e.Problem.Tiles), puzzle.Path{}
		early := s.visit(&u, e.Problem.Blank, int32(e.Problem.Blank), 0, s.guide.Start(s.tiles))
		return s.path, early
	})
}

// visit searches a node's subtree or, on the path of a unit, the part that is in its
// range. It returns true to end the walk: at the goal, or at a node that it did not expand.
func (s *generalWalk) visit(u *Unit, blank int, state int32, g, h int) bool {
	depth, isGoal := len(s.path), blank == s.Problem.Home && canonical.IsGoal(s.tiles)
	if isGoal {
		h = 0
	}
	f, sliding := s.Weight.F(g, h), s.Problem.Slides && depth > 0
	within := f <= s.bound
	if !within {
		if s.next = min(s.next, f); !sliding || isGoal {
			return false
		}
	}

	first := puzzle.Up
	if u != nil && depth < len(u.Path) {
		first = u.Path[depth]
	} else if u = nil; within {
		if !isGoal && s.Left == 0 && s.interrupted(depth) {
			return true
		}
		if s.Watch != nil {
			s.Watch(s.path, s.bound)
		}
		if isGoal {
			s.found = s.Collect == nil || !s.Collect(s.path)
			return s.found
		}
		s.Left--
	} else if len(s.tiles) > slowCells && !s.team.meter.Running() {
		return true
	}

	for m := first; m <= puzzle.Right; m, u = m+1, nil {
		goesOn := sliding && m == s.path[depth-1]
		if next := s.Automaton[state][m]; next != prune.Forbidden && (within || goesOn) {
			from, tiles, childG := blank+s.offsets[m], s.tiles, g
			if u == nil { // the path to a unit was counted before
				s.Generated++
			}
			if !goesOn {
				childG += s.Problem.CostOf(tiles[from])
			}
			childH := s.guide.Push(tiles, from, blank)
			tiles[blank], tiles[from], s.path = tiles[from], tiles[blank], append(s.path, m)
			if s.visit(u, from, next, childG, childH) {
				return true
			}
			tiles[blank], tiles[from], s.path = tiles[from], tiles[blank], s.path[:depth]
			s.guide.Pop(tiles, from, blank)
		}
		if u != nil && depth < u.Fixed {
			break
		}
	}
	return false
}
