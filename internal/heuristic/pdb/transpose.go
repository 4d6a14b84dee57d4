package pdb

// The builder wants the bits of one block side by side, and a search wants those of one rank side by side.
// So the last step of a build transposes the table, as a matrix of bits, in squares of 64 by 64:
//
//	before   | block 0: rank 0, 1, ... | block 1: rank 0, 1, ... | ...
//	after    | rank 0: block 0, 1, ... | rank 1: block 0, 1, ... | ...

import (
	"context"
	"encoding/binary"

	"github.com/tilestar/tilestar/internal/platform/memory"
)

// transpose gives the table its final layout. The search is over, so its memory can hold a copy of the original.
func (b *builder) transpose(ctx context.Context, threads int) {
	original := memory.Cast[byte](b.reached)
	blockBytes := b.wordsPerBlock * wordBytes
	b.inParallel(ctx, threads, func() rangeWorker {
		return func(first, end int) { copy(original[first*blockBytes:], b.table[first*blockBytes:end*blockBytes]) }
	})
	b.inParallel(ctx, threads, func() rangeWorker {
		return func(first, end int) { b.transposeBlocks(original, first, end) }
	})
}

// transposeBlocks writes the bits of a range of blocks to each row of the table.
func (b *builder) transposeBlocks(original []byte, first, end int) {
	blockBytes := b.wordsPerBlock * wordBytes
	rows, rowBytes := b.rows(), b.rowBytes()
	for rank := 0; rank < rows; rank += 64 {
		for block := first; block < end; block += 64 {
			var square [64]uint64
			for i := range min(64, end-block) {
				square[i] = binary.LittleEndian.Uint64(original[(block+i)*blockBytes+rank/8:])
			}
			transposeSquare(&square)
			for i := range min(64, rows-rank) {
				binary.LittleEndian.PutUint64(b.table[(rank+i)*rowBytes+block/8:], square[i])
			}
		}
	}
}

// transposeSquare transposes a matrix of bits. It exchanges the quarters B and C, then does the same
// within all four quarters at once, and so on down to single bits.
//
//	A B      A C
//	C D  ->  B D
func transposeSquare(rows *[64]uint64) {
	leftColumns := uint64(1<<32 - 1) // the columns of every A and C
	for size := 32; size > 0; size /= 2 {
		// The rows of every A and B are those whose number lacks the bit of size.
		for i := 0; i < 64; i = (i + size + 1) &^ size {
			upper, lower := &rows[i&63], &rows[(i+size)&63]
			difference := (*upper>>(size&63) ^ *lower) & leftColumns
			*upper ^= difference << (size & 63)
			*lower ^= difference
		}
		leftColumns ^= leftColumns << (size / 2)
	}
}
