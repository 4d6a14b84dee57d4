package pdb

import (
	"context"
	"encoding/binary"

	"github.com/tilestar/tilestar/internal/platform/memory"
)

// transpose turns the table's bits from a row for each block into a row for
// each rank, in squares of 64. The finished search's memory holds the original.
func (b *builder) transpose(ctx context.Context, threads int) {
	blockBytes, rowBytes, ranks := b.words*wordBytes, b.rowBytes(), b.ranks()
	source := memory.Cast[byte](b.reached)
	b.inParallel(ctx, threads, func() func(first, end int) {
		return func(first, end int) { copy(source[first*blockBytes:], b.table[first*blockBytes:end*blockBytes]) }
	})
	b.inParallel(ctx, threads, func() func(first, end int) {
		return func(first, end int) {
			for rank := 0; rank < ranks; rank += 64 {
				for block := first; block < end; block += 64 {
					var square [64]uint64
					for i := range min(64, end-block) {
						square[i] = binary.LittleEndian.Uint64(source[(block+i)*blockBytes+rank/8:])
					}
					transposeSquare(&square)
					for i := range min(64, ranks-rank) {
						binary.LittleEndian.PutUint64(b.table[(rank+i)*rowBytes+block/8:], square[i])
					}
				}
			}
		}
	})
}

// transposeSquare exchanges the two off-diagonal quarters of a matrix of bits,
// then those of each quarter, and so on.
func transposeSquare(rows *[64]uint64) {
	for size, mask := 32, uint64(1<<32-1); size > 0; size, mask = size/2, mask^mask<<(size/2) {
		for i := 0; i < 64; i = (i + size + 1) &^ size {
			upper, lower := &rows[i&63], &rows[(i+size)&63]
			difference := (*upper>>(size&63) ^ *lower) & mask
			*upper ^= difference << (size & 63)
			*lower ^= difference
		}
	}
}
