package pdb

// A table is built by breadth-first search from the goal, a block at a time.
//
// Moving a tile maps one whole block onto another, so a level of the search is
// a matter of OR-ing words of 24 entries: each block gathers what its neighbours
// have reached. Colour the cells like a chessboard, and every move changes the
// parity of the tiles on black or, where all moves count, the blank's colour. So
// the blocks that change at one level only read blocks that do not, and threads
// need no locks. The bits are kept block by block until the end, and then transposed.

import (
	"context"
	"encoding/binary"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/tilestar/tilestar/internal/platform/memory"
)

// Threads claim this many blocks at a time: a cache line of each row.
const blocksPerClaim = 512

// A BuildPlan says how a table is to be built.
type BuildPlan struct {
	Threads int
	Budget  *memory.Budget // for the work space; see [Layout.Estimate]
	// Progress, if set, is called after each level with the fraction that is done.
	Progress func(done float64)
}

type blockState struct {
	firstEdge, endEdge uint32
	due                atomic.Uint32 // the level at which a neighbour has news for this block
	grew               uint32        // the last level at which it gained entries
	reached            int32
}

// A run lists the words that one move takes to other words with the same turn.
type run struct {
	turn  uint16
	words []struct{ from, to uint16 }
}

type builder struct {
	*Index
	table   []byte
	reached []uint32 // a bit for each entry, 24 to a word
	states  []blockState
	edges   []edge
	runs    [][]run                   // by i×tiles + j
	turned  [turnCount][3][256]uint32 // by turn, byte of a word and its value: those bits after the turn
}

// Build fills table, which is zeroed and has [Index.TableBytes] bytes, and
// returns how many entries lie at each distance from the goal.
func Build(ctx context.Context, p Pattern, x *Index, table []byte, plan BuildPlan) ([]int64, error) {
	reached, err := memory.Alloc[uint32](plan.Budget, x.blocks*x.words+2) // transpose reads up to 7 bytes too far
	if err != nil {
		return nil, err
	}
	defer reached.Free()
	states, err := memory.Alloc[blockState](plan.Budget, x.blocks)
	if err != nil {
		return nil, err
	}
	defer states.Free()

	count := 0
	for set, region := range x.eachBlock {
		count += len(x.exits(set, region, make([]exit, 0, 4*MaxTiles)))
	}
	edges, err := memory.Alloc[edge](plan.Budget, count)
	if err != nil {
		return nil, err
	}
	defer edges.Free()

	b := &builder{Index: x, table: table, reached: reached.Items, states: states.Items, edges: edges.Items[:0]}
	b.listEdges()
	b.listRuns()
	goal := x.block(p.Homes, p.Blank)
	b.wordsOf(goal)[0], b.states[goal].reached = 1, 1
	b.announce(goal, 1)

	histogram, total := []int64{1}, int64(1)
	for level := uint32(2); ; level++ { // level 1 is the goal, so that 0 can mean never
		count := b.sweep(ctx, level, plan.Threads)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if count == 0 {
			b.transpose(ctx, plan.Threads)
			return histogram, context.Cause(ctx)
		}
		histogram, total = append(histogram, count), total+count
		if plan.Progress != nil {
			plan.Progress(float64(total) / float64(x.blocks) / float64(factorial[x.Tiles]))
		}
	}
}

func (b *builder) listRuns() {
	b.runs = make([][]run, b.Tiles*b.Tiles)
	for places, byOuter := range hops(b.Tiles, b.Shape.Cols-1) {
		var byTurn [turnCount]run
		for outer, h := range byOuter {
			r := &byTurn[h.turn]
			r.turn, r.words = h.turn, append(r.words, struct{ from, to uint16 }{uint16(outer), h.outer})
		}
		for _, r := range byTurn {
			if r.words != nil {
				b.runs[places] = append(b.runs[places], r)
			}
		}
	}

	for turn := range b.turned {
		for inner := range wordBits {
			byValue, bit := &b.turned[turn][inner/8], 1<<(inner%8)
			for value := range bit {
				byValue[value|bit] = byValue[value] | 1<<turns[turn][inner]
			}
		}
	}
}

