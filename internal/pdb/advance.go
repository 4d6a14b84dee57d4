package pdb

// A Lookup asks what one move of a tile does to one group.
type Lookup struct {
	Cursor
	Group    uint8
	From, To uint8  // the tile's cells on the board
	Rose     uint8  // the answer: 1 if the distance rose, 0 if it fell
	place    uint32 // between passes: the set's rank, then the entry's offset
}

// Advance answers lookups, and moves their cursors on.
//
// A lookup is a chain of two reads that are likely to miss the cache. Each pass
// does one link of it for all the lookups, so the misses overlap.
func Advance(groups []Group, lookups []Lookup) {
	for i := range lookups {
		l := &lookups[i]
		g := &groups[l.Group]
		from, to := g.cell[l.From&31], g.cell[l.To&31]
		set := l.set ^ 1<<(from&31) ^ 1<<(to&31)
		h := g.hops[(int(l.outer)*g.tiles+l.set.ordinal(from))*g.tiles+set.ordinal(to)]
		l.set, l.outer, l.inner = set, h.outer, turns[h.turn%turnCount][l.inner&31]
		l.place = g.rank(set)
	}
	for i := range lookups {
		l := &lookups[i]
		g := &groups[l.Group]
		l.place = g.offset(l.place, g.cell[l.From&31], l.Cursor)
	}
	for i := range lookups {
		l := &lookups[i]
		l.Rose = groups[l.Group].bits[l.place]
	}
	for i := range lookups {
		// The two possible distances differ in bit 1, which is the bit in the table.
		l := &lookups[i]
		l.Rose = (l.Rose>>(l.inner%8) ^ (l.Distance-1)>>1) & 1
		l.Distance += 2*l.Rose - 1
	}
}
