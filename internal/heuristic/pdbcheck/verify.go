// Package pdbcheck verifies a pattern database of package pdb by the rules that define it.
//
// One bit is too little to check an entry against its neighbours alone, so the verifier works out every
// distance again:
//
//  1. List the blocks and the moves between them (graph.go), and what each move does to each rank (orders.go).
//  2. Search breadth first from the goal (search.go). This takes most of the time.
//  3. Compare the result with the table.
//
// It shares no code with the builder, so that one mistake cannot pass both. It follows the description of
// the format in pdb/index.go in the plainest way, and moves one entry at a time where the builder moves 24.
package pdbcheck

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/platform/memory"
)

// These are facts of the format.
const (
	minRows           = 24
	fullDistanceBytes = 2
)

// A verifier works out what a pattern's table must hold.
type verifier struct {
	*graph
	rows, rowBytes int // of the table

	// These three have a bit for each entry, block by block.
	seen          []uint64
	frontier      []uint64 // the entries that were new when their block was last visited
	distanceBit   []uint64 // bit 1 of the distance, which the table must hold
	wordsPerBlock int

	hasFrontier   []bool   // by block
	fullDistances []uint16 // of block 0, by rank
}

// Verify returns an error that names a wrong entry of the table, if there is one.
func Verify(ctx context.Context, p pdb.Pattern, table []byte, options pdb.BuildOptions) error {
	graphBytes := 3 * p.Requirements().IndexBytes // roughly
	if err := options.Budget.Reserve(graphBytes); err != nil {
		return err
	}
	defer options.Budget.Release(graphBytes)

	v := verifier{graph: newGraph(p)}
	v.rows = max(v.orders, minRows)
	v.rowBytes = (len(v.blocks) + 63) / 64 * 8
	if want := v.rows * (v.rowBytes + fullDistanceBytes); len(table) != want {
		return fmt.Errorf("it has %d bytes, not %d", len(table), want)
	}

	v.wordsPerBlock = (v.rows + 63) / 64
	v.hasFrontier = make([]bool, len(v.blocks))
	v.fullDistances = make([]uint16, v.rows)
	for _, array := range []*[]uint64{&v.seen, &v.frontier, &v.distanceBit} {
		words, err := memory.Alloc[uint64](options.Budget, len(v.blocks)*v.wordsPerBlock)
		if err != nil {
			return err
		}
		defer words.Free()
		*array = words.Items
	}

	if err := v.search(ctx, options); err != nil {
		return err
	}
	if err := v.compareFullDistances(table); err != nil {
		return err
	}
	return v.compareEntries(ctx, table, options.Threads)
}

func (v *verifier) compareFullDistances(table []byte) error {
	stored := table[v.rows*v.rowBytes:]
	for rank, want := range v.fullDistances {
		if got := binary.LittleEndian.Uint16(stored[rank*fullDistanceBytes:]); got != want {
			return fmt.Errorf("the distance of rank %d in block 0 is %d, not %d", rank, got, want)
		}
	}
	return nil
}

func (v *verifier) compareEntries(ctx context.Context, table []byte, threads int) error {
	var mismatch atomic.Pointer[error]
	v.inParallel(ctx, threads, func(first, end int) {
		if err := v.compareBlocks(table, first, end); err != nil {
			mismatch.Store(&err)
		}
	})
	if err := mismatch.Load(); err != nil {
		return *err
	}
	return context.Cause(ctx)
}

// compareBlocks checks the table's bits for a range of blocks. The table has them rank by rank,
// and the verifier block by block.
func (v *verifier) compareBlocks(table []byte, first, end int) error {
	words := make([]uint64, end-first) // for each block, the word that holds the present rank
	for rank := range v.rows {
		if rank%64 == 0 {
			for i := range words {
				words[i] = v.distanceBit[(first+i)*v.wordsPerBlock+rank/64]
			}
		}
		row := table[rank*v.rowBytes+first/8:]
		for i := 0; i < len(words); i += 64 {
			var want uint64 // this rank's bit from each of 64 blocks
			for _, word := range slices.Backward(words[i:min(i+64, len(words))]) {
				want = want<<1 | word>>(rank%64)&1
			}
			got := binary.LittleEndian.Uint64(row[i/8:])
			if got != want {
				block := first + i + bits.TrailingZeros64(got^want)
				return fmt.Errorf("the entry of rank %d in block %d is wrong", rank, block)
			}
		}
	}
	return nil
}

// A thread takes this many blocks at a time. Their bits fill a cache line of each row of the table.
const blocksPerRange = 512

// inParallel calls do for each range of blocks, from first up to but without end, until ctx is done.
func (v *verifier) inParallel(ctx context.Context, threads int, do func(first, end int)) {
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range threads {
		workers.Go(func() {
			for ctx.Err() == nil {
				first := int(taken.Add(blocksPerRange)) - blocksPerRange
				if first >= len(v.blocks) {
					return
				}
				do(first, min(first+blocksPerRange, len(v.blocks)))
			}
		})
	}
	workers.Wait()
}
