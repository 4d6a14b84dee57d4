package pdb

import (
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/puzzle"
)

// A slide is one move of the blank from one cell. It takes 16 bytes.
type slide struct {
	columns [4]uint8 // its place in a row of links; see columnFor
	// The cells between from and to when the board is read across the move, row
	// by row or column by column. The list is filled up with from.
	passed   [4]uint8
	from, to uint8 // the tile's cells
	_        [6]byte
}

// columnFor says which of a slide's columns serves a view.
func columnFor(allMoves, transposed bool) (column uint32) {
	if allMoves {
		column += 2
	}
	if transposed {
		column++
	}
	return column
}

// rowLinks returns the number of links from a block: one for each pair of
// neighbouring cells or, where the blank has only one cell, for each move.
func (l Layout) rowLinks() int {
	if l.AllMoves {
		return 4
	}
	return 2*l.Shape.Cells() - l.Shape.Rows - l.Shape.Cols
}

// pairNumber numbers the pairs of neighbouring cells: the vertical ones first.
func pairNumber(shape puzzle.Shape, a, b int) uint8 {
	first := min(a, b)
	if max(a, b)-first == shape.Cols {
		return uint8(first)
	}
	return uint8(shape.Cells() - shape.Cols + first - first/shape.Cols)
}

// newSlides returns the slides by the blank's cell and its move.
func newSlides(shape puzzle.Shape) (slides [32][4]slide) {
	mirror := func(cell int) int { return grid.Transpose.Cell(shape, cell) }
	for to := range shape.Cells() {
		for m := range puzzle.Right + 1 {
			from, ok := shape.Step(to, m)
			if !ok {
				continue
			}
			s := slide{from: uint8(from), to: uint8(to)}
			s.columns = [4]uint8{pairNumber(shape, from, to), 0, uint8(m), uint8(m ^ puzzle.Up ^ puzzle.Left)}
			s.passed = [4]uint8{s.from, s.from, s.from, s.from}
			square := shape.Rows == shape.Cols
			if square {
				s.columns[1] = pairNumber(shape, mirror(from), mirror(to))
			}
			for i := range shape.Cols - 1 {
				if m <= puzzle.Down {
					s.passed[i] = uint8(min(from, to) + i + 1)
				} else if square {
					s.passed[i] = uint8(mirror(mirror(min(from, to)) + i + 1))
				}
			}
			slides[to][m] = s
		}
	}
	return slides
}
