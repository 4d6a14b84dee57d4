package pdb

// This file builds a table by breadth-first search from the goal.
//
// The search has no queue. It keeps one bit for each entry, which says whether the entry has been
// reached, and works on a whole block at a time: a move takes all the entries of one block to those of
// one other block, so it can be applied to a word of 24 of those bits at once (reorder.go).
//
//  1. List the moves between blocks (edges.go), and mark the goal as reached.
//  2. For each level, visit the blocks that have a neighbour which grew at the level before. Such a
//     block takes in all that its neighbours have reached. The entries that are new to it lie at this
//     level's distance, and get their bit in the table.
//  3. When a level reaches nothing new, rearrange the table's bits, which are kept block by block until
//     then (transpose.go).
//
// Threads need no locks. Colour the cells like a chessboard. Every move changes whether the number of the
// group's tiles on black is odd or, where all moves count, changes the colour of the blank's cell. So the
// blocks are of two kinds, and every move leads from one kind to the other. A level writes blocks of one
// kind, and reads only neighbours of the other.
//
// The time goes into step 2, which visits each block at about as many levels as the board has rows and columns.

import (
	"context"
	"encoding/binary"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/platform/preempt"
)

// A BuildOptions says what a build may use, and whom it tells of its progress.
type BuildOptions struct {
	Threads int
	Budget  *memory.Budget // for the work space; see [Layout.Requirements]
	// Progress, if set, is called after each level with the fraction that is done.
	Progress func(done float64)
}

// A level is a distance plus 1, so that the 0 of fresh memory can mean never.
const goalLevel = 1

// A blockState is what the search knows of one block.
type blockState struct {
	firstEdge, endEdge uint32        // its range of the builder's edges
	visitAt            atomic.Uint32 // the level after the last at which a neighbour grew
	grewAt             uint32        // the last level at which it gained entries
	reached            int32         // how many of its entries have been reached
}

type builder struct {
	*Index
	table     []byte
	reached   []uint32     // a bit for each entry, block by block, in the low 24 bits of each word
	states    []blockState // by block
	edges     []edge
	reorderer reorderer
}

// Build fills table, which must be zeroed and have [Index.TableBytes] bytes.
// It returns how many entries lie at each distance from the goal.
func Build(ctx context.Context, p Pattern, x *Index, table []byte, options BuildOptions) ([]int64, error) {
	const spareWords = 2 // transpose reads up to 7 bytes past the last block
	reached, err := memory.Alloc[uint32](options.Budget, x.blocks*x.wordsPerBlock+spareWords)
	if err != nil {
		return nil, err
	}
	defer reached.Free()
	states, err := memory.Alloc[blockState](options.Budget, x.blocks)
	if err != nil {
		return nil, err
	}
	defer states.Free()
	edges, err := memory.Alloc[edge](options.Budget, x.countEdges())
	if err != nil {
		return nil, err
	}
	defer edges.Free()

	b := &builder{Index: x, table: table, reached: reached.Items, states: states.Items, edges: edges.Items[:0]}
	b.listEdges()
	b.reorderer.init(x.Layout)
	histogram, err := b.search(ctx, x.block(p.Homes, p.Blank), options)
	if err != nil {
		return nil, err
	}
	b.transpose(ctx, options.Threads)
	return histogram, context.Cause(ctx)
}

// search reaches every entry that it can, and returns how many lie at each distance.
func (b *builder) search(ctx context.Context, goalBlock uint32, options BuildOptions) ([]int64, error) {
	b.reachedIn(goalBlock)[0] = 1 // the goal has rank 0
	b.states[goalBlock].reached = 1
	b.recordGrowth(goalBlock, goalLevel)

	histogram := []int64{1}
	total := int64(1)
	for level := uint32(goalLevel + 1); ; level++ {
		count := b.searchLevel(ctx, level, options.Threads)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if count == 0 {
			return histogram, nil
		}
		histogram = append(histogram, count)
		total += count
		if options.Progress != nil {
			options.Progress(float64(total) / float64(b.blocks) / float64(factorial[b.Tiles]))
		}
	}
}

