// Package pdbcheck verifies a pattern database by the rules that define it.
//
// One bit an entry is too little to check an entry against its neighbours
// alone, so the verifier works out every distance again. It shares no code with
// the builder: it lists the blocks, ranks the orders and finds the moves in the
// plainest way, from the description of the format, and pushes each entry's
// moves forwards where the builder gathers words of entries.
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

// A verifier is a breadth-first search. Its arrays have a bit for each entry, block by block.
type verifier struct {
	*graph
	words                int // in a block
	seen, frontier, bit1 []uint64
	active               []bool // by block: it has a frontier
	landmarks            []uint16
}

// Verify returns an error that names an entry of the table that is wrong, if any is.
func Verify(ctx context.Context, p pdb.Pattern, table []byte, plan pdb.BuildPlan) error {
	work := 3 * p.Estimate().IndexBytes // about what the graph takes
	if err := plan.Budget.Reserve(work); err != nil {
		return err
	}
	defer plan.Budget.Release(work)
	v := verifier{graph: newGraph(p)}
	rows, rowBytes := max(v.orders, 24), (len(v.blocks)+63)/64*8
	if want := rows * (rowBytes + 2); len(table) != want {
		return fmt.Errorf("it has %d bytes, not %d", len(table), want)
	}

	v.words, v.active, v.landmarks = (rows+63)/64, make([]bool, len(v.blocks)), make([]uint16, rows)
	for _, array := range []*[]uint64{&v.seen, &v.frontier, &v.bit1} {
		block, err := memory.Alloc[uint64](plan.Budget, len(v.blocks)*v.words)
		if err != nil {
			return err
		}
		defer block.Free()
		*array = block.Items
	}
	if err := v.search(ctx, plan); err != nil {
		return err
	}

	for rank, want := range v.landmarks {
		if got := binary.LittleEndian.Uint16(table[rows*rowBytes+2*rank:]); got != want {
			return fmt.Errorf("the landmark of rank %d is %d, not %d", rank, got, want)
		}
	}
	var wrong atomic.Pointer[error]
	inParallel(ctx, plan.Threads, (len(v.blocks)+stripe-1)/stripe, func(i int) {
		if err := v.compare(table, rows, rowBytes, i*stripe); err != nil {
			wrong.Store(&err)
		}
	})
	if err := wrong.Load(); err != nil {
		return *err
	}
	return context.Cause(ctx)
}

// search finds every distance. Each move leads from a block of one colour to a
// block of the other, so a level writes no block that it reads.
func (v *verifier) search(ctx context.Context, plan pdb.BuildPlan) error {
	v.seen[v.goal*v.words], v.frontier[v.goal*v.words], v.active[v.goal] = 1, 1, true
	var reached atomic.Int64
	for distance, before := 1, int64(-1); reached.Load() > before && ctx.Err() == nil; distance++ {
		before = reached.Load()
		inParallel(ctx, plan.Threads, (len(v.blocks)+stripe-1)/stripe, func(i int) {
			count := 0
			for b := i * stripe; b < min((i+1)*stripe, len(v.blocks)); b++ {
				if v.blocks[b].odd == (distance%2 == 1) {
					count += v.advance(b, distance)
				}
			}
			reached.Add(int64(count))
		})
		if plan.Progress != nil {
			plan.Progress(0.9 * float64(reached.Load()) / float64(len(v.blocks)) / float64(v.orders))
		}
	}
	return context.Cause(ctx)
}

// advance sets a block's frontier to its entries at a distance, and counts them.
func (v *verifier) advance(b, distance int) (count int) {
	frontier, touched := v.frontier[b*v.words:][:v.words], v.active[b]
	if touched {
		clear(frontier)
	}
	for _, m := range v.blocks[b].arrivals {
		if !v.active[m.source] {
			continue
		}
		touched = true
		reorder := v.reorders[m.from][m.to]
		for i, word := range v.frontier[int(m.source)*v.words:][:v.words] {
			if reorder == nil {
				frontier[i] |= word
				continue
			}
			for ; word != 0; word &= word - 1 {
				rank := reorder[i*64+bits.TrailingZeros64(word)]
				frontier[rank/64] |= 1 << (rank % 64)
			}
		}
	}
	for i := 0; touched && i < v.words; i++ {
		fresh := frontier[i] &^ v.seen[b*v.words+i]
		frontier[i], count = fresh, count+bits.OnesCount64(fresh)
		v.seen[b*v.words+i] |= fresh
		if distance&2 != 0 {
			v.bit1[b*v.words+i] |= fresh
		}
		for ; b == 0 && fresh != 0; fresh &= fresh - 1 {
			v.landmarks[i*64+bits.TrailingZeros64(fresh)] = uint16(distance)
		}
	}
	v.active[b] = count > 0
	return count
}

// Blocks are taken this many at a time: a cache line of each of the table's rows.
const stripe = 512

// compare checks the table's bits in one stripe of blocks.
func (v *verifier) compare(table []byte, rows, rowBytes, first int) error {
	column := make([]uint64, min(stripe, len(v.blocks)-first))
	for rank := range rows {
		for i := 0; rank%64 == 0 && i < len(column); i++ {
			column[i] = v.bit1[(first+i)*v.words+rank/64]
		}
		row := table[rank*rowBytes+first/8:]
		for i := 0; i < len(column); i += 64 {
			var want uint64
			for _, word := range slices.Backward(column[i:min(i+64, len(column))]) {
				want = want<<1 | word>>(rank%64)&1
			}
			if differ := want ^ binary.LittleEndian.Uint64(row[i/8:]); differ != 0 {
				return fmt.Errorf("the entry of rank %d in block %d is wrong", rank, first+i+bits.TrailingZeros64(differ))
			}
		}
	}
	return nil
}

// inParallel calls do for each number below count, until ctx is done.
func inParallel(ctx context.Context, threads, count int, do func(i int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for range threads {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	group.Wait()
}
