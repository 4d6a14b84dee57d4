package memory

// The casts in this file are safe because a mapping is aligned to a page, has
// exactly the size of the items, and holds only types without pointers.

import (
	"fmt"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// Below this size a block lives on the Go heap: a mapping costs two system
// calls and fresh page faults, more than a whole small search.
const smallestMapping = 128 << 10

// A Block is zeroed memory that counts against a budget until it is freed.
// T must hold no pointers.
type Block[T any] struct {
	Items   []T
	mapping mmap.MMap
	budget  *Budget
}

// SizeOf returns the bytes that count items take.
func SizeOf[T any](count int) int64 {
	var item *T
	return int64(count) * int64(unsafe.Sizeof(*item))
}

// Alloc returns a block of count items, or an error that wraps [ErrLimit].
func Alloc[T any](budget *Budget, count int) (Block[T], error) {
	size := SizeOf[T](count)
	if err := budget.Reserve(size); err != nil {
		return Block[T]{}, err
	}
	if size < smallestMapping {
		return Block[T]{Items: make([]T, count), budget: budget}, nil
	}
	mapping, err := mmap.MapRegion(nil, int(size), mmap.COPY, mmap.ANON, 0)
	if err != nil {
		budget.Release(size)
		return Block[T]{}, fmt.Errorf("%w: %w", ErrLimit, err)
	}
	AdviseHugePages(mapping)
	return Block[T]{Items: Cast[T](mapping), mapping: mapping, budget: budget}, nil
}

// Free releases the block. Freeing it again, or freeing the zero Block, does nothing.
func (b *Block[T]) Free() {
	if b.budget == nil {
		return
	}
	if b.mapping != nil {
		_ = b.mapping.Unmap() // fails only for memory that is not mapped
	}
	b.budget.Release(SizeOf[T](len(b.Items)))
	*b = Block[T]{}
}

// Cast returns the memory of items as a slice of another type. Neither type
// may hold pointers, and the memory must be aligned for both.
func Cast[To, From any](items []From) []To {
	count := SizeOf[From](len(items)) / SizeOf[To](1)
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(items))), count)
}

// View returns the memory of one value as a slice, under the same conditions as [Cast].
func View[To, From any](value *From) []To { return Cast[To](unsafe.Slice(value, 1)) }
