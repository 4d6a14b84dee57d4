package astar

import (
	"slices"

	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search"
)

// A stateTable finds the newest node of each state, open or closed. It is a hash
// table with linear probing. A table of 2^k slots has fewer than 2^k nodes, so a
// slot has room for part of the hash, which saves reading nodes that do not match:
//
//	| hash: 32-k bits | node ID: k bits |
type stateTable struct {
	nodes  *nodeStore
	budget *memory.Budget
	slots  memory.Block[uint32]
}

// A slot is the place for a state, and the part of its hash that goes there.
type slot struct{ index, tag uint32 }

// prefetch asks for a slot to be brought into the cache.
func (t *stateTable) prefetch(s slot) { memory.Prefetch(&t.slots.Items[s.index]) }

// find looks from a state's first slot on, and returns its own slot and its node, or none.
func (t *stateTable) find(state []uint32, first slot) (slot, nodeID) {
	slots := t.slots.Items
	mask := uint32(len(slots) - 1)
	for s := first; ; s.index = (s.index + 1) & mask {
		entry := slots[s.index]
		id := nodeID(entry & mask)
		if id == none {
			return s, none
		}
		if entry&^mask == s.tag && slices.Equal(t.nodes.at(id).state(), state) {
			return s, id
		}
	}
}

func (t *stateTable) put(s slot, id nodeID) { t.slots.Items[s.index] = s.tag | uint32(id) }

// firstSlot returns the first slot to try for a state.
func (t *stateTable) firstSlot(state []uint32) slot {
	const golden = 0x9e3779b97f4a7c15
	var hash uint64
	for _, word := range state {
		hash = (hash ^ uint64(word)) * golden
		hash ^= hash >> 32
	}
	hash *= golden
	mask := uint32(len(t.slots.Items) - 1)
	return slot{index: uint32(hash>>32) & mask, tag: uint32(hash) &^ mask}
}

// reserve makes room for more nodes. The table doubles when it is 3/4 full or,
// if memory is short, gives up at 7/8. It is rebuilt from the nodes, so the old
// and the new table are never held together.
func (t *stateTable) reserve(more int, meter *search.Meter) error {
	need := t.nodes.count + more
	size := len(t.slots.Items)
	if need <= size/4*3 {
		return nil
	}
	if need <= size/8*7 && t.budget.Left() < memory.SizeOf[uint32](size) {
		return nil
	}
	size = max(size, 128)
	for need > size/4*3 {
		size *= 2
	}
	if uint64(size) > 1<<32 {
		return memory.ErrLimit
	}
	t.slots.Free()
	slots, err := memory.Alloc[uint32](t.budget, size)
	if err != nil {
		return err
	}
	t.slots = slots
	return t.refill(meter)
}

// refill puts every node in an empty table, in runs whose cache misses overlap.
func (t *stateTable) refill(meter *search.Meter) error {
	var run [256]slot
	slots := t.slots.Items
	for before := 0; before < t.nodes.count; before += len(run) {
		if !meter.Running() { // a large table takes seconds to fill
			t.slots.Free()
			return meter.Err()
		}
		firstSlots := run[:min(len(run), t.nodes.count-before)]
		for i := range firstSlots {
			firstSlots[i] = t.firstSlot(t.nodes.at(nodeID(before + i + 1)).state())
			t.prefetch(firstSlots[i])
		}
		for i, s := range firstSlots {
			id := nodeID(before + i + 1)
			if t.nodes.at(id).is(isReplaced) {
				continue
			}
			for slots[s.index] != 0 {
				s.index = (s.index + 1) & uint32(len(slots)-1)
			}
			t.put(s, id)
		}
	}
	return nil
}