// searchLevel reaches the entries of one level, and returns their number.
func (b *builder) searchLevel(ctx context.Context, level uint32, threads int) int64 {
	var total atomic.Int64
	b.inParallel(ctx, threads, func() rangeWorker {
		scratch := make([]uint32, b.wordsPerBlock)
		return func(first, end int) {
			count := 0
			for block := uint32(first); block < uint32(end); block++ {
				state := &b.states[block]
				if state.visitAt.Load() != level {
					continue
				}
				if complete := int(state.reached) == factorial[b.Tiles]; !complete {
					count += b.grow(block, level, scratch)
				}
			}
			total.Add(int64(count))
		}
	})
	return total.Load()
}

// grow adds to a block the entries that its neighbours lead to, and returns how many of them are new.
// The scratch has a block's number of words.
func (b *builder) grow(block, level uint32, scratch []uint32) int {
	// Collect in the scratch all that is reached after this level.
	reached := b.reachedIn(block)
	copy(scratch, reached)
	for _, e := range b.edgesInto(block) {
		if b.states[e.source].grewAt == level-1 {
			b.reorderer.addMoved(scratch, b.reachedIn(e.source), e.fromPlace, e.toPlace)
		}
	}

	// Store the distance of what is new. The table is zeroed, so a bit of 0 needs no write.
	count := 0
	distance := level - goalLevel
	entries := b.table[int(block)*b.wordsPerBlock*wordBytes:]
	for i, word := range scratch {
		added := word &^ reached[i]
		reached[i] = word
		count += bits.OnesCount32(added)
		if block == 0 {
			b.storeFullDistances(i, added, distance)
		}
		if distance&2 != 0 {
			threeBytes := entries[i*wordBytes:][:wordBytes]
			binary.LittleEndian.PutUint16(threeBytes, binary.LittleEndian.Uint16(threeBytes)|uint16(added))
			threeBytes[2] |= byte(added >> 16)
		}
	}
	if count > 0 {
		b.states[block].reached += int32(count)
		b.recordGrowth(block, level)
	}
	return count
}

// storeFullDistances stores a distance for some entries of block 0: the bits of added, in the word with the given index.
func (b *builder) storeFullDistances(word int, added, distance uint32) {
	for ; added != 0; added &= added - 1 {
		rank := word*wordBits + bits.TrailingZeros32(added)
		binary.LittleEndian.PutUint16(b.fullDistanceAt(b.table, rank), uint16(distance))
	}
}

// recordGrowth records that a block grew at a level, so that the next level visits its neighbours.
func (b *builder) recordGrowth(block, level uint32) {
	b.states[block].grewAt = level
	for _, e := range b.edgesInto(block) {
		visitAt := &b.states[e.source].visitAt
		if visitAt.Load() != level+1 { // an atomic store costs far more than a load
			visitAt.Store(level + 1)
		}
	}
}

// reachedIn returns the words that say which entries of a block have been reached.
func (b *builder) reachedIn(block uint32) []uint32 {
	return b.reached[int(block)*b.wordsPerBlock:][:b.wordsPerBlock]
}

// A thread takes this many blocks at a time. Their bits fill a cache line of each row of the table.
const blocksPerRange = 512

// A rangeWorker does one thread's work on the blocks from first up to, but without, end.
type rangeWorker func(first, end int)

// inParallel has every range of blocks worked on, until ctx is done. Each thread calls newWorker once.
func (b *builder) inParallel(ctx context.Context, threads int, newWorker func() rangeWorker) {
	var taken atomic.Int64
	work := func() {
		worker := newWorker()
		for preempt.Err(ctx) == nil {
			first := int(taken.Add(blocksPerRange)) - blocksPerRange
			if first >= b.blocks {
				return
			}
			worker(first, min(first+blocksPerRange, b.blocks))
		}
	}

	const rangesPerExtraThread = 4 // a small table is built on one thread
	var extraThreads sync.WaitGroup
	for range min(threads-1, b.blocks/blocksPerRange/rangesPerExtraThread) {
		extraThreads.Go(work)
	}
	work()
	extraThreads.Wait()
}
