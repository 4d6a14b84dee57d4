// Package heuristic estimates what it costs to take a board to its goal.
//
// Each simple estimate has a file here, and a row in definitions.go. The folders below hold the
// estimates that need tables or training.
//
// An estimate sees a board as package canonical writes it: tiles[cell] is the cell in which the
// goal wants that tile, its home. The blank is named after its own home too, and no estimate counts it.
package heuristic

// A Heuristic serves one search on one thread. It gives 0 for the goal.
type Heuristic interface {
	// Estimate returns h for a board.
	Estimate(tiles []uint16) int
	// Change returns what is added to h when the tile in the cell from moves
	// to the blank's cell, to. The board is the one before that move.
	Change(tiles []uint16, from, to int) int
}

// A Func is a heuristic that looks at each board afresh. It is the simplest way to write one.
type Func func(tiles []uint16) int

// Estimate calls the function.
func (f Func) Estimate(tiles []uint16) int { return f(tiles) }

// Change calls the function after the move and before it.
func (f Func) Change(tiles []uint16, from, to int) int { return f.after(tiles, from, to) - f(tiles) }

func (f Func) after(tiles []uint16, from, to int) int {
	tiles[from], tiles[to] = tiles[to], tiles[from]
	h := f(tiles)
	tiles[from], tiles[to] = tiles[to], tiles[from]
	return h
}

// Zero is the estimate of the uninformed searches.
type Zero struct{}

// Estimate returns 0.
func (Zero) Estimate([]uint16) int { return 0 }

// Change returns 0.
func (Zero) Change([]uint16, int, int) int { return 0 }
