// Package shorten makes any solution shorter where it can: it cuts out the cycles,
// and then solves overlapping windows of it optimally.
//
// The moves of a window rearrange only the cells that the blank visits. So a window
// is a small problem of its own, whatever the size of the board.
package shorten

import (
	"context"
	"time"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/ida"
	"github.com/tilestar/tilestar/internal/search/prune"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// Cycles of up to this many moves are found.
	longestCycle = 1 << 14
	// A window has this many moves, and is given up after this many expansions.
	windowMoves = 20
	windowNodes = 500
)

// Path returns moves that do the same as the given ones, in their memory. What
// it has not reached by the deadline, or when the meter stops, stays as it is.
func Path(p canonical.Problem, moves puzzle.Path, meter *search.Meter, deadline time.Time) puzzle.Path {
	inTime := func() bool { return meter.Running() && time.Now().Before(deadline) }
	return solveWindows(p, dropCycles(p, moves, inTime), inTime)
}

func dropCycles(p canonical.Problem, moves puzzle.Path, inTime func() bool) puzzle.Path {
	key := func(tile uint16, cell int) uint64 { return canonical.Mix(uint64(tile)<<32 | uint64(cell) + 1) }
	p = p.Crop(canonical.Rect{Shape: p.Shape})
	offsets, kept := p.Offsets(), moves[:0]
	hashes, placeOf := []uint64{0}, map[uint64]int{0: 0} // of the latest boards on the path that is kept
	for i, m := range moves {
		if i%longestCycle == 0 && !inTime() {
			return append(kept, moves[i:]...)
		}
		from := p.Blank + offsets[m]
		hash := hashes[len(hashes)-1] ^ key(p.Tiles[from], from) ^ key(p.Tiles[from], p.Blank)
		p.Tiles[p.Blank], p.Blank = p.Tiles[from], from
		if place, seen := placeOf[hash]; seen && place < len(hashes) && hashes[place] == hash {
			kept, hashes = kept[:len(kept)-(len(hashes)-1-place)], hashes[:place+1]
			continue
		}
		if len(placeOf) == 2*longestCycle {
			hashes = append(hashes[:0], hashes[max(len(hashes)-longestCycle, 0):]...)
			clear(placeOf)
			for place, h := range hashes {
				placeOf[h] = place
			}
		}
		placeOf[hash], hashes, kept = len(hashes), append(hashes, hash), append(kept, m)
	}
	return kept
}

func solveWindows(p canonical.Problem, moves puzzle.Path, inTime func() bool) puzzle.Path {
	s := solver{shape: p.Shape, automata: map[puzzle.Shape]prune.Automaton{}}
	kept, offsets := moves[:0], p.Offsets()
	first, blank := 0, p.Blank // the window's first move in kept, and the blank's cell before it
	for len(moves) > 0 && inTime() {
		more := min(first+windowMoves-len(kept), len(moves))
		kept, moves = append(kept, moves[:more]...), moves[more:]
		if better, found := s.solve(blank, kept[first:]); found {
			kept = append(kept[:first], better...)
		}
		for ; first < len(kept)-windowMoves/2; first++ {
			blank += offsets[kept[first]]
		}
	}
	return append(kept, moves...)
}

type solver struct {
	shape    puzzle.Shape
	automata map[puzzle.Shape]prune.Automaton
}

// solve looks for fewer moves that do the same, among the cells that they visit and those next to them.
func (s *solver) solve(blank int, moves puzzle.Path) (puzzle.Path, bool) {
	row, col := blank/s.shape.Cols, blank%s.shape.Cols
	top, bottom, left, right := row, row, col, col
	for _, m := range moves {
		row, col = row+[4]int{-1, 1, 0, 0}[m], col+[4]int{0, 0, -1, 1}[m]
		top, bottom, left, right = min(top, row), max(bottom, row), min(left, col), max(right, col)
	}
	top, bottom, left, right = max(top-1, 0), min(bottom+1, s.shape.Rows-1), max(left-1, 0), min(right+1, s.shape.Cols-1)
	shape := puzzle.Shape{Rows: bottom - top + 1, Cols: right - left + 1}

	// The start is the goal with the moves undone.
	home := (row-top)*shape.Cols + col - left
	p := canonical.Problem{Shape: shape, Tiles: make([]uint16, shape.Cells()), Blank: home, Home: home}
	for cell := range p.Tiles {
		p.Tiles[cell] = uint16(cell)
	}
	for _, m := range moves.Reversed() {
		from := p.Blank + p.Offsets()[m]
		p.Tiles[p.Blank], p.Tiles[from], p.Blank = p.Tiles[from], p.Tiles[p.Blank], from
	}

	if s.automata[shape] == nil {
		s.automata[shape] = prune.NoReturn(shape)
	}
	manhattan, meter := heuristic.NewManhattan(shape, home), search.NewMeter(context.Background())
	meter.MaxExpanded = windowNodes
	engine := &ida.Plain{Problem: p, NewHeuristic: func() heuristic.Heuristic { return manhattan }, Weight: search.One, Automaton: s.automata[shape]}
	outcome := (&ida.Job{Enough: max(len(moves)-1, 1)}).Run(engine, meter, nil)
	return outcome.Moves, outcome.Solved && len(outcome.Moves) < len(moves)
}
