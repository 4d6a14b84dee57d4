package costdb

// This file reads the tables for costs by tile.
//
// Each move is still of one tile, so the tables of disjoint groups can be added, as in Korf and Felner's
// "Disjoint Pattern Database Heuristics", 2002. But a whole cost would not fit in a byte, so a table holds
// only what Manhattan distance misses. Call a step that takes a tile farther from its home a detour. Each
// detour has to be made good by one more step towards home, so any solution costs
//
//	the sum of each tile's cost times its Manhattan distance + 2 × the cost of the detours
//
// An entry is the least cost of the detours that the group's tiles must make, in the view's unit.
// The estimate is the formula above, with the greatest of the partitions' sums.
//
// An entry is the least over all the cells where the blank may be. That keeps a table of six tiles in the
// processor's cache, but makes the estimate inconsistent: a move may change it by more than it costs.

import (
	"slices"

	"github.com/tilestar/tilestar/internal/heuristic"
)

// A tileCostGuide is one thread's estimate under costs by tile.
type tileCostGuide struct {
	manhattan heuristic.Heuristic // with each tile's distance multiplied by its cost
	groups    []group
	groupsOf  *[paddedCells][]int // by tile: its group in each partition, as indexes into groups

	manhattanCost int
	sums          []int // by partition: the extra cost of its groups

	// saved is a stack of what Pop must restore. Each Push adds:
	//
	//	| the extraCost of each of the tile's groups | manhattanCost |
	saved []int
}

// A group is one table, with where its tiles stand on the present board.
type group struct {
	*loadedView
	placement placement
	partition int
	extraCost int // twice the cost of its detours
}

func (d Design) tileCostGuides(tableOf func(Pattern) []byte) func() heuristic.Guide {
	shape := d.goal.Shape
	var groups []group
	var groupsOf [paddedCells][]int
	for partition, views := range d.sums {
		for _, v := range views {
			loaded := v.load(shape, tableOf(v.Pattern))
			for tile := range shape.Cells() {
				if loaded.classOf[tile] != noClass {
					groupsOf[tile] = append(groupsOf[tile], len(groups))
				}
			}
			groups = append(groups, group{loadedView: loaded, partition: partition})
		}
	}

	costs := make([]int, shape.Cells())
	for tile := range costs {
		costs[tile] = int(d.goal.tileCosts[tile])
	}
	manhattan := heuristic.NewManhattanCost(shape, d.goal.Home, costs)

	return func() heuristic.Guide {
		const intsPerCacheLine = 8
		return &tileCostGuide{
			manhattan: manhattan,
			groups:    slices.Clone(groups),
			groupsOf:  &groupsOf,
			sums:      make([]int, len(d.sums), 2*intsPerCacheLine), // the spare room keeps two threads' sums apart
		}
	}
}

// place puts one of the group's tiles in a cell of the board.
func (g *group) place(tile uint16, cell int) {
	g.placement[g.classOf[tile&31]%maxClasses] = 1 << (g.tableCell[cell&31] & 31)
}

// lookUp returns the extra cost of the group's placement.
func (g *group) lookUp() int { return 2 * g.costUnit * int(g.table[g.rank(&g.placement, 0)]) }

func (t *tileCostGuide) setExtraCost(g *group, cost int) {
	t.sums[g.partition] += cost - g.extraCost
	g.extraCost = cost
}

func (t *tileCostGuide) Start(tiles []uint16) int {
	for cell, tile := range tiles {
		for _, i := range t.groupsOf[tile] {
			t.groups[i].place(tile, cell)
		}
	}
	clear(t.sums)
	for i := range t.groups {
		g := &t.groups[i]
		g.extraCost = g.lookUp()
		t.sums[g.partition] += g.extraCost
	}
	t.manhattanCost = t.manhattan.Estimate(tiles)
	t.saved = t.saved[:0]
	return t.manhattanCost + slices.Max(t.sums)
}

func (t *tileCostGuide) Push(tiles []uint16, from, to int) int {
	tile := tiles[from]
	for _, i := range t.groupsOf[tile&31] {
		g := &t.groups[i]
		t.saved = append(t.saved, g.extraCost)
		g.place(tile, to)
		t.setExtraCost(g, g.lookUp())
	}
	t.saved = append(t.saved, t.manhattanCost)
	t.manhattanCost += t.manhattan.Change(tiles, from, to)
	return t.manhattanCost + slices.Max(t.sums)
}

func (t *tileCostGuide) Pop(tiles []uint16, from, _ int) {
	tile := tiles[from]
	groups := t.groupsOf[tile&31]
	top := len(t.saved) - len(groups) - 1
	saved := t.saved[top:]
	for k, i := range groups {
		g := &t.groups[i]
		g.place(tile, from)
		t.setExtraCost(g, saved[k])
	}
	t.manhattanCost = saved[len(groups)]
	t.saved = t.saved[:top]
}
