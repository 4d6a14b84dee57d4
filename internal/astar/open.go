package astar

import (
	"container/heap"

	"github.com/tilestar/tilestar/internal/memory"
)

// An openList is a priority queue. Millions of nodes share a few hundred ranks,
// so it is a heap of buckets, each a first-in, first-out list of equal nodes.
type openList struct {
	nodes   *nodeStore
	buckets map[rank]*bucket
	heap    bucketHeap

	budget   *memory.Budget
	reserved int // buckets that the budget has been charged for
}

type rank struct{ priority, g int }

func (a rank) compare(b rank) int {
	if a.priority != b.priority {
		return a.priority - b.priority
	}
	return b.g - a.g
}

type bucket struct {
	rank
	head, tail nodeID
}

// What a bucket costs on the Go heap with its map entry, doubled for the garbage collector.
const bucketBytes = 192

func (o *openList) push(id nodeID, r rank) {
	if b := o.buckets[r]; b != nil {
		o.nodes.at(b.tail)[nextWord], b.tail = uint32(id), id
		return
	}
	b := &bucket{r, id, id}
	o.buckets[r] = b
	heap.Push(&o.heap, b)
}

// first returns the node of least rank, and drops any replaced nodes before it.
// The list of a solvable problem is never empty.
func (o *openList) first() nodeID {
	for o.nodes.at(o.heap[0].head).is(isReplaced) {
		o.removeFirst()
	}
	return o.heap[0].head
}

func (o *openList) removeFirst() {
	b := o.heap[0]
	if b.head != b.tail {
		b.head = nodeID(o.nodes.at(b.head)[nextWord])
		return
	}
	delete(o.buckets, b.rank)
	heap.Pop(&o.heap)
}

// reserve charges the budget for more buckets. Depth-first search has one for each level.
func (o *openList) reserve(more int) error {
	if len(o.heap)+more <= o.reserved {
		return nil
	}
	if err := o.budget.Reserve(int64(more) * bucketBytes); err != nil {
		return err
	}
	o.reserved += more
	return nil
}

func (o *openList) free() {
	o.budget.Release(int64(o.reserved) * bucketBytes)
	*o = openList{budget: o.budget}
}

type bucketHeap []*bucket

func (h bucketHeap) Len() int      { return len(h) }
func (h bucketHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *bucketHeap) Push(b any)   { *h = append(*h, b.(*bucket)) }

func (h bucketHeap) Less(i, j int) bool {
	return h[i].compare(h[j].rank) < 0
}

func (h *bucketHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
