package pdb

import (
	"fmt"
	"slices"

	"github.com/tilestar/tilestar/internal/memory"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// MaxGroups and MaxPartitions bound the size of a catalog.
	MaxGroups     = 47
	MaxPartitions = 32

	// A move is looked up in this many groups at a time, and in at most maxBanks such rounds.
	lanes    = 4
	maxBanks = 3
)

// A Catalog is a list of groups that overlap. Each partition of the tiles into
// those groups gives a lower bound, as does each group that counts all moves,
// and the catalog's estimate is the greatest of them. Partitions that share
// groups cost no more lookups than the groups do.
type Catalog struct {
	groups     []Group
	spares     []Group // with the groups, if there are any
	partitions [][]int // indexes into groups
	links      *links
	banks      [][MaxCells]bank // by round and tile
	slides     [32][4]Slide
}

// A bank is what one round of lookups needs to know about one tile. Each lane
// serves a group that the tile's moves affect, or the idle group.
type bank struct {
	charge    [1 << lanes]slack // by the lanes in which the distance rose: the slack that is lost
	passing   [32][lanes]int32  // by tile: the change of rank as this one goes from before it to after it
	sign      [4][lanes]int32   // by move: 1 if the tile goes forwards in the table's order, -1 if back
	cursor    [lanes]uint32     // in a position
	column    [lanes]uint32     // which of a slide's columns to take, as a byte shuffle
	firstLink [lanes]uint32
	rowLinks  [lanes]uint32
	rowBytes  [lanes]uint32
	table     [lanes][]byte
}

const zeroHighBytes = 0x80808000

// The idle group has cursor 0, stays in block 0 and is charged to no partition.
var idleTable = []byte{0}

// NewCatalog returns the catalog of groups of one shape, of which the first few
// partition the tiles. Groups that come earlier are consulted earlier; spares are
// only for [Catalog.Tailored]. Its memory counts against the budget until [Catalog.Free].
func NewCatalog(groups, spares []Group, budget *memory.Budget) (c *Catalog, err error) {
	if views := viewsOf(groups); !Fits(views) || len(Partitions(views)) == 0 {
		return nil, fmt.Errorf("pdb: %d groups do not make a catalog", len(groups))
	}
	c, all := &Catalog{slides: newSlides(groups[0].Shape)}, slices.Concat(groups, spares)
	if len(spares) > 0 {
		c.spares = all
	}
	if c.links, err = newLinks(all, &c.slides, budget); err != nil {
		return nil, err
	}
	c.consult(groups)
	return c, nil
}

func (c *Catalog) consult(groups []Group) {
	c.groups, c.partitions = groups, Partitions(viewsOf(groups))
	for tile := range groups[0].Shape.Cells() {
		c.fillBanks(tile)
	}
}

// Free releases the catalog's memory, but not its tables.
func (c *Catalog) Free() { c.links.free() }

// fillBanks gives a lane to each group that the tile's moves affect.
func (c *Catalog) fillBanks(tile int) {
	used := 0
	for i := range c.groups {
		if !c.groups[i].sees(tile) {
			continue
		}
		if used/lanes == len(c.banks) {
			c.addRound()
		}
		c.fillLane(&c.banks[used/lanes][tile], used%lanes, tile, i)
		used++
	}
}

func (c *Catalog) addRound() {
	var round [MaxCells]bank
	for tile := range round {
		for lane := range lanes {
			round[tile].table[lane], round[tile].column[lane] = idleTable, zeroHighBytes
		}
	}
	c.banks = append(c.banks, round)
}

func (c *Catalog) fillLane(b *bank, lane, tile, group int) {
	g := &c.groups[group]
	l := c.links.of(g.Layout)
	b.cursor[lane], b.table[lane], b.rowBytes[lane] = uint32(group+1), g.Bits, uint32(g.Index.rowBytes())
	b.firstLink[lane], b.rowLinks[lane] = uint32(l.first), uint32(g.rowLinks())
	b.column[lane] = zeroHighBytes | columnFor(g.AllMoves, g.Transposed)
	forwards := puzzle.Up // the blank goes up as the tile goes down
	if g.Transposed {
		forwards = puzzle.Left
	}
	b.sign[forwards][lane], b.sign[forwards.Opposite()][lane] = 1, -1

	label := func(tile int) uint8 { return uint8(g.Homes.ordinal(uint8(g.cell(tile)))) }
	if members := g.Members; members.Has(tile) {
		for others := members &^ (1 << tile); others != 0; others &= others - 1 {
			b.passing[others.lowest()][lane] = passing(label(tile), label(others.lowest()))
		}
	}
	for p, groups := range c.partitions {
		if slices.Contains(groups, group) {
			for rose := range b.charge {
				b.charge[rose][p] += uint8(rose >> lane & 1)
			}
		}
	}
}
