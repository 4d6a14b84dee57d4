package memory

import "fmt"

// A block below this size is an ordinary slice. To map it would cost two system calls and fresh page faults, which
// take longer than a whole small search.
const smallestLargeBlock = 128 << 10

// ErrSystem reports that the system refused memory for which the budget had room. It also matches [ErrLimit], since
// a search has to stop in the same way for both. So test for it first when you word a message.
var ErrSystem error = systemError{}

type systemError struct{}

func (systemError) Error() string        { return "the system has no more memory to give" }
func (systemError) Is(target error) bool { return target == ErrLimit }

// A Block is zeroed memory that counts against a budget until it is freed.
// T must hold no pointers, because the garbage collector does not look into a large block.
type Block[T any] struct {
	Items  []T
	large  []byte // the memory of Items, if it came from allocLarge
	budget *Budget
}

// Alloc returns a block of count items, or an error that matches [ErrLimit].
func Alloc[T any](budget *Budget, count int) (Block[T], error) {
	size := SizeOf[T](count)
	if err := budget.Reserve(size); err != nil {
		return Block[T]{}, err
	}
	if size < smallestLargeBlock {
		return Block[T]{Items: make([]T, count), budget: budget}, nil
	}
	large, err := allocLarge(size)
	if err != nil {
		budget.Release(size)
		return Block[T]{}, fmt.Errorf("%w (%w)", ErrSystem, err)
	}
	// The cast is safe because a large block is aligned to a page, and has exactly the size of the items.
	return Block[T]{Items: Cast[T](large), large: large, budget: budget}, nil
}

// Free releases the block. Freeing it again, or freeing the zero Block, does nothing.
func (b *Block[T]) Free() {
	if b.budget == nil {
		return
	}
	if b.large != nil {
		freeLarge(b.large)
	}
	b.budget.Release(SizeOf[T](len(b.Items)))
	*b = Block[T]{}
}
