package pdb

import (
	"github.com/tilestar/tilestar/internal/grid"
)

// A Table is a built pattern database.
type Table struct {
	Pattern Pattern
	Index   *Index
	Bits    []byte
}

// A Group is a table as one board sees it, through a symmetry.
// Tiles are named by their goal cells.
type Group struct {
	cell [32]uint8 // by board cell: the table's cell
	bits []byte
	Index

	pattern Pattern
	members []uint8 // by label: the tile
	homes   CellSet
}

// NewGroup returns the view of a table from a board that symmetry takes to it.
func NewGroup(t *Table, symmetry grid.Symmetry) Group {
	g := Group{Index: *t.Index, bits: t.Bits, pattern: t.Pattern, members: make([]uint8, t.Index.tiles)}
	for cell := range g.shape.Cells() {
		image := symmetry.Cell(g.shape, cell)
		g.cell[cell] = uint8(image)
		if t.Pattern.Homes.Has(image) {
			g.members[t.Pattern.Homes.ordinal(uint8(image))] = uint8(cell)
			g.homes |= 1 << cell
		}
	}
	return g
}

// Homes returns the group's tiles.
func (g *Group) Homes() CellSet { return g.homes }

// A Cursor is a group's place in its table, and its distance from the goal.
type Cursor struct {
	set      CellSet
	outer    uint16
	inner    uint8
	Distance uint8
}

// Locate returns the cursor for a board on which each tile is in cellOf[tile]
// and the blank is in the cell blank. Its Distance is right only modulo 4,
// which is enough to follow its changes; [Distances] finds the whole value.
func (g *Group) Locate(cellOf []uint8, blank int) Cursor {
	var c Cursor
	parity := 0
	for _, tile := range g.members {
		c.set |= 1 << g.cell[cellOf[tile]]
		parity += g.shape.Distance(int(tile), int(cellOf[tile]))
	}
	var order [MaxTiles]uint8
	for label, tile := range g.members {
		order[c.set.ordinal(g.cell[cellOf[tile]])] = uint8(label)
	}
	rank := rankOrder(order[:g.tiles])
	c.outer, c.inner = uint16(rank/wordBits), uint8(rank%wordBits)
	bit := g.bits[g.offset(g.rank(c.set), g.cell[blank], c)] >> (c.inner % 8) & 1
	c.Distance = bit<<1 | uint8(parity&1)
	return c
}

// offset returns the place in the table of the byte that holds a cursor's entry.
func (x *Index) offset(rank uint32, blank uint8, c Cursor) uint32 {
	return (x.block(rank, blank)*uint32(x.words)+uint32(c.outer))*wordBytes + uint32(c.inner/8)
}
