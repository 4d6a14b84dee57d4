package heuristic

import "github.com/tilestar/tilestar/internal/canonical"

// Misplaced counts the tiles that are not at home. It never overestimates, since each of them must move at least once.
type Misplaced struct {
	Blank int // the blank's name
}

func newMisplaced(p canonical.Problem) Heuristic { return Misplaced{Blank: p.Home} }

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

// newMisplacedCost sums the costs of the tiles that are not at home.
func newMisplacedCost(p canonical.Problem) Heuristic {
	leastSteps := func(cell, home int) int {
		if cell == home {
			return 0
		}
		return 1
	}
	return byTileCost{steps: newMisplaced(p), leastSteps: leastSteps, costs: p.TileCosts}
}
