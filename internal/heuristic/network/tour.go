package network

// Where tiles are far from home, each move of the blank shifts a tile the other way,
// and in any one place most tiles want to go the same way. That slope traps the blank
// where it has already done all it can. A tour cancels the slope, and pays the blank
// for heading to a tile that is among the farthest from home.

import (
	"math/rand/v2"

	"github.com/tilestar/tilestar/puzzle"
)

// The next stop of a tour is the worst of this many random cells.
const stopCandidates = 32

type tour struct {
	shape  puzzle.Shape
	height []int64  // by cell; a move is paid back what it takes to climb the slope
	force  int64    // the mean size of a tile's pull
	drive  [4]int64 // by move
	stop   int      // a cell
	moves  int      // before the stop is given up
	source rand.PCG
}

func (b *Board) newTour(shape puzzle.Shape) tour {
	t := tour{shape: shape, height: make([]int64, len(b.gaps))}
	byRow := b.heights(puzzle.Down, shape.Rows, shape.Cols, b.stride, 1)
	byCol := b.heights(puzzle.Right, shape.Cols, shape.Rows, 1, b.stride)
	for row := range byRow {
		for col := range byCol {
			cell := (row+walls)*b.stride + col + walls
			down, _ := b.pull(b.gaps[cell], puzzle.Down)
			right, _ := b.pull(b.gaps[cell], puzzle.Right)
			t.height[cell], t.force = byRow[row]+byCol[col], t.force+abs(down)+abs(right)
		}
	}
	t.force /= int64(2 * shape.Cells())
	return t
}

// heights adds up, line by line, how much more it costs on average to go on than to go back.
func (b *Board) heights(m puzzle.Move, lines, length, across, along int) []int64 {
	heights := make([]int64, lines)
	for line := 1; line < lines; line++ {
		var excess int64
		for i := range length {
			cell := walls*(b.stride+1) + line*across + i*along
			on, _ := b.pull(b.gaps[cell], m)
			back, _ := b.pull(b.gaps[cell-across], m.Opposite())
			excess += on - back
		}
		heights[line] = heights[line-1] + excess/int64(2*length)
	}
	return heights
}

// Steer points the tour, if there is one, from the blank to its next stop.
func (b *Board) Steer() {
	t := &b.tour
	if t.height == nil {
		return
	}
	rows, cols := int64(t.stop/b.stride-b.blank/b.stride), int64(t.stop%b.stride-b.blank%b.stride)
	away := max(abs(rows), abs(cols))
	if t.moves--; away <= 1 || t.moves <= 0 {
		t.stop, t.moves = b.nextStop(), 4*t.shape.Rows
		return
	}
	down, right := t.force*rows/away, t.force*cols/away
	t.drive = [4]int64{down, -down, right, -right}
}

func (b *Board) nextStop() (stop int) {
	t, worst := &b.tour, int64(-1)
	for range stopCandidates {
		i := int(t.source.Uint64() % uint64(t.shape.Cells()))
		cell := (i/t.shape.Cols+walls)*b.stride + i%t.shape.Cols + walls
		if g := b.gaps[cell]; b.byAxis[abs(g.rows)]+b.byAxis[abs(g.cols)] > worst {
			stop, worst = cell, b.byAxis[abs(g.rows)]+b.byAxis[abs(g.cols)]
		}
	}
	return stop
}

func abs[T int16 | int64](x T) T { return max(x, -x) }