// sweep searches one level, and returns the number of entries that it reached.
func (b *builder) sweep(ctx context.Context, level uint32, threads int) int64 {
	var total atomic.Int64
	b.inParallel(ctx, threads, func() func(first, end int) {
		gathered := make([]uint32, b.words)
		return func(first, end int) {
			count := 0
			for block := uint32(first); block < uint32(end); block++ {
				if state := &b.states[block]; state.due.Load() == level && int(state.reached) < factorial[b.Tiles] {
					count += b.grow(block, gathered, level)
				}
			}
			total.Add(int64(count))
		}
	})
	return total.Load()
}

// inParallel deals the blocks out in ranges, to one worker for each thread.
func (b *builder) inParallel(ctx context.Context, threads int, newWorker func() func(first, end int)) {
	var claimed atomic.Int64
	work := func() {
		for worker := newWorker(); ctx.Err() == nil; {
			first := int(claimed.Add(blocksPerClaim)) - blocksPerClaim
			if first >= b.blocks {
				return
			}
			worker(first, min(first+blocksPerClaim, b.blocks))
		}
	}
	var helpers sync.WaitGroup
	for range min(threads-1, b.blocks/blocksPerClaim/4) {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}

// An edge is a move into a block.
type edge struct {
	source   uint32
	from, to uint8 // the tile's place in the order, before and after
}

// listEdges lists the moves that lead into each block. Each undoes one of its exits.
func (b *builder) listEdges() {
	states := b.states
	for set, region := range b.eachBlock {
		states[0].firstEdge = uint32(len(b.edges))
		for _, e := range b.exits(set, region, make([]exit, 0, 4*MaxTiles)) {
			in := edge{source: b.block(e.set, int(e.to))}
			if e.set != set {
				in.from, in.to = uint8(e.set.ordinal(e.from)), uint8(set.ordinal(e.to))
			}
			b.edges = append(b.edges, in)
		}
		states[0].endEdge, states = uint32(len(b.edges)), states[1:]
	}
}

func (b *builder) edgesOf(block uint32) []edge {
	return b.edges[b.states[block].firstEdge:b.states[block].endEdge]
}

// grow adds to a block the entries that its neighbours lead to, and returns their number.
func (b *builder) grow(block uint32, gathered []uint32, level uint32) int {
	words := b.wordsOf(block)
	copy(gathered, words)
	for _, e := range b.edgesOf(block) {
		if b.states[e.source].grew == level-1 {
			b.gather(gathered, e)
		}
	}

	count := 0
	distanceBit := (level - 1) >> 1 & 1
	entries := b.table[int(block)*b.words*wordBytes:]
	for i, word := range gathered {
		fresh := word &^ words[i]
		words[i] = word
		count += bits.OnesCount32(fresh)
		if block == 0 {
			b.setLandmarks(i, fresh, level-1)
		}
		if distanceBit != 0 {
			entry := entries[i*wordBytes:][:wordBytes]
			binary.LittleEndian.PutUint16(entry, binary.LittleEndian.Uint16(entry)|uint16(fresh))
			entry[2] |= byte(fresh >> 16)
		}
	}
	if count > 0 {
		b.states[block].reached += int32(count)
		b.announce(block, level)
	}
	return count
}

func (b *builder) setLandmarks(outer int, inners, distance uint32) {
	for ; inners != 0; inners &= inners - 1 {
		rank := outer*wordBits + bits.TrailingZeros32(inners)
		binary.LittleEndian.PutUint16(b.landmark(b.table, rank), uint16(distance))
	}
}

// gather ORs into words what one move makes of the reached entries of its source.
func (b *builder) gather(words []uint32, e edge) {
	source := b.wordsOf(e.source)
	if e.from == e.to {
		for i, word := range source[:len(words)] {
			words[i] |= word
		}
		return
	}
	for _, r := range b.runs[int(e.from)*b.Tiles+int(e.to)] {
		if r.turn == 0 {
			for _, w := range r.words {
				words[w.to] |= source[w.from]
			}
			continue
		}
		turned := &b.turned[r.turn]
		for _, w := range r.words {
			word := source[w.from]
			words[w.to] |= turned[0][uint8(word)] | turned[1][uint8(word>>8)] | turned[2][uint8(word>>16)]
		}
	}
}

// announce records that a block grew, and that its neighbours are due at the next level.
func (b *builder) announce(block, level uint32) {
	b.states[block].grew = level
	for _, e := range b.edgesOf(block) {
		if due := &b.states[e.source].due; due.Load() != level+1 {
			due.Store(level + 1)
		}
	}
}

func (b *builder) wordsOf(block uint32) []uint32 { return b.reached[int(block)*b.words:][:b.words] }
