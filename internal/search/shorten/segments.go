package shorten

// A segment is a few consecutive moves of a solution. They rearrange only the cells that the
// blank visits. So a segment is a small problem of its own, whatever the size of the board, and
// IDA* can look for a shorter solution of it. Each segment overlaps the one before by half:
//
//	moves     0        10        20        30        40
//	          |---- segment 1 ----|---- segment 3 ----|
//	                    |---- segment 2 ----|

import (
	"context"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/ida"
	"github.com/tilestar/tilestar/internal/search/prune"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	segmentMoves = 20
	// The search of a segment is given up after this many expansions.
	segmentNodes = 500
)

// shortenSegments replaces each segment with a shorter one where it finds one. It overwrites moves.
func shortenSegments(p canonical.Problem, moves puzzle.Path, hasTime func() bool) puzzle.Path {
	solver := segmentSolver{shape: p.Shape, automata: map[puzzle.Shape]prune.Automaton{}}
	offsets := p.Offsets()
	kept := moves[:0]
	unread := moves
	first := 0       // the segment is kept[first:]
	blank := p.Blank // the blank's cell before the segment
	for len(unread) > 0 && hasTime() {
		// Fill up the segment.
		count := min(segmentMoves-len(kept[first:]), len(unread))
		kept = append(kept, unread[:count]...)
		unread = unread[count:]

		if shorter, found := solver.findShorter(blank, kept[first:]); found {
			kept = append(kept[:first], shorter...)
		}

		// Leave its last moves for the next segment.
		for len(kept)-first > segmentMoves/2 {
			blank += offsets[kept[first]]
			first++
		}
	}
	return append(kept, unread...)
}

// A segmentSolver searches the segments of one solution.
type segmentSolver struct {
	shape    puzzle.Shape                     // of the whole board
	automata map[puzzle.Shape]prune.Automaton // for the shapes of segments so far
}

// findShorter looks for fewer moves that have the same effect as a segment.
// The blank is in the given cell before the segment.
func (s *segmentSolver) findShorter(blank int, segment puzzle.Path) (shorter puzzle.Path, found bool) {
	p := s.problemOf(blank, segment)
	if s.automata[p.Shape] == nil {
		s.automata[p.Shape] = prune.NoReturn(p.Shape)
	}
	manhattan := heuristic.NewManhattan(p.Shape, p.Home)
	engine := &ida.Plain{
		Problem:      p,
		NewHeuristic: func() heuristic.Heuristic { return manhattan },
		Weight:       search.One,
		Automaton:    s.automata[p.Shape],
	}
	meter := search.NewMeter(context.Background())
	meter.MaxExpanded = segmentNodes
	// The job ends when its lower bound is sufficient. All solutions have the segment's
	// parity, so by then none can be shorter than the segment.
	outcome := new(ida.Job).Run(ida.Search{Engine: engine, Meter: meter, SufficientBound: max(len(segment)-1, 1)})
	return outcome.Moves, outcome.Solved && len(outcome.Moves) < len(segment)
}

// What each move adds to the blank's row and to its column.
var (
	rowSteps = [4]int{puzzle.Up: -1, puzzle.Down: 1}
	colSteps = [4]int{puzzle.Left: -1, puzzle.Right: 1}
)

// problemOf returns the small problem that a segment solves. Its board is the rectangle around
// the cells that the blank visits, with a margin of one cell where the whole board has space for it.
func (s *segmentSolver) problemOf(blank int, segment puzzle.Path) canonical.Problem {
	row, col := blank/s.shape.Cols, blank%s.shape.Cols
	top, bottom := row, row
	left, right := col, col
	for _, m := range segment {
		row += rowSteps[m]
		col += colSteps[m]
		top, bottom = min(top, row), max(bottom, row)
		left, right = min(left, col), max(right, col)
	}
	top, bottom = max(top-1, 0), min(bottom+1, s.shape.Rows-1)
	left, right = max(left-1, 0), min(right+1, s.shape.Cols-1)
	shape := puzzle.Shape{Rows: bottom - top + 1, Cols: right - left + 1}

	// The goal has each tile where the segment leaves it. Undoing the moves from there gives the start.
	home := (row-top)*shape.Cols + col - left
	p := canonical.Problem{Shape: shape, Tiles: make([]uint16, shape.Cells()), Blank: home, Home: home}
	for cell := range p.Tiles {
		p.Tiles[cell] = uint16(cell)
	}
	offsets := p.Offsets()
	for _, m := range segment.Reversed() {
		next := p.Blank + offsets[m]
		p.Tiles[p.Blank], p.Tiles[next] = p.Tiles[next], p.Tiles[p.Blank]
		p.Blank = next
	}
	return p
}
