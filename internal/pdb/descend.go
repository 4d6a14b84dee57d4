package pdb

// A table holds each distance only modulo 4, but that shows which moves lead
// downhill. The whole distance is the length of a walk down to the goal. The
// groups walk in step, so that their cache misses overlap.

// A descent is one group's walk, in its table's own orientation.
type descent struct {
	placement
	*Group
	at, next cursor
	first    uint32 // the number of its layout's first block
	goal     uint32
	home     [MaxTiles]uint8 // by label
	homeward pairSet         // most moves that take a tile towards home lead downhill
	tried    pairSet
	pair     uint8
	entry    byte
	distance *int
}

// distances finds the cursor and the whole distance of each group.
func (c *Catalog) distances(tiles []uint16, blank int, cursors []cursor, distances []int) {
	var room [MaxGroups]descent
	var list [MaxGroups]*descent
	walking := list[:0]
	for i := range c.groups {
		g, w := &c.groups[i], &room[i]
		w.Group, w.placement, w.first, w.distance = g, g.place(tiles, blank), c.links.first[g.Layout], &distances[i]
		w.at, w.goal = g.locate(&w.placement), w.first+g.Index.block(g.Homes, g.Blank)
		w.at.block += w.first
		for label, rest := 0, g.Homes; rest != 0; label, rest = label+1, rest&(rest-1) {
			w.home[label] = uint8(rest.lowest())
		}
		for rest := w.set; rest != 0; rest &= rest - 1 {
			w.homeward ^= c.homeward[w.home[w.label[rest.lowest()]]][rest.lowest()]
		}
		cursors[i], walking = w.at, append(walking, w)
	}
	for len(walking) > 0 {
		left := walking[:0]
		for _, w := range walking {
			if w.at.block != w.goal || w.at.word&rankMask != 0 {
				w.propose(c.links)
				left = append(left, w)
			}
		}
		walking = left
		for _, w := range walking {
			w.entry = w.Bits[(w.next.block-w.first)*w.Index.blockBytes()+w.next.word&rankMask/8]
		}
		for _, w := range walking {
			if uint32(w.entry)>>(w.next.word%8)&1 == w.next.word>>31 {
				w.follow(c)
			}
		}
	}
}

// propose picks a move that has not been tried, and finds the cursor after it, were it downhill.
func (w *descent) propose(l *links) {
	choices := l.exits.Items[w.at.block] &^ w.tried
	if choices == 0 {
		panic("pdb: no move leads downhill in table " + w.Pattern.String())
	}
	if choices&w.homeward != 0 {
		choices &= w.homeward
	}
	w.pair = uint8(choices.lowest())
	w.tried |= 1 << w.pair
	w.next = cursor{l.rows.Items[w.at.block*l.pairs+uint32(w.pair)], w.at.word - oneMove}

	first, second := l.ends[w.pair].first, l.ends[w.pair].second
	mover, sign := w.label[first], int32(1)
	if !w.set.Has(int(first)) {
		mover, sign = w.label[second], -int32(w.set>>second&1)
	}
	for between := w.set & (1<<second - 2<<first); between != 0; between &= between - 1 {
		w.next.word += uint32(sign * passing(mover, w.label[between.lowest()]))
	}
}

func (w *descent) follow(c *Catalog) {
	first, second := c.links.ends[w.pair].first, c.links.ends[w.pair].second
	if both := CellSet(1)<<first | 1<<second; w.set&both != 0 {
		label := w.label[(w.set & both).lowest()]
		homeward := &c.homeward[w.home[label]]
		w.label[first], w.label[second] = label, label
		w.set, w.homeward = w.set^both, w.homeward^homeward[first]^homeward[second]
	}
	w.at, w.tried = w.next, 1<<w.pair
	*w.distance++
}
