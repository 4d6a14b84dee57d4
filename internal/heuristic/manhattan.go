package heuristic

import (
	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/puzzle"
)

// Manhattan sums the rows and columns between each tile and its home. It never
// overestimates, since a move takes one tile across one row or one column.
type Manhattan struct {
	blank  int
	places []place // by cell
}

type place struct{ row, col int32 }

func (a place) distance(b place) int { return int(abs(a.row-b.row) + abs(a.col-b.col)) }

func abs(n int32) int32 { return max(n, -n) }

// NewManhattan returns the Manhattan distance for a goal with the blank in the given cell.
func NewManhattan(shape puzzle.Shape, blank int) *Manhattan {
	m := &Manhattan{blank: blank, places: make([]place, shape.Cells())}
	for cell := range m.places {
		m.places[cell] = place{row: int32(cell / shape.Cols), col: int32(cell % shape.Cols)}
	}
	return m
}

func newManhattan(p canonical.Problem) Heuristic { return NewManhattan(p.Shape, p.Home) }

// Estimate returns the Manhattan distance.
func (m *Manhattan) Estimate(tiles []uint16) int {
	h := 0
	for cell, tile := range tiles {
		if int(tile) != m.blank {
			h += m.places[cell].distance(m.places[tile])
		}
	}
	return h
}

// Change returns -1 for a tile that moves towards its home, else 1.
func (m *Manhattan) Change(tiles []uint16, from, to int) int {
	home, a, b := m.places[tiles[from]], m.places[from], m.places[to]
	// The dot product of the move and the way home is positive if the move leads there.
	towards := (home.row-a.row)*(b.row-a.row) + (home.col-a.col)*(b.col-a.col)
	// The shift gives -1 or 0. A branch here would be mispredicted half of the time.
	return 1 | int(-towards>>31)
}

func newManhattanCost(p canonical.Problem) Heuristic {
	return NewManhattanCost(p.Shape, p.Home, p.TileCosts)
}

// NewManhattanCost sums each tile's cost times its distance from home.
func NewManhattanCost(shape puzzle.Shape, blank int, tileCosts []int) Heuristic {
	m := NewManhattan(shape, blank)
	leastSteps := func(cell, home int) int { return m.places[cell].distance(m.places[home]) }
	return byTileCost{steps: m, leastSteps: leastSteps, costs: tileCosts}
}

// newManhattanSlides counts the vertical and the horizontal slides apart. A shortest solution has
// them in turn, so it has at least one slide of the other kind between any two of one kind.
func newManhattanSlides(p canonical.Problem) Heuristic {
	places := NewManhattan(p.Shape, p.Home).places
	shape, blank := p.Shape, p.Home
	return Func(func(tiles []uint16) int {
		var rows, cols int
		for cell, tile := range tiles {
			if int(tile) != blank {
				rows += int(abs(places[cell].row - places[tile].row))
				cols += int(abs(places[cell].col - places[tile].col))
			}
		}
		vertical := leastSlides(rows, shape.Rows)
		horizontal := leastSlides(cols, shape.Cols)
		return max(vertical+horizontal, 2*max(vertical, horizontal)-1)
	})
}
