package pdb

// This file lists the moves between blocks for the builder, which follows each of them many times.

// An edge is a move into a block.
type edge struct {
	source             uint32 // the block before the move
	fromPlace, toPlace uint8  // the tile's place in the order, before and after; equal if the order stays
}

// countEdges returns the number of edges of all blocks together.
func (x *Index) countEdges() int {
	count := 0
	for occupied, region := range x.eachBlock {
		count += len(x.appendExits(make([]exit, 0, maxExits), occupied, region))
	}
	return count
}

// listEdges lists the moves that lead into each block. Each of them undoes one of the block's exits.
func (b *builder) listEdges() {
	block := 0
	for occupied, region := range b.eachBlock {
		state := &b.states[block]
		state.firstEdge = uint32(len(b.edges))
		for _, out := range b.appendExits(make([]exit, 0, maxExits), occupied, region) {
			in := edge{source: b.block(out.occupied, int(out.blankTo))}
			if out.occupied != occupied {
				// To undo the exit, the tile goes the way that the blank went.
				in.fromPlace = uint8(out.occupied.countBefore(out.blankFrom))
				in.toPlace = uint8(occupied.countBefore(out.blankTo))
			}
			b.edges = append(b.edges, in)
		}
		state.endEdge = uint32(len(b.edges))
		block++
	}
}

func (b *builder) edgesInto(block uint32) []edge {
	return b.edges[b.states[block].firstEdge:b.states[block].endEdge]
}
