package pdb

// A Group is a view of a built table. Tiles are named by their goal cells.
type Group struct {
	View
	Index *Index
	Bits  []byte
}

// A cursor is a group's place in its table. Its word is
//
//	| distance modulo 4: 2 bits | rank of the tiles' order: 30 bits |
//
// so the top bit of the word is the bit that the table holds.
type cursor struct{ block, word uint32 }

const (
	distanceShift = 30
	oneMove       = 1 << distanceShift
	rankMask      = oneMove - 1
)

// A placement is a board as one table sees it.
type placement struct {
	set   CellSet
	label [MaxCells]uint8 // by cell of the set
	blank int
}

// place returns what the group's table sees of a board.
func (g *Group) place(tiles []uint16, blank int) placement {
	p := placement{blank: g.cell(blank)}
	members := g.Members()
	for cell, tile := range tiles {
		if members.Has(int(tile)) {
			cell = g.cell(cell)
			p.set |= 1 << cell
			p.label[cell] = uint8(g.Homes.ordinal(uint8(g.cell(int(tile)))))
		}
	}
	return p
}

// locate finds a placement in the table.
func (g *Group) locate(p *placement) cursor {
	var order [MaxTiles]uint8
	for i, rest := 0, p.set; rest != 0; i, rest = i+1, rest&(rest-1) {
		order[i] = p.label[rest.lowest()]
	}
	c := cursor{g.Index.block(p.set, p.blank), uint32(rankOrder(order[:g.Tiles]))}

	// The low bit of the distance is not stored: every move changes it, and so does this count.
	counted := p.set ^ g.Homes
	if g.AllMoves {
		counted = 1<<p.blank ^ 1<<g.Blank
	}
	parity := uint32((counted & g.Index.floor.black).Len() & 1)
	c.word |= (g.bit(c.block, c.word)<<1 | parity) << distanceShift
	return c
}

func (g *Group) bit(block, rank uint32) uint32 {
	return uint32(g.Bits[block*g.Index.blockBytes()+rank/8]) >> (rank % 8) & 1
}
