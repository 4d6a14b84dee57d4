package astar

import (
	"container/heap"
	"slices"

	"github.com/tilestar/tilestar/internal/platform/memory"
)

// An openList is a priority queue. Millions of nodes share a few hundred ranks,
// so it is a heap of buckets, each a first-in, first-out list of equal nodes.
//
// A search dives: most nodes are taken right after they are opened. The buckets that
// come before all of the heap's stay on a stack, which saves a fifth of the time.
type openList struct {
	nodes   *nodeStore
	buckets map[rank]*bucket
	heap    bucketHeap
	front   []bucket     // the first is last
	recent  [128]*bucket // of the heap, by g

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
	if b := o.bucketFor(r); b.head == none {
		b.head, b.tail = id, id
	} else {
		o.nodes.at(b.tail)[nextWord], b.tail = uint32(id), id
	}
}

func (o *openList) bucketFor(r rank) *bucket {
	at := len(o.front)
	if at > deepestInsert && r.compare(o.front[at-deepestInsert].rank) > 0 && r.compare(o.front[0].rank) <= 0 {
		o.spill()
		at = 0
	}
	if at > 0 && r.compare(o.front[0].rank) <= 0 || at == 0 && (len(o.heap) == 0 || r.compare(o.heap[0].rank) < 0) {
		for at > 0 && r.compare(o.front[at-1].rank) > 0 {
			at--
		}
		if at > 0 && r == o.front[at-1].rank {
			return &o.front[at-1]
		}
		o.front = slices.Insert(o.front, at, bucket{rank: r})
		return &o.front[at]
	}
	b := &o.recent[r.g%len(o.recent)]
	if *b == nil || (*b).rank != r || (*b).head == none {
		if *b = o.buckets[r]; *b == nil {
			*b = &bucket{rank: r}
			o.buckets[r] = *b
			heap.Push(&o.heap, *b)
		}
	}
	return *b
}

// A bucket goes no deeper into the stack than this. The stack goes into the heap instead.
const deepestInsert = 16

func (o *openList) spill() {
	for _, b := range o.front {
		o.buckets[b.rank] = &b
		heap.Push(&o.heap, &b)
	}
	o.front = o.front[:0]
}

func (o *openList) firstBucket() *bucket {
	if len(o.front) > 0 {
		return &o.front[len(o.front)-1]
	}
	return o.heap[0]
}

// first returns the node of least rank, and drops any replaced nodes before it.
// The list of a solvable problem is never empty.
func (o *openList) first() nodeID {
	for o.nodes.at(o.firstBucket().head).is(isReplaced) {
		o.removeFirst()
	}
	return o.firstBucket().head
}

func (o *openList) removeFirst() {
	switch b := o.firstBucket(); {
	case b.head != b.tail:
		b.head = nodeID(o.nodes.at(b.head)[nextWord])
		memory.Prefetch(&o.nodes.at(b.head)[gWord])
	case len(o.front) > 0:
		o.front = o.front[:len(o.front)-1]
	default:
		b.head = none
		delete(o.buckets, b.rank)
		heap.Pop(&o.heap)
	}
}

// inOrder returns all the buckets, the first first.
func (o *openList) inOrder() []bucket {
	all := slices.Clone(o.front)
	for _, b := range o.heap {
		all = append(all, *b)
	}
	slices.SortFunc(all, func(a, b bucket) int { return a.compare(b.rank) })
	return all
}

// reserve charges the budget for more buckets. Depth-first search has one for each level.
func (o *openList) reserve(more int) error {
	if len(o.heap)+len(o.front)+more <= o.reserved {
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
