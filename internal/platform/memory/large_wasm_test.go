package memory

import (
	"runtime"
	"testing"
)

func TestFreedBlocksDoNotGrowTheHeap(t *testing.T) {
	const keptBytes, passingBytes = 128 << 20, 16 << 20
	budget := NewBudget(Default())
	kept, err := Alloc[byte](budget, keptBytes)
	if err != nil {
		t.Fatal(err)
	}
	defer kept.Free()

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 20 {
		passing, err := Alloc[byte](budget, passingBytes)
		if err != nil {
			t.Fatal(err)
		}
		passing.Free()
	}
	runtime.ReadMemStats(&after)
	if growth := after.Sys - before.Sys; growth > 3*passingBytes {
		t.Errorf("the heap grew by %d MiB", growth>>20)
	}
}
