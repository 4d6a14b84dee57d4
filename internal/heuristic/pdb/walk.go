package pdb

// An entry has one bit, so a whole distance comes from a walk to block 0, and the
// landmark there. The way does not depend on the entries, and the walks of several
// groups do not depend on each other. So each stage does one kind of read for all
// of them, and its cache misses overlap.

import (
	"encoding/binary"
	"slices"
)

// A walk is one board's way through one table.
type walk struct {
	*Group
	placement
	ways  []way // of the layout, by block
	start cursor
	stops []stop // all but the last, which is block 0
	end   cursor // as far as it is known

	distance int
}

type stop struct {
	cursor
	from, to uint8 // the move that leaves it
	entries  uint8 // the byte that holds its entry
}

// begin puts the walk at a board, and keeps its memory.
func (w *walk) begin(g *Group, l *links, tiles []uint16, blank int) {
	w.Group, w.ways, w.placement, w.stops = g, l.of(g.Layout).ways.Items, g.place(tiles, blank), w.stops[:0]
	w.start = cursor{g.Index.block(w.set, w.blank), w.rank()}
	w.end = w.start
}

// finish sets the distance of each walk, and puts it in its start's cursor.
func finish(walks []walk) {
	// Find the blocks.
	for going := true; going; {
		going = false
		for i := range walks {
			if w := &walks[i]; w.end.block != 0 {
				way := w.ways[w.end.block]
				w.stops = append(w.stops, stop{cursor: w.end, from: way.from, to: way.to})
				w.end.block, going = way.block, true
			}
		}
	}
	// Find the ranks.
	for i := range walks {
		w := &walks[i]
		for k := range w.stops {
			s := &w.stops[k]
			s.word = w.end.word
			w.end.word += uint32(w.slide(s.from, s.to))
		}
	}
	// Read the entries, and follow the distance back.
	for i := range walks {
		w := &walks[i]
		distance := int(binary.LittleEndian.Uint16(w.Index.landmark(w.Bits, int(w.end.word))))
		bits, rowBytes := w.Bits, w.Index.rowBytes()
		for k := range w.stops {
			s := &w.stops[k]
			s.entries = bits[int(s.word)*rowBytes+int(s.block/8)]
		}
		for _, s := range slices.Backward(w.stops) {
			distance++
			distance -= (distance ^ int(s.entries>>(s.block%8))<<1) & 2 // one more and one less differ in bit 1
		}
		w.distance = distance
		w.start.word |= uint32(distance) << distanceShift
	}
}
