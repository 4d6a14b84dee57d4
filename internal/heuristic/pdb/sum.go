package pdb

import (
	"slices"

	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/puzzle"
)

// Sum is the sum of a catalog's first partition, as a heuristic for the textbook
// searches. It serves one thread.
type Sum struct {
	catalog *Catalog
	blank   uint16   // the blank's name in the catalog
	cells   []uint16 // by cell of the search's board: the catalog's cell
	tiles   []uint16 // scratch
}

// NewSum returns the heuristic for boards that a symmetry takes to the catalog's.
func NewSum(c *Catalog, shape puzzle.Shape, blank int, s grid.Symmetry) *Sum {
	sum := &Sum{c, uint16(s.Cell(shape, blank)), make([]uint16, shape.Cells()), make([]uint16, shape.Cells())}
	for cell := range sum.cells {
		sum.cells[cell] = uint16(s.Cell(shape, cell))
	}
	return sum
}

func (s *Sum) turn(tiles []uint16) []uint16 {
	for cell, tile := range tiles {
		s.tiles[s.cells[cell]] = s.cells[tile]
	}
	return s.tiles
}

// Estimate returns the sum of the groups' distances.
func (s *Sum) Estimate(tiles []uint16) int {
	tiles = s.turn(tiles)
	return s.catalog.NewRoot(tiles, slices.Index(tiles, s.blank)).sums[0]
}

// Change returns 1 or -1, as the distance of the moved tile's group rises or falls.
func (s *Sum) Change(tiles []uint16, from, to int) int {
	tiles, from, to = s.turn(tiles), int(s.cells[from]), int(s.cells[to])
	g := &s.catalog.groups[s.catalog.banks[tiles[from]].cursor[0]-1]
	p := g.place(tiles, to)
	before := g.distanceModulo4(&p)
	p.slide(uint8(g.cell(from)), uint8(g.cell(to)))
	return 2 - (g.distanceModulo4(&p)-before)&3
}

// distanceModulo4 adds the low bit to an entry: every move of the group's tiles
// changes it, and so does the number of them that stand on black.
func (g *Group) distanceModulo4(p *placement) int {
	parity := ((p.set ^ g.Homes) & g.Index.floor.black).Len() & 1
	return int(g.bit(g.Index.block(p.set, p.blank), p.rank()))<<1 | parity
}
