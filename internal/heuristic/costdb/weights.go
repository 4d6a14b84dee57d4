package costdb

// Under costs by tile, tables still add up, since a move is of one group's tile. An
// entry is what a placement of the group costs beyond its weighted Manhattan distance,
// halved: each step away from home is paid for twice. It is the least over the blank's
// cells, which keeps a table of six tiles in the processor's cache but makes it inconsistent.

import (
	"bytes"
	"context"
	"slices"

	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/platform/memory"
)

// An entry that would be larger stays at this.
const dearest = 255

// A weightBuild is Dijkstra's search from the goal, over placements and the blank's region.
type weightBuild struct {
	ranker
	table []byte
	// excess has, for each placement and each region's lowest cell, 0 or 1 more than the entry so far.
	excess         []byte
	level, deepest int
	scanned        int

	steps            [][4]int32
	distances        [mostClasses][32]int // by class and cell
	costs            [mostClasses]int
	cols             int
	all, notLeftmost cellSet
}

func buildWeights(ctx context.Context, p Pattern, table []byte, plan pdb.BuildPlan) error {
	work, err := memory.Alloc[byte](plan.Budget, int(p.WorkBytes()))
	if err != nil {
		return err
	}
	defer work.Free()
	b := weightBuild{ranker: p.ranker(), table: table, excess: work.Items, steps: grid.Steps(p.Shape), cols: p.Shape.Cols, all: 1<<len(p.Labels) - 1}
	var goal placement
	var taken cellSet
	for i, class := range p.classes() {
		goal[i], taken, b.costs[i] = class, taken|class, p.label(class.lowest())
		for cell := range p.Labels {
			b.distances[i][cell] = p.Shape.Distance(cell, class.lowest())
		}
	}
	for cell := range p.Labels {
		b.notLeftmost |= cellSet(min(cell%b.cols, 1)) << cell
	}
	for i := range table {
		table[i] = dearest
	}

	b.excess[b.rank(&goal, 0)*b.cells+b.region(taken, p.home()).lowest()] = 1
	for count := 0; b.level <= b.deepest; b.level++ {
		for b.scanned = 0; ; count++ {
			skip := bytes.IndexByte(b.excess[b.scanned:], byte(b.level+1))
			if skip < 0 {
				break
			}
			b.scanned += skip + 1
			rank := (b.scanned - 1) / b.cells
			b.expand(b.unrank(rank), rank, (b.scanned-1)%b.cells)
			if count%(1<<12) == 0 {
				if plan.Progress(min(float64(count)/float64(len(table)), 0.99)); ctx.Err() != nil {
					return ctx.Err()
				}
			}
		}
	}
	return nil
}

// region returns the cells that the blank reaches without moving a tile of the group.
func (b *weightBuild) region(taken cellSet, blank int) cellSet {
	for region, free := cellSet(1)<<blank, b.all&^taken; ; {
		wider := free & (region | region<<b.cols | region>>b.cols | region<<1&b.notLeftmost | (region&b.notLeftmost)>>1)
		if wider == region {
			return region
		}
		region = wider
	}
}

// expand offers the moves of a state. As the search goes backwards, a step away from
// home is the free one; where the scan has passed its state, that is expanded at once.
func (b *weightBuild) expand(p placement, rank, blank int) {
	b.table[rank] = min(b.table[rank], byte(b.level))
	var taken cellSet
	for _, class := range p {
		taken |= class
	}
	region := b.region(taken, blank)
	for i := range b.sizes {
		was := p[i]
		from := was.lowest()
		for _, to := range b.steps[from] {
			if to == grid.Off || region>>to&1 == 0 {
				continue
			}
			level := b.level
			if b.distances[i][to] < b.distances[i][from] {
				level += b.costs[i]
			}
			p[i] = 1 << to
			rank := b.rank(&p, 0)
			state := rank*b.cells + b.region(taken^was^p[i], from).lowest()
			if known := int(b.excess[state]); level < dearest && (known == 0 || known > level+1) {
				b.excess[state], b.deepest = byte(level+1), max(b.deepest, level)
				if level == b.level && state < b.scanned {
					b.expand(p, rank, from)
				}
			}
		}
		p[i] = was
	}
}

type weightGuide struct {
	manhattan heuristic.Heuristic
	groups    []group
	groupsOf  *[32][]int // by tile: its group in each sum
	distance  int
	sums      []int
	undo      []int // the groups' earlier values
}

type group struct {
	*lookup
	placement
	sum   int
	value int
}

func (d Design) weightGuides(tableOf func(Pattern) []byte) func() heuristic.Guide {
	var groups []group
	var groupsOf [32][]int
	weights := make([]int, d.goal.Shape.Cells())
	for sum, views := range d.sums {
		for _, v := range views {
			l := d.lookup(v, tableOf(v.Pattern))
			for tile := range weights {
				if weights[tile] = int(d.goal.weights[tile]); l.classOf[tile] < mostClasses {
					groupsOf[tile] = append(groupsOf[tile], len(groups))
				}
			}
			groups = append(groups, group{lookup: l, sum: sum})
		}
	}
	manhattan := heuristic.WeightedManhattan(d.goal.Shape, d.goal.Home, weights)
	return func() heuristic.Guide {
		const cacheLine = 8 // spare room keeps two threads' sums apart
		return &weightGuide{manhattan: manhattan, groups: slices.Clone(groups), groupsOf: &groupsOf, sums: make([]int, len(d.sums), 2*cacheLine)}
	}
}

func (g *group) look() int { return 2 * g.unit * int(g.table[g.rank(&g.placement, 0)]) }

func (w *weightGuide) Start(tiles []uint16) int {
	for cell, tile := range tiles {
		for _, i := range w.groupsOf[tile] {
			w.groups[i].place(tile, cell)
		}
	}
	clear(w.sums)
	for i := range w.groups {
		g := &w.groups[i]
		g.value = g.look()
		w.sums[g.sum] += g.value
	}
	w.distance, w.undo = w.manhattan.Estimate(tiles), w.undo[:0]
	return w.distance + slices.Max(w.sums)
}

func (g *group) place(tile uint16, cell int) {
	g.placement[g.classOf[tile&31]%mostClasses] = 1 << (g.cellOf[cell&31] & 31)
}

func (w *weightGuide) set(g *group, value int) {
	w.sums[g.sum] += value - g.value
	g.value = value
}

func (w *weightGuide) Push(tiles []uint16, from, to int) int {
	for _, i := range w.groupsOf[tiles[from]&31] {
		g := &w.groups[i]
		w.undo = append(w.undo, g.value)
		g.place(tiles[from], to)
		w.set(g, g.look())
	}
	w.undo = append(w.undo, w.distance)
	w.distance += w.manhattan.Change(tiles, from, to)
	return w.distance + slices.Max(w.sums)
}

func (w *weightGuide) Pop(tiles []uint16, from, _ int) {
	groups := w.groupsOf[tiles[from]&31]
	saved := w.undo[len(w.undo)-len(groups)-1:]
	for k, i := range groups {
		w.groups[i].place(tiles[from], from)
		w.set(&w.groups[i], saved[k])
	}
	w.distance, w.undo = saved[len(groups)], w.undo[:len(w.undo)-len(saved)]
}
