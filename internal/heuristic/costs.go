package heuristic

// Estimates for costs by tile, and for the metric in which a slide of several tiles is one move.

import "github.com/tilestar/tilestar/puzzle"

// weighted scales each tile's share of an estimate by the tile's cost.
type weighted struct {
	Heuristic
	weights []int
	share   func(cell, home int) int
}

// WeightedMisplaced sums the costs of the tiles that are not at home. The blank's cost is 0.
func WeightedMisplaced(blank int, weights []int) Heuristic {
	return weighted{Misplaced{blank}, weights, func(cell, home int) int { return min(max(cell-home, home-cell), 1) }}
}

// WeightedManhattan sums each tile's cost times its distance from home.
func WeightedManhattan(shape puzzle.Shape, blank int, weights []int) Heuristic {
	m := NewManhattan(shape, blank)
	return weighted{m, weights, func(cell, home int) int { return m.places[cell].distance(m.places[home]) }}
}

func (w weighted) Estimate(tiles []uint16) (h int) {
	for cell, tile := range tiles {
		h += w.weights[tile] * w.share(cell, int(tile))
	}
	return h
}

func (w weighted) Change(tiles []uint16, from, to int) int {
	return w.weights[tiles[from]] * w.Heuristic.Change(tiles, from, to)
}

// WeightedConflict is linear conflict under costs by tile. In each line the tiles
// that stay are an increasing subsequence, at best the one that would cost most to move.
func WeightedConflict(shape puzzle.Shape, blank int, weights []int) Heuristic {
	c := NewConflict(shape, blank)
	c.distance, c.weights, c.dearest = WeightedManhattan(shape, blank, weights), weights, make([]int, max(shape.Rows, shape.Cols)+1)
	return c
}

// costOfLeavers is [Conflict.leavers] by cost. Its scratch is a Fenwick tree over the places in the line.
func (c *Conflict) costOfLeavers(tiles []uint16, first, length, stride int, isRow bool) int {
	tree, line := c.dearest[:length+1], c.places[first]
	clear(tree)
	all, stay := 0, 0
	for i := range length {
		tile := tiles[first+i*stride]
		home := c.places[tile]
		if isRow && home.row != line.row || !isRow && home.col != line.col {
			continue
		}
		place, chain := (int(tile)-first)/stride+1, 0
		for k := place; k > 0; k -= k & -k {
			chain = max(chain, tree[k])
		}
		chain += c.weights[tile]
		for k := place; k <= length; k += k & -k {
			tree[k] = max(tree[k], chain)
		}
		all, stay = all+c.weights[tile], max(stay, chain)
	}
	return all - stay
}

// PerSlide makes an estimate of single steps into one of slides, each of which is at most a line of steps.
func PerSlide(h Heuristic, shape puzzle.Shape) Func {
	return func(tiles []uint16) int { return slidesFor(h.Estimate(tiles), max(shape.Rows, shape.Cols)) }
}

// SlidesByAxis is Manhattan distance in slides. It counts the vertical and the horizontal
// ones apart, and a shortest solution has them in turn.
func SlidesByAxis(shape puzzle.Shape, blank int) Func {
	places := NewManhattan(shape, blank).places
	return func(tiles []uint16) int {
		rows, cols := 0, 0
		for cell, tile := range tiles {
			if at, home := places[cell], places[tile]; int(tile) != blank {
				rows, cols = rows+int(max(at.row-home.row, home.row-at.row)), cols+int(max(at.col-home.col, home.col-at.col))
			}
		}
		vertical, horizontal := slidesFor(rows, shape.Rows), slidesFor(cols, shape.Cols)
		return max(vertical+horizontal, 2*max(vertical, horizontal)-1)
	}
}

func slidesFor(steps, lineCells int) int {
	tiles := max(lineCells-1, 1)
	return (steps + tiles - 1) / tiles
}
