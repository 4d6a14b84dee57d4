// Package beam finds short solutions on boards of any size, with no proof that they are shortest.
//
// # The idea
//
// A beam search goes breadth first, but keeps only the best few nodes of each level, and drops
// the others for good (Lowerre, 1976). The number that it keeps is its width. Here the best
// nodes are those to which package network gives the lowest scores.
//
// A node holds no tiles, only its last moves. One [Cursor] holds the tiles, and goes from node
// to node by undoing and making moves. The nodes of a level stay in the order of their moves, as
// words do in a dictionary, so neighbours have a recent ancestor in common and each trip is short.
// A node therefore takes the same time and memory on 100x100 as on 5x5.
//
// Moves that are old enough are committed: they become part of the solution, and nodes that
// disagree with them are dropped. So the beam's memory does not grow with its depth either.
//
// # Outline
//
//   - pass.go makes a whole solution from several beam searches, and packages haul and reduce.
//   - search.go is one beam search. islands.go and cycles.go mend what it leaves, in a solution with a gap (draft.go).
//   - width.go narrows the beam so that a pass ends on time.
//   - This file goes from one level to the next, and scores the children of its nodes.
//   - keep.go drops the children that are duplicates, and keeps the best of the others.
//   - history.go holds the moves of a node, and the cursor.
//   - record.go is a search that keeps all its levels, for the trainer.
//   - gather.go is another beam search, for a partial goal.
//
// # Where the time goes
//
// Most of it goes into scoring children; see package network. Threads share that step for a wide
// level. The children keep their order, so the solution does not depend on the number of threads.
package beam

import (
	"math/bits"
	"runtime"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic/network"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// A thread takes at least this many nodes at once, which is about a third of a millisecond.
	minChunkNodes = 1024
	// A level is cut into at most this many chunks for each core.
	chunksPerCore = 4

	// A node has at most this many children, since no move undoes the last. Only the start can have four.
	maxChildren = 3

	// The table of states seen has more than seenPerNode entries for each node of a level,
	// and more than minSeen in all.
	seenPerNode = 8
	minSeen     = 2048

	// Where slides are counted, a move that changes direction begins a new one. This is added to its
	// score, which gives a quarter fewer slides. Under costs by tile, a like penalty for moving
	// costly tiles gains nothing.
	turnPenalty = 2 * network.Unit

	// The sizes of a Node, a child and an entry of the table of states seen.
	nodeSize, childSize, seenSize = 88, 24, 4
	// NodeBytes is the most memory that a wide beam takes for each node of its width. It holds two
	// levels, the children of one, and a table whose size may be doubled to make it a power of two.
	NodeBytes = 2*nodeSize + maxChildren*childSize + 2*seenPerNode*seenSize
)

// A Node is a state in the beam.
type Node struct {
	History  History
	Score    int64 // less the score of the start
	hash     uint64
	Distance int32 // the Manhattan distance to the goal
	Parent   int32 // an index into the level before
}

// A child is a candidate for the next level. It becomes a Node only if it is kept.
type child struct {
	score          int64
	hash           uint64
	parent         int32 // an index into the current level
	distanceChange int8
	move           puzzle.Move
}

// A chunk is the part of a level that one thread expands at once.
type chunk struct {
	cursor   Cursor
	children []child  // a part of beam.children
	_        [64]byte // keeps the next chunk, which another thread writes, off this one's cache lines
}

// A beam is the current level of a search, and the memory for making the next.
type beam struct {
	meter *search.Meter
	cores *search.Cores

	levels   [2]memory.Block[Node] // a level is in levels[depth%2]
	children memory.Block[child]
	seen     memory.Block[uint32] // see dropDuplicates
	// Between levels, the cursor of the first chunk is at the best node.
	chunks    []chunk
	histogram [maxBins]int32 // see findCutoff

	commitAge   int    // see history.go
	turnPenalty int64  // the constant, or 0
	nodes       []Node // the current level
	best        *Node  // the one of them with the lowest score
	depth       int
}

// newBeam returns a beam with memory for levels of up to width nodes.
func newBeam(width int, meter *search.Meter, cores *search.Cores, budget *memory.Budget) (*beam, error) {
	b := &beam{
		meter:     meter,
		cores:     cores,
		commitAge: commitAgeFor(width),
		chunks:    make([]chunk, chunkCount(width, chunksPerCore*cores.Count())),
	}
	if err := b.allocate(width, budget); err != nil {
		b.free()
		return nil, err
	}
	return b, nil
}

// chunkCount returns the number of chunks, from 1 to limit, into which a level is cut.
func chunkCount(nodes, limit int) int { return max(1, min(nodes/minChunkNodes, limit)) }

