package pdb

import "sync"

// A Position is a board in a search under a bound, with what the catalog knows of it.
type Position struct {
	tiles   [32]uint8 // by cell; the blank's cell holds any tile
	slack   slack
	cursors [MaxGroups + 1]cursor
}

// A slack holds, for each partition, how many more moves may raise its sum: half
// of what the bound leaves beyond g and that sum. A move that lowers the sum
// leaves the slack alone, so only the rises need counting. The top bit means
// that it has run out.
type slack [MaxPartitions]uint8

// MaxSlack is the most by which a bound may exceed a partition's sum. A search
// with so much room could never end.
const MaxSlack = 2 * 127

// A Root is the start of a search.
type Root struct {
	position Position
	sums     []int // by partition
}

var spareWalks = sync.Pool{New: func() any { return new([MaxGroups]walk) }}

// NewRoot looks up a whole board, with the blank in the given cell.
func (c *Catalog) NewRoot(tiles []uint16, blank int) *Root {
	r := &Root{sums: make([]int, len(c.partitions))}
	for cell, tile := range tiles {
		r.position.tiles[cell] = uint8(tile)
	}
	walks := spareWalks.Get().(*[MaxGroups]walk)
	defer spareWalks.Put(walks)
	for i := range c.groups {
		walks[i].begin(&c.groups[i], c.links, tiles, blank)
	}
	finish(walks[:len(c.groups)])
	for i := range c.groups {
		r.position.cursors[i+1] = walks[i].start
	}
	for p, groups := range c.partitions {
		for _, g := range groups {
			r.sums[p] += walks[g].distance
		}
	}
	return r
}

// Sums returns each partition's lower bound. All have the parity of the board's solutions.
func (r *Root) Sums() []int { return r.sums }

// Under sets p to the root under a bound that is no less than any of its sums.
func (r *Root) Under(bound int, p *Position) {
	*p = r.position
	for i, sum := range r.sums {
		if bound-sum > MaxSlack {
			panic("pdb: the bound is out of reach")
		}
		p.slack[i] = uint8((bound - sum) / 2)
	}
}
