// Package reduce solves any board as a person would: it puts one outer row or
// column in place, leaves it alone from then on, and goes on with the rest. The
// last few cells are solved optimally.
//
// It always finishes, and its time and memory grow with its answer. A tile takes
// 3 moves for each step while it can go diagonally, and 5 in a straight line, so
// a random n x n board takes about 2.7 n³ moves (Parberry, 1995).
package reduce

import (
	"context"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/ida"
	"github.com/tilestar/tilestar/internal/search/prune"
	"github.com/tilestar/tilestar/puzzle"
)

// A block of up to this many cells is solved optimally, in about a millisecond.
const lastBlock = 9

// A Board is a solvable problem on its way to the goal. All but a rectangle of it is in place.
type Board struct {
	canonical.Problem
	trail   *search.Trail
	cellOf  []int32 // by tile
	offsets [4]int  // by move: what it adds to the blank's cell
	rest    canonical.Rect
}

// New returns a copy of a problem, whose moves go to the trail.
func New(p canonical.Problem, trail *search.Trail) *Board {
	whole := canonical.Rect{Shape: p.Shape}
	b := &Board{Problem: p.Crop(whole), trail: trail, cellOf: make([]int32, len(p.Tiles)), offsets: p.Offsets(), rest: whole}
	for cell, tile := range p.Tiles {
		b.cellOf[tile] = int32(cell)
	}
	return b
}

// Solve adds a solution of a problem to the trail, or returns the limit that it ran into.
func Solve(p canonical.Problem, trail *search.Trail) error { return New(p, trail).Finish() }

// Rest returns the rectangle that is not yet in place, as a problem of its own.
func (b *Board) Rest() canonical.Problem { return b.Crop(b.rest) }

// Left returns the shape of that rectangle.
func (b *Board) Left() puzzle.Shape { return b.rest.Shape }

// Play makes moves that stay within the rest.
func (b *Board) Play(moves puzzle.Path) {
	for _, m := range moves {
		b.move(m)
	}
}

func (b *Board) move(m puzzle.Move) {
	from := b.Blank + b.offsets[m&3]
	tile := b.Tiles[from]
	b.Tiles[b.Blank], b.Tiles[from], b.cellOf[tile], b.Blank = tile, uint16(b.Home), int32(b.Blank), from
	b.trail.Add(m)
}

// CanPeel reports whether the rest is more than the last block.
func (b *Board) CanPeel() bool {
	return b.rest.Cells() > lastBlock && min(b.rest.Rows, b.rest.Cols) > 1
}

// Peel puts one line in place: a shorter side, and of those the one farther from the blank's home.
func (b *Board) Peel() error {
	r, cols := &b.rest, b.Shape.Cols
	f := frame{Board: b, origin: r.Top*cols + r.Left, inwards: puzzle.Down, along: puzzle.Right, depth: r.Rows, length: r.Cols}
	first, size, home := &r.Top, &r.Rows, b.Home/cols
	if r.Cols > r.Rows {
		f.inwards, f.along, f.depth, f.length = f.along, f.inwards, f.length, f.depth
		first, size, home = &r.Left, &r.Cols, b.Home%cols
	}
	if 2*(home-*first) < *size {
		f.origin, f.inwards = f.origin+(*size-1)*b.offsets[f.inwards], f.inwards.Opposite()
	} else {
		*first++
	}
	*size--
	return f.fillLine()
}

// Finish solves all that is left.
func (b *Board) Finish() error {
	for b.CanPeel() {
		if err := b.Peel(); err != nil {
			return err
		}
	}
	rest := b.Rest()
	if min(rest.Shape.Rows, rest.Shape.Cols) == 1 {
		b.Play(rest.StraightHome())
		return nil
	}
	engine := &ida.Plain{
		Problem: rest, Weight: search.One, Automaton: prune.NoReturn(rest.Shape),
		NewHeuristic: func() heuristic.Heuristic { return heuristic.NewManhattan(rest.Shape, rest.Home) },
	}
	b.Play(new(ida.Job).Run(engine, search.NewMeter(context.Background()), nil).Moves)
	return nil
}
