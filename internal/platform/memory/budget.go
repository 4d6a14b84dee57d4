// Package memory keeps the large allocations of a process within one limit.
//
// Large blocks come straight from the operating system, and go back to it when they are freed. On the Go heap, a
// freed block would stay until the next collection, and the process could take twice its limit. WebAssembly has
// only the Go heap, so there this package starts the collections itself.
package memory

import (
	"errors"
	"sync/atomic"
)

// ErrLimit reports that a budget has too little left.
var ErrLimit = errors.New("the memory limit was reached")

// A Budget counts bytes in use against a limit. It is safe for concurrent use.
type Budget struct {
	limit int64
	used  atomic.Int64
	whole *Budget // the budget that this one is a part of, or nil
}

// NewBudget returns a budget of limit bytes.
func NewBudget(limit int64) *Budget { return &Budget{limit: limit} }

// Part returns a smaller budget, whose bytes count against this one too.
func (b *Budget) Part(limit int64) *Budget {
	return &Budget{limit: min(limit, b.limit), whole: b}
}

// Limit returns the size of the budget.
func (b *Budget) Limit() int64 { return b.limit }

// Left returns the bytes that are not in use.
func (b *Budget) Left() int64 {
	if b.whole != nil {
		return min(b.limit-b.used.Load(), b.whole.Left())
	}
	return b.limit - b.used.Load()
}

// Reserve counts size bytes as in use, or returns [ErrLimit].
func (b *Budget) Reserve(size int64) error {
	for {
		used := b.used.Load()
		if size > b.limit-used {
			return ErrLimit
		}
		if b.used.CompareAndSwap(used, used+size) {
			break
		}
	}
	if b.whole == nil {
		return nil
	}
	err := b.whole.Reserve(size)
	if err != nil {
		b.used.Add(-size)
	}
	return err
}

// Release gives back bytes that were reserved.
func (b *Budget) Release(size int64) {
	for budget := b; budget != nil; budget = budget.whole {
		budget.used.Add(-size)
	}
}
