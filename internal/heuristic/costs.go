package heuristic

// This file turns an estimate of steps into an estimate under other costs.

import "github.com/tilestar/tilestar/puzzle"

// byTileCost is for an estimate that sums the steps of each tile. It multiplies those by the tile's cost.
type byTileCost struct {
	steps      Heuristic
	leastSteps func(cell, home int) int // one tile's part of that sum
	costs      []int                    // by tile, with 0 for the blank
}

func (b byTileCost) Estimate(tiles []uint16) int {
	h := 0
	for cell, tile := range tiles {
		h += b.costs[tile] * b.leastSteps(cell, int(tile))
	}
	return h
}

func (b byTileCost) Change(tiles []uint16, from, to int) int {
	return b.costs[tiles[from]] * b.steps.Change(tiles, from, to)
}

// inSlides turns any estimate of steps into one of slides.
func inSlides(steps Heuristic, shape puzzle.Shape) Func {
	longestLine := max(shape.Rows, shape.Cols)
	return func(tiles []uint16) int { return leastSlides(steps.Estimate(tiles), longestLine) }
}

// leastSlides returns how many slides some steps need. At best a slide moves every tile of its line.
func leastSlides(steps, lineCells int) int {
	perSlide := max(lineCells-1, 1)
	return (steps + perSlide - 1) / perSlide
}
