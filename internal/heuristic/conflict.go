package heuristic

import (
	"slices"

	"github.com/tilestar/tilestar/puzzle"
)

// Conflict is Manhattan distance with linear conflicts (Hansson, Mayer and Yung, 1992).
//
// Of the tiles that are in their own row, those that never leave it keep their
// order. So all but a longest increasing subsequence must step out and back in:
// two vertical moves each that Manhattan distance does not count. Columns add
// horizontal moves in the same way. Charging for each pair in conflict would
// overestimate, since one tile that steps aside can let several pass.
type Conflict struct {
	*Manhattan
	shape puzzle.Shape
	tails []uint16 // scratch for the subsequences

	// Under costs by tile:
	distance Heuristic
	weights  []int
	dearest  []int // scratch
}

// NewConflict returns the estimate for a goal with the blank in the given cell.
func NewConflict(shape puzzle.Shape, blank int) *Conflict {
	return &Conflict{Manhattan: NewManhattan(shape, blank), shape: shape}
}

// Estimate returns the Manhattan distance plus 2 for each tile that must leave its line.
func (c *Conflict) Estimate(tiles []uint16) int {
	h := c.Manhattan.Estimate(tiles)
	if c.weights != nil {
		h = c.distance.Estimate(tiles)
	}
	for row := range c.shape.Rows {
		h += 2 * c.leavers(tiles, row*c.shape.Cols, true)
	}
	for col := range c.shape.Cols {
		h += 2 * c.leavers(tiles, col, false)
	}
	return h
}

// Change recounts the one line that a move can affect: the tile's own, if it enters or leaves it.
func (c *Conflict) Change(tiles []uint16, from, to int) int {
	change := c.Manhattan.Change(tiles, from, to)
	if c.weights != nil {
		change *= c.weights[tiles[from]]
	}
	home, a, b := c.places[tiles[from]], c.places[from], c.places[to]
	isRow := a.row != b.row
	var first int
	switch {
	case isRow && (home.row == a.row || home.row == b.row):
		first = int(home.row) * c.shape.Cols
	case !isRow && (home.col == a.col || home.col == b.col):
		first = int(home.col)
	default:
		return change
	}
	change -= 2 * c.leavers(tiles, first, isRow)
	tiles[from], tiles[to] = tiles[to], tiles[from]
	change += 2 * c.leavers(tiles, first, isRow)
	tiles[from], tiles[to] = tiles[to], tiles[from]
	return change
}

// leavers counts the tiles that must leave the row or column that starts at the cell first.
func (c *Conflict) leavers(tiles []uint16, first int, isRow bool) int {
	length, stride, line := c.shape.Rows, c.shape.Cols, c.places[first]
	if isRow {
		length, stride = c.shape.Cols, 1
	}
	if c.weights != nil {
		return c.costOfLeavers(tiles, first, length, stride, isRow)
	}
	count, tails := 0, c.tails[:0] // tails[i] is the least end of an increasing subsequence of i+1 tiles
	for i := range length {
		tile := tiles[first+i*stride]
		home := c.places[tile]
		if int(tile) == c.blank || isRow && home.row != line.row || !isRow && home.col != line.col {
			continue
		}
		if len(tails) == 0 || tile > tails[len(tails)-1] {
			tails = append(tails, tile)
			continue
		}
		at, _ := slices.BinarySearch(tails, tile)
		tails[at] = tile
		count++
	}
	c.tails = tails
	return count
}
