// Package heuristic estimates the moves that a board still needs.
//
// Tiles are named by their goal cells, as in package canonical. No estimate counts
// the blank, and none overestimates.
package heuristic

import "github.com/tilestar/tilestar/puzzle"

// A Heuristic serves one search on one thread.
type Heuristic interface {
	// Estimate returns h for a board.
	Estimate(tiles []uint16) int
	// Change returns what is added to h when the tile in the cell from slides
	// to the blank's cell, to. The board is the one before that move.
	Change(tiles []uint16, from, to int) int
}

// Zero is the estimate of the uninformed searches.
type Zero struct{}

// Estimate returns 0.
func (Zero) Estimate([]uint16) int { return 0 }

// Change returns 0.
func (Zero) Change([]uint16, int, int) int { return 0 }

// Misplaced counts the tiles that are not at home. Each must move at least once.
type Misplaced struct {
	Blank int // the blank's name
}

// Estimate counts the misplaced tiles.
func (m Misplaced) Estimate(tiles []uint16) int {
	h := 0
	for cell, tile := range tiles {
		if int(tile) != cell && int(tile) != m.Blank {
			h++
		}
	}
	return h
}

// Change returns 1 for a tile that leaves home and -1 for one that arrives.
func (Misplaced) Change(tiles []uint16, from, to int) int {
	switch int(tiles[from]) {
	case from:
		return 1
	case to:
		return -1
	}
	return 0
}

// Manhattan sums the rows and columns between each tile and its home. A move
// takes one tile one step.
type Manhattan struct {
	blank  int
	places []place // by cell
}

type place struct{ row, col int32 }

// NewManhattan returns the Manhattan distance for a goal with the blank in the given cell.
func NewManhattan(shape puzzle.Shape, blank int) *Manhattan {
	m := &Manhattan{blank: blank, places: make([]place, shape.Cells())}
	for cell := range m.places {
		m.places[cell] = place{int32(cell / shape.Cols), int32(cell % shape.Cols)}
	}
	return m
}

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
	towards := (home.row-a.row)*(b.row-a.row) + (home.col-a.col)*(b.col-a.col)
	return 1 | int(-towards>>31) // without a branch, which would be a coin toss
}

func (a place) distance(b place) int {
	rows, cols := a.row-b.row, a.col-b.col
	return int(max(rows, -rows) + max(cols, -cols))
}
