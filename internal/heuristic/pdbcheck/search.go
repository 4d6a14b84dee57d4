package pdbcheck

// This file finds the distance of every entry by breadth-first search from the goal.
//
// Each move leads from a block whose distances are even to one whose distances are odd, or back. So the
// search for one distance writes only blocks of one kind and reads only the other, and threads need no locks.

import (
	"context"
	"math/bits"
	"sync/atomic"

	"github.com/tilestar/tilestar/internal/heuristic/pdb"
)

// The search is reported as this much of the whole verification. The rest is the comparison.
const searchShare = 0.9

func (v *verifier) search(ctx context.Context, options pdb.BuildOptions) error {
	// The goal is rank 0 of its block.
	v.wordsOf(v.seen, v.goalBlock)[0] = 1
	v.wordsOf(v.frontier, v.goalBlock)[0] = 1
	v.hasFrontier[v.goalBlock] = true

	var total int64
	for distance := 1; ctx.Err() == nil; distance++ {
		count := v.searchDistance(ctx, distance, options.Threads)
		total += count
		if options.Progress != nil {
			options.Progress(searchShare * float64(total) / float64(len(v.blocks)) / float64(v.orders))
		}
		if count == 0 {
			break
		}
	}
	return context.Cause(ctx)
}

// searchDistance finds the entries at one distance, and returns their number.
func (v *verifier) searchDistance(ctx context.Context, distance, threads int) int64 {
	odd := distance%2 == 1
	var total atomic.Int64
	v.inParallel(ctx, threads, func(first, end int) {
		count := 0
		for block := first; block < end; block++ {
			if v.blocks[block].oddDistances == odd {
				count += v.visit(block, distance)
			}
		}
		total.Add(int64(count))
	})
	return total.Load()
}

// visit sets a block's frontier to its entries at a distance, and returns their number.
func (v *verifier) visit(block, distance int) (count int) {
	frontier := v.wordsOf(v.frontier, block)
	if v.hasFrontier[block] {
		clear(frontier)
	}

	anyArrived := false
	for _, m := range v.blocks[block].movesIn {
		if v.hasFrontier[m.source] {
			addMoved(frontier, v.wordsOf(v.frontier, int(m.source)), v.rankAfter[m.fromPlace][m.toPlace])
			anyArrived = true
		}
	}
	if anyArrived {
		count = v.keepNewEntries(block, distance)
	}
	v.hasFrontier[block] = count > 0
	return count
}

// addMoved sets, in target, the rank that each rank of source has after a move. A nil rankAfter keeps the ranks.
func addMoved(target, source []uint64, rankAfter []uint32) {
	for i, word := range source {
		if rankAfter == nil {
			target[i] |= word
			continue
		}
		for ; word != 0; word &= word - 1 {
			rank := rankAfter[i*64+bits.TrailingZeros64(word)]
			target[rank/64] |= 1 << (rank % 64)
		}
	}
}

// keepNewEntries takes the entries that were seen before out of a block's frontier.
// It records the distance of the others, and returns their number.
func (v *verifier) keepNewEntries(block, distance int) (count int) {
	frontier := v.wordsOf(v.frontier, block)
	seen := v.wordsOf(v.seen, block)
	distanceBit := v.wordsOf(v.distanceBit, block)
	for i := range frontier {
		added := frontier[i] &^ seen[i]
		frontier[i] = added
		seen[i] |= added
		count += bits.OnesCount64(added)
		if distance&2 != 0 {
			distanceBit[i] |= added
		}
		if block == 0 {
			for ; added != 0; added &= added - 1 {
				v.fullDistances[i*64+bits.TrailingZeros64(added)] = uint16(distance)
			}
		}
	}
	return count
}

// wordsOf returns one block's part of an array that has a bit for each entry.
func (v *verifier) wordsOf(array []uint64, block int) []uint64 {
	return array[block*v.wordsPerBlock:][:v.wordsPerBlock]
}
