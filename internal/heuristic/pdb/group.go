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
	for cell, tile := range tiles {
		if g.Members.Has(int(tile)) {
			cell = g.cell(cell)
			p.set |= 1 << cell
			p.label[cell] = uint8(g.Homes.ordinal(uint8(g.cell(int(tile)))))
		}
	}
	return p
}

// rank returns the rank of the order in which a placement's tiles stand.
func (p *placement) rank() uint32 {
	var order [MaxTiles]uint8
	for i, rest := 0, p.set; rest != 0; i, rest = i+1, rest&(rest-1) {
		order[i] = p.label[rest.lowest()]
	}
	return uint32(rankOrder(order[:p.set.Len()]))
}

// slide takes the tile in the cell from, if it is the group's, to the cell to,
// and returns what that adds to the rank.
func (p *placement) slide(from, to uint8) (change int32) {
	if p.blank = int(from); !p.set.Has(int(from)) {
		return 0
	}
	mover := p.label[from]
	for between := p.set & (1<<max(from, to) - 2<<min(from, to)); between != 0; between &= between - 1 {
		change += passing(mover, p.label[between.lowest()])
	}
	p.set, p.label[to] = p.set^1<<from^1<<to, mover
	if from > to {
		return -change
	}
	return change
}

// bit returns bit 1 of an entry's distance.
func (g *Group) bit(block, rank uint32) uint8 {
	return g.Bits[int(rank)*g.Index.rowBytes()+int(block/8)] >> (block % 8) & 1
}
