package pdb

import (
	"slices"

	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/puzzle"
)

// Sum is Korf and Felner's heuristic, for the textbook searches: the sum of the distances of a catalog's
// first partition. It serves one thread.
//
// The search's board may be turned or mirrored against the catalog's, so each board is transformed first.
type Sum struct {
	catalog     *Catalog
	blank       uint16   // the blank's name in the catalog
	catalogCell []uint16 // by cell of the search's board
	transformed []uint16 // scratch for the catalog's board
}

// NewSum returns the heuristic for boards that a symmetry takes to the catalog's.
// Their goal has the blank in the given cell.
func NewSum(c *Catalog, shape puzzle.Shape, blank int, symmetry grid.Symmetry) *Sum {
	s := &Sum{
		catalog:     c,
		blank:       uint16(symmetry.Cell(shape, blank)),
		catalogCell: make([]uint16, shape.Cells()),
		transformed: make([]uint16, shape.Cells()),
	}
	for cell := range s.catalogCell {
		s.catalogCell[cell] = uint16(symmetry.Cell(shape, cell))
	}
	return s
}

// transform returns a board as the catalog sees it. A tile is named by its goal cell, so its name changes too.
func (s *Sum) transform(tiles []uint16) []uint16 {
	for cell, tile := range tiles {
		s.transformed[s.catalogCell[cell]] = s.catalogCell[tile]
	}
	return s.transformed
}

// Estimate returns the sum of the groups' distances.
func (s *Sum) Estimate(tiles []uint16) int {
	tiles = s.transform(tiles)
	return s.catalog.NewRoot(tiles, slices.Index(tiles, s.blank)).sums[0]
}

// Change returns what is added to the sum when the tile in the cell from moves to the blank's cell, to.
// That is 1 or -1, as the distance of the tile's group rises or falls.
func (s *Sum) Change(tiles []uint16, from, to int) int {
	tiles = s.transform(tiles)
	from, to = int(s.catalogCell[from]), int(s.catalogCell[to])

	// The groups of the first partition come first, so they have each tile's first lane.
	group := s.catalog.lanesOf[tiles[from]].cursorIndex[0] - firstGroupCursor
	g := &s.catalog.groups[group]

	p := g.placementOf(tiles, to)
	before := g.distanceModulo4(&p)
	p.moveTile(uint8(g.tableCell(from)), uint8(g.tableCell(to)))
	after := g.distanceModulo4(&p)

	difference := (after - before) & 3 // 1 for a rise, and 3 for a fall
	return 2 - difference
}

// distanceModulo4 returns the two lowest bits of a placement's distance. The table holds bit 1.
// Bit 0 follows from the cells: each move takes one tile from black to white or back, so the distance
// is odd if the number of tiles on black differs from the goal's by an odd number.
func (g *Group) distanceModulo4(p *placement) int {
	bit0 := ((p.occupied ^ g.Homes) & g.Index.geometry.black).Len() & 1
	bit1 := int(g.entry(g.Index.block(p.occupied, p.blank), p.rank()))
	return bit1<<1 | bit0
}