func (b *beam) allocate(width int, budget *memory.Budget) (err error) {
	for i := range b.levels {
		b.levels[i], err = memory.Alloc[Node](budget, width)
		if err != nil {
			return err
		}
	}
	b.children, err = memory.Alloc[child](budget, maxChildren*width+1) // 1 for the start's fourth child
	if err != nil {
		return err
	}
	seenBits := bits.Len(uint(max(seenPerNode*width, minSeen)))
	b.seen, err = memory.Alloc[uint32](budget, 1<<seenBits)
	return err
}

func (b *beam) free() {
	b.levels[0].Free()
	b.levels[1].Free()
	b.children.Free()
	b.seen.Free()
}

// begin makes the start of a problem, which has the given Manhattan distance, the only node.
func (b *beam) begin(p canonical.Problem, n *network.Network, distance int) {
	usedBefore := b.nodes != nil
	if usedBefore {
		clear(b.seen.Items)
	}
	b.chunks[0].cursor = Cursor{Position: *network.NewPosition(p, n)}

	// The other hashes follow from this one. Its upper half is not 0, which marks an empty entry of seen.
	const startHash = 1 << 63
	b.nodes = append(b.levels[0].Items[:0], Node{hash: startHash, Distance: int32(distance)})
	b.best = &b.nodes[0]
	b.depth = 0

	b.turnPenalty = 0
	if p.Slides {
		b.turnPenalty = turnPenalty
	}
}

// advance replaces the nodes with up to width of their best children. If they have no new
// children, or the meter has stopped, it reports false and leaves the nodes as they are.
func (b *beam) advance(width int, quota *search.Quota) bool {
	chunks := b.chunks[:chunkCount(len(b.nodes), len(b.chunks))]
	if len(chunks) == 1 {
		b.expand(&chunks[0], 0, len(b.nodes), quota)
	} else {
		b.expandInParallel(chunks)
	}
	if b.meter.Err() != nil {
		return false
	}
	if !b.keepBest(chunks, width) {
		return false
	}
	b.depth++

	cursor := &chunks[0].cursor
	cursor.Descend()
	cursor.GoTo(&b.best.History)
	return true
}

// expandInParallel gives each chunk an equal share of the nodes to expand.
func (b *beam) expandInParallel(chunks []chunk) {
	for i := 1; i < len(chunks); i++ {
		chunks[i].cursor.Set(&chunks[0].cursor)
	}
	b.cores.ForEach(b.meter, len(chunks), func(i int) {
		quota := newQuota(b.meter)
		defer quota.Flush()
		from := i * len(b.nodes) / len(chunks)
		to := (i + 1) * len(b.nodes) / len(chunks)
		b.expand(&chunks[i], from, to, &quota)
	})
}

// newQuota returns a quota for the smallest board, since the time that a node takes does not grow with the cells.
func newQuota(meter *search.Meter) search.Quota {
	if runtime.GOARCH == "wasm" {
		// The network has no vector instructions there, so a node takes as long as one of a very large board.
		const equivalentCells = 1024
		return search.NewQuota(meter, equivalentCells)
	}
	return search.NewQuota(meter, 1)
}

// expand scores the children of b.nodes[from:to], and leaves them in c.children.
func (b *beam) expand(c *chunk, from, to int, quota *search.Quota) {
	// Each node has its own space in b.children, so no two chunks write to the same part of it.
	children := b.children.Items[maxChildren*from : maxChildren*from]
	committed := b.nextToCommit(b.best)
	for i := from; i < to; i++ {
		if quota.Left <= 0 && !quota.Renew() {
			break // the meter has stopped
		}
		n := &b.nodes[i]
		if b.nextToCommit(n) != committed {
			continue
		}
		quota.Left--
		c.cursor.GoTo(&n.History)
		for m := range puzzle.Right + 1 {
			if !c.cursor.CanMove(m) {
				continue
			}
			if m == n.History.Last().Opposite() && b.depth > 0 { // the start has no last move to undo
				continue
			}
			scoreChange, distanceChange, hashChange := c.cursor.Evaluate(m)
			if b.turnPenalty != 0 && m != n.History.Last() {
				scoreChange += b.turnPenalty
			}
			children = append(children, child{
				score:          n.Score + scoreChange,
				hash:           n.hash ^ hashChange,
				parent:         int32(i),
				distanceChange: int8(distanceChange),
				move:           m,
			})
		}
	}
	c.children = children
	quota.Generated += len(children)
}

// nextToCommit returns the move of a node that will reach the age for that in the next level.
func (b *beam) nextToCommit(n *Node) puzzle.Move { return n.History.At(b.commitAge - 1) }

// goalOrBest returns the goal if the level holds it, and otherwise the best node.
func (b *beam) goalOrBest() *Node {
	// While the best node is this far from the goal, no other node is taken to have reached it.
	const tooFar = 32
	if b.best.Distance < tooFar {
		for i := range b.nodes {
			if b.nodes[i].Distance == 0 {
				return &b.nodes[i]
			}
		}
	}
	return b.best
}
