package pdb

import (
	"fmt"
	"slices"

	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// MaxGroups and MaxPartitions bound the size of a catalog.
	MaxGroups     = 23
	MaxPartitions = 32

	// A move is looked up in at most this many groups. Twice as many save a third
	// of the nodes, and cost as much in lookups.
	lanes = 4
)

// A Catalog is a list of groups that overlap. Each partition of the tiles into
// those groups gives a lower bound, as does each group that counts all moves,
// and the catalog's estimate is the greatest of them. Partitions that share
// groups cost no more lookups than the groups do.
type Catalog struct {
	banks  [MaxCells]bank // by tile
	slides [32][4]slide   // by the blank's cell and its move
	rows   []uint32       // of the links

	groups     []Group
	spares     []Group // with the groups, if there are any
	partitions [][]int // indexes into groups
	links      *links
}

// A bank is what the lookups need to know about one tile. Each lane
// serves a group that the tile's moves affect, or the idle group.
type bank struct {
	payer     [MaxPartitions]uint8 // by partition: the lane of its group, as a byte shuffle
	cursor    [lanes]uint32        // in a position
	column    [lanes]uint32        // which of a slide's columns to take, as a byte shuffle
	firstLink [lanes]uint32
	rowLinks  [lanes]uint32
	address   [lanes]*byte // of the tables
	rowBytes  [lanes]uint32
	sign      [4][lanes]int32  // by move: 1 if the tile goes forwards in the table's order, -1 if back
	passing   [32][lanes]int32 // by tile: the change of rank as this one goes from before it to after it

	// The passes in Go use these in place of payer and address.
	charge [1 << lanes]slack // by the lanes in which the distance rose: the slack that is lost
	table  [lanes][]byte
	_      [16]byte // to whole cache lines
}

// In a byte shuffle, the top bit gives 0.
const zeroByte, zeroHighBytes = 0x80, 0x80808000

// The idle group has cursor 0, stays in block 0 and is charged to no partition.
var idleTable = []byte{0}

// NewCatalog returns the catalog of groups of one shape, of which the first few
// partition the tiles. Spares are only for [Catalog.Tailored]. Its memory counts
// against the budget until [Catalog.Free].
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
	c.groups, c.partitions, c.rows = groups, Partitions(viewsOf(groups)), c.links.rows.Items
	for tile := range groups[0].Shape.Cells() {
		c.fillBank(tile)
	}
}

// Free releases the catalog's memory, but not its tables.
func (c *Catalog) Free() { c.links.free() }

// fillBank gives a lane to each group that the tile's moves affect.
func (c *Catalog) fillBank(tile int) {
	b, lane := &c.banks[tile], 0
	for p := range b.payer {
		b.payer[p] = zeroByte
	}
	for i := range c.groups {
		if c.groups[i].sees(tile) {
			c.fillLane(b, lane, tile, i)
			lane++
		}
	}
	for ; lane < lanes; lane++ {
		b.table[lane], b.address[lane], b.column[lane] = idleTable, &idleTable[0], zeroHighBytes
	}
}

func (c *Catalog) fillLane(b *bank, lane, tile, group int) {
	g := &c.groups[group]
	l := c.links.of(g.Layout)
	b.cursor[lane], b.table[lane], b.rowBytes[lane] = uint32(group+1), g.Bits, uint32(g.Index.rowBytes())
	b.firstLink[lane], b.rowLinks[lane] = uint32(l.first), uint32(g.rowLinks())
	b.address[lane] = &g.Bits[0]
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
			b.payer[p] = uint8(4 * lane)
			for rose := range b.charge {
				b.charge[rose][p] += uint8(rose >> lane & 1)
			}
		}
	}
}
