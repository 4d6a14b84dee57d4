package pdbcheck

import (
	"math/bits"
	"slices"

	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
)

// A graph holds a pattern's blocks and the moves between them.
type graph struct {
	blocks   []block
	goal     int
	orders   int
	reorders [pdb.MaxTiles][pdb.MaxTiles][]uint32 // by places and rank: the rank after a tile changes place
}

type block struct {
	tiles, region uint32 // sets of cells
	odd           bool   // its distances are
	arrivals      []move
}

// A move comes from another block, and takes a tile from one place in the order to another.
type move struct {
	source   uint32
	from, to uint8
}

func newGraph(p pdb.Pattern) *graph {
	g := &graph{}
	steps := grid.Steps(p.Shape)
	first := map[uint32]int{}
	for tiles := range uint32(1) << len(steps) {
		if bits.OnesCount32(tiles) != p.Tiles {
			continue
		}
		first[tiles] = len(g.blocks)
		covered := tiles
		for cell := range steps {
			if covered>>cell&1 == 0 {
				region := uint32(1) << cell
				if !p.AllMoves {
					region = flood(steps, cell, tiles) &^ tiles
				}
				g.blocks, covered = append(g.blocks, block{tiles: tiles, region: region}), covered|region
			}
		}
	}
	find := func(tiles uint32, blank int) int {
		return first[tiles] + slices.IndexFunc(g.blocks[first[tiles]:], func(b block) bool { return b.region>>blank&1 != 0 })
	}
	for source, b := range g.blocks {
		for blank, row := range steps {
			for _, next := range row {
				if b.region>>blank&1 == 0 || next == grid.Off || b.region>>next&1 != 0 {
					continue
				}
				m, tiles := move{source: uint32(source)}, b.tiles
				if tiles>>next&1 != 0 {
					tiles ^= 1<<next | 1<<blank
					m.from, m.to = uint8(bits.OnesCount32(b.tiles%(1<<next))), uint8(bits.OnesCount32(tiles%(1<<blank)))
				}
				target := &g.blocks[find(tiles, int(next))]
				target.arrivals = append(target.arrivals, m)
			}
		}
	}
	g.goal = find(uint32(p.Homes), p.Blank)
	g.colour()
	g.listReorders(p.Tiles, p.Shape.Cols-1)
	return g
}

// flood returns covered with all the cells that cell reaches without crossing it.
func flood(steps [][4]int32, cell int, covered uint32) uint32 {
	covered |= 1 << cell
	for _, next := range steps[cell] {
		if next != grid.Off && covered>>next&1 == 0 {
			covered = flood(steps, int(next), covered)
		}
	}
	return covered
}

// colour marks the blocks that lie an odd number of moves from the goal's.
func (g *graph) colour() {
	seen := make([]bool, len(g.blocks))
	seen[g.goal] = true
	for queue := []uint32{uint32(g.goal)}; len(queue) > 0; queue = queue[1:] {
		for _, m := range g.blocks[queue[0]].arrivals {
			if !seen[m.source] {
				seen[m.source], g.blocks[m.source].odd, queue = true, !g.blocks[queue[0]].odd, append(queue, m.source)
			}
		}
	}
}

// listReorders tries, in every order of the tiles, each change of place that passes at most reach others.
func (g *graph) listReorders(tiles, reach int) {
	g.orders = 1
	for t := range tiles {
		g.orders *= t + 1
	}
	var moved []uint8
	eachOrder(nil, tiles, func(order []uint8) {
		before := rank(order)
		for from := range order {
			for to := max(from-reach, 0); to <= min(from+reach, tiles-1); to++ {
				if to == from {
					continue
				}
				if g.reorders[from][to] == nil {
					g.reorders[from][to] = make([]uint32, g.orders)
				}
				moved = slices.Insert(slices.Delete(append(moved[:0], order...), from, from+1), to, order[from])
				g.reorders[from][to][before] = rank(moved)
			}
		}
	})
}

func eachOrder(order []uint8, tiles int, visit func([]uint8)) {
	if len(order) == tiles {
		visit(order)
		return
	}
	for place := range len(order) + 1 {
		eachOrder(slices.Insert(slices.Clone(order), place, uint8(len(order))), tiles, visit)
	}
}

// rank sums, over the labels t, t! for each smaller label after t.
func rank(order []uint8) (sum uint32) {
	factorial := [pdb.MaxTiles]uint32{1, 1, 2, 6, 24, 120, 720, 5040, 40320}
	for i, label := range order {
		for _, later := range order[i+1:] {
			if later < label {
				sum += factorial[label]
			}
		}
	}
	return sum
}
