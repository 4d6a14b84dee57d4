package memory

// WebAssembly cannot map memory, so large blocks come from the Go heap. That heap never shrinks, and the program
// dies if it cannot grow.

import (
	"errors"
	"runtime"
	"sync/atomic"
)

const (
	// WebAssembly can address 4 GiB. Large blocks get half of that, which leaves room for the gaps between them.
	mostLargeBytes = 2 << 30

	// Once this many bytes have been freed, they are collected before the next large block is made, so that it can
	// take their place. Left alone, the collector would wait until the heap had doubled.
	mostFreedBytes = 8 << 20
)

var (
	largeBytes = NewBudget(mostLargeBytes) // counts the large blocks of all budgets
	freedBytes atomic.Int64                // counts what was freed since this file last started a collection
)

func allocLarge(size int64) ([]byte, error) {
	if largeBytes.Reserve(size) != nil {
		return nil, errors.New("a search in WebAssembly can have at most 2 GiB")
	}
	if freedBytes.Load() >= mostFreedBytes {
		freedBytes.Store(0)
		runtime.GC()
	}
	return make([]byte, size), nil
}

func freeLarge(block []byte) {
	largeBytes.Release(int64(len(block)))
	freedBytes.Add(int64(len(block)))
}
