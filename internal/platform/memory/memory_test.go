package memory

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestABlockIsZeroedAndCountedUntilItIsFreed(t *testing.T) {
	const limit = 16 << 20
	budget := NewBudget(limit)
	// Each size comes twice, so that the second block may get the memory that the first has written.
	for _, count := range []int{0, 10, 10, smallestLargeBlock / 8, smallestLargeBlock / 8, limit / 8, limit / 8} {
		block, err := Alloc[uint64](budget, count)
		if err != nil {
			t.Fatalf("%d items: %v", count, err)
		}
		if !slices.Equal(block.Items, make([]uint64, count)) {
			t.Errorf("the block does not hold %d zeros", count)
		}
		if used := limit - budget.Left(); used != 8*int64(count) {
			t.Errorf("%d items count as %d bytes", count, used)
		}
		for i := range block.Items {
			block.Items[i] = math.MaxUint64
		}
		block.Free()
		block.Free()
		if budget.Left() != limit {
			t.Errorf("after %d items are freed, %d bytes are left", count, budget.Left())
		}
	}
}

func TestAPartKeepsToItsOwnLimitAndToTheWhole(t *testing.T) {
	whole := NewBudget(100)
	part := whole.Part(60)
	if err := part.Reserve(61); err != ErrLimit {
		t.Errorf("more than the part gives %v", err)
	}
	if err := whole.Reserve(50); err != nil {
		t.Fatal(err)
	}
	if err := part.Reserve(51); err != ErrLimit {
		t.Errorf("more than the whole has left gives %v", err)
	}
	if err := part.Reserve(50); err != nil {
		t.Fatal(err)
	}
	part.Release(20)
	if whole.Left() != 20 || part.Left() != 20 {
		t.Errorf("the whole has %d left and the part %d, want 20", whole.Left(), part.Left())
	}
}

func TestARefusalByTheSystemIsNotCalledTheLimit(t *testing.T) {
	if strconv.IntSize < 64 {
		t.Skip("a 32-bit system may grant the largest block that can be asked for")
	}
	budget := NewBudget(math.MaxInt64)
	_, err := Alloc[byte](budget, math.MaxInt/2)
	if !errors.Is(err, ErrSystem) || strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
	if !errors.Is(err, ErrLimit) {
		t.Error("a search would not stop for it as it does for the limit")
	}
	if budget.Left() != math.MaxInt64 {
		t.Error("the refused block still counts")
	}
	if _, err := Alloc[byte](NewBudget(1), 2); errors.Is(err, ErrSystem) {
		t.Errorf("the budget's own limit gives %v", err)
	}
}
