package puzzle

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Metric says what counts as one move.
type Metric string

// The metrics. The zero Metric is SingleTile.
const (
	SingleTile Metric = "single" // one tile goes one step
	MultiTile  Metric = "multi"  // a slide: any number of tiles in a line go one step together
)

// Metrics returns every metric.
func Metrics() []Metric { return []Metric{SingleTile, MultiTile} }

// MaxTileCost is the most that a move of one tile can cost.
const MaxTileCost = MaxCells - 1

// Costs say what moves cost. Under the zero Costs each single step costs 1.
// Use at most one of the metric MultiTile, ByNumber and Ranges.
type Costs struct {
	Metric Metric
	// ByNumber makes a move cost the number of its tile.
	ByNumber bool
	// Ranges give the cost of a move by its tile. A tile that is in none costs 1.
	Ranges []CostRange
}

// A CostRange is the cost of moving any of the tiles from First to Last.
type CostRange struct{ First, Last, Cost int }

// ByTile reports whether the cost of a move may depend on its tile.
func (c Costs) ByTile() bool { return c.ByNumber || len(c.Ranges) > 0 }

// IsLength reports whether these are the usual costs, under which a path costs its length.
func (c Costs) IsLength() bool { return !c.ByTile() && c.Metric != MultiTile }

// Validate returns an error that says what is wrong with the costs, if anything is.
func (c Costs) Validate() error {
	switch {
	case c.Metric != "" && !slices.Contains(Metrics(), c.Metric):
		return fmt.Errorf("unknown metric %q: use single or multi", string(c.Metric))
	case c.Metric == MultiTile && c.ByTile():
		return errors.New("a cost by tile is not supported with the metric multi: use one or the other")
	case c.ByNumber && len(c.Ranges) > 0:
		return errors.New("costs go by the tile's number or by ranges, not both")
	}
	previousLast := 0
	for _, r := range c.sortedRanges() {
		switch {
		case r.First < 1 || r.Last < r.First:
			return fmt.Errorf("the range %d-%d has no tiles, or has the blank", r.First, r.Last)
		case r.Cost < 1 || r.Cost > MaxTileCost:
			return fmt.Errorf("a move cannot cost %d: a cost is from 1 to %d", r.Cost, MaxTileCost)
		case r.First <= previousLast:
			return fmt.Errorf("tile %d has two costs", r.First)
		}
		previousLast = r.Last
	}
	return nil
}

// sortedRanges returns a copy of the ranges, in the order of their first tiles.
func (c Costs) sortedRanges() []CostRange {
	byFirst := func(a, b CostRange) int { return cmp.Compare(a.First, b.First) }
	return slices.SortedFunc(slices.Values(c.Ranges), byFirst)
}

// OfTiles returns what it costs to move each tile of a board with that many cells by one step. The blank's is 0.
func (c Costs) OfTiles(cells int) []int {
	costs := make([]int, cells)
	for tile := 1; tile < cells; tile++ {
		costs[tile] = 1
		if c.ByNumber {
			costs[tile] = tile
		}
	}
	for _, r := range c.Ranges {
		for tile := max(r.First, 1); tile <= min(r.Last, cells-1); tile++ {
			costs[tile] = r.Cost
		}
	}
	return costs
}

// OfPath returns the cost of legal moves from a start.
func (c Costs) OfPath(start Board, moves Path) (cost int) {
	switch {
	case c.Metric == MultiTile:
		for range moves.Slides() {
			cost++
		}
	case c.ByTile():
		costs := c.OfTiles(start.shape.Cells())
		for tile := range start.MovedTiles(moves) {
			cost += costs[tile]
		}
	default:
		cost = len(moves)
	}
	return cost
}

// String returns "multi", "tile", ranges such as "1-6=1,17=15", or "" for the usual costs.
func (c Costs) String() string {
	switch {
	case c.Metric == MultiTile:
		return string(MultiTile)
	case c.ByNumber:
		return "tile"
	}
	var parts []string
	for _, r := range c.sortedRanges() {
		if r.First == r.Last {
			parts = append(parts, fmt.Sprintf("%d=%d", r.First, r.Cost))
		} else {
			parts = append(parts, fmt.Sprintf("%d-%d=%d", r.First, r.Last, r.Cost))
		}
	}
	return strings.Join(parts, ",")
}
