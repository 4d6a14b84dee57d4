// Package grid holds the geometry that searches and tables share: which cells
// are neighbours, and the ways in which a board can be mirrored and turned.
package grid

import "github.com/tilestar/tilestar/puzzle"

// Off marks a step that leaves the board.
const Off = -1

// Steps returns, for each cell and move, the cell that the move leads to, or [Off].
func Steps(shape puzzle.Shape) [][4]int32 {
	steps := make([][4]int32, shape.Cells())
	for cell := range steps {
		for m := range steps[cell] {
			steps[cell][m] = Off
			if next, ok := shape.Step(cell, puzzle.Move(m)); ok {
				steps[cell][m] = int32(next)
			}
		}
	}
	return steps
}

// A Symmetry mirrors a board top to bottom, left to right, both or neither,
// and then may exchange its rows and columns. The zero Symmetry changes nothing.
type Symmetry uint8

// The parts of a Symmetry, and the number of their combinations.
const (
	FlipRows Symmetry = 1 << iota
	FlipCols
	Transpose
	Symmetries
)

// Shape returns what s makes of a shape.
func (s Symmetry) Shape(shape puzzle.Shape) puzzle.Shape {
	if s&Transpose != 0 {
		return shape.Transposed()
	}
	return shape
}

// Cell returns where s takes a cell of a board of the given shape.
func (s Symmetry) Cell(shape puzzle.Shape, cell int) int {
	row, col := cell/shape.Cols, cell%shape.Cols
	if s&FlipRows != 0 {
		row = shape.Rows - 1 - row
	}
	if s&FlipCols != 0 {
		col = shape.Cols - 1 - col
	}
	if s&Transpose != 0 {
		return col*shape.Rows + row
	}
	return row*shape.Cols + col
}

// Restore turns moves on the transformed board into moves on the original, in place.
func (s Symmetry) Restore(path puzzle.Path) {
	var original [4]puzzle.Move
	for turned := range original {
		m := puzzle.Move(turned)
		if s&Transpose != 0 {
			m ^= puzzle.Up ^ puzzle.Left
		}
		if vertical := m <= puzzle.Down; vertical && s&FlipRows != 0 || !vertical && s&FlipCols != 0 {
			m = m.Opposite()
		}
		original[turned] = m
	}
	for i, m := range path {
		path[i] = original[m&3]
	}
}

// Upright returns the symmetry that makes a board no wider than it is tall and
// takes cell as near to cell 0 as it can. Boards that differ by a symmetry come
// out the same, so they share their tables.
func Upright(shape puzzle.Shape, cell int) Symmetry {
	best, lowest := Symmetry(0), shape.Cells()
	for s := range Symmetries {
		if turned := s.Shape(shape); turned.Cols <= turned.Rows && s.Cell(shape, cell) < lowest {
			best, lowest = s, s.Cell(shape, cell)
		}
	}
	return best
}
