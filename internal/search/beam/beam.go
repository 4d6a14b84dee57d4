// Package beam finds short solutions on boards of any size, with no proof.
//
// A beam search goes breadth first, but keeps only the best few nodes of each
// level. Here a node holds no board, only its last moves. The nodes of a level
// stay in the order of their moves, so one board can walk from each to the next
// in a few steps, and a node costs the same on 100x100 as on 5x5. Moves that all
// nodes share are settled, so memory does not grow with the depth either.
//
// Most of the time goes into the estimate; see package network.
package beam

import (
	"math/bits"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic/network"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// A thread takes at least this many nodes, about a third of a millisecond.
	smallestPart = 1024
	// The table of states seen has at least this many entries for each node of a level.
	seenPerNode = 8
	// Where slides count, a turn adds this to the network's score, which gives a quarter fewer
	// of them. Under costs by tile, the like toll on dear tiles gains nothing.
	turnToll = 2 * network.Unit
	// NodeBytes is at least the memory that each node of width takes.
	NodeBytes = 2*56 + 3*24 + 2*seenPerNode*4
)

// A Node is a board in the beam.
type Node struct {
	History  History
	score    int64
	hash     uint64
	Distance int32 // Manhattan
}

type child struct {
	score    int64
	hash     uint64
	parent   int32
	distance int8 // what the move adds
	move     puzzle.Move
}

// A part is one thread's share of a level.
type part struct {
	Walker
	children []child
	_        [64]byte // keeps the next part off its cache lines
}

// A beam is one level of a search, and the memory for the next.
type beam struct {
	meter *search.Meter
	cores *search.Cores

	rooms    [2]memory.Block[Node]
	children memory.Block[child]
	seen     memory.Block[uint32] // a part of the hash of recent states; the newer takes a slot
	parts    []part
	counts   [1 << 12]int32

	toll  int64 // on a turn
	nodes []Node
	best  *Node
	depth int
}

func newBeam(width int, meter *search.Meter, cores *search.Cores, budget *memory.Budget) (b *beam, err error) {
	b = &beam{meter: meter, cores: cores, parts: make([]part, max(1, min(width/smallestPart, 4*cores.Count())))}
	for i := 0; i < len(b.rooms) && err == nil; i++ {
		b.rooms[i], err = memory.Alloc[Node](budget, width)
	}
	if err == nil {
		b.children, err = memory.Alloc[child](budget, 3*width+1) // only the start has a fourth move
	}
	if err == nil {
		b.seen, err = memory.Alloc[uint32](budget, 1<<bits.Len(uint(max(seenPerNode*width, 2048))))
	}
	if err != nil {
		b.free()
	}
	return b, err
}

func (b *beam) free() {
	b.rooms[0].Free()
	b.rooms[1].Free()
	b.children.Free()
	b.seen.Free()
}

// begin makes the start of a problem the only node.
func (b *beam) begin(p canonical.Problem, n *network.Network, distance int) {
	if b.nodes != nil {
		clear(b.seen.Items)
	}
	b.parts[0].Walker = Walker{Board: *network.NewBoard(p, n)}
	b.nodes, b.depth = append(b.rooms[0].Items[:0], Node{hash: 1 << 63, Distance: int32(distance)}), 0
	if b.best, b.toll = &b.nodes[0], 0; p.Slides && n != network.Far {
		b.toll = turnToll
	}
}

// advance replaces the nodes with up to width of their best children. It reports
// false, and leaves them as they are, if they have none or the meter has stopped.
func (b *beam) advance(width int, tally *search.Tally) bool {
	parts := b.parts[:max(1, min(len(b.nodes)/smallestPart, len(b.parts)))]
	if len(parts) == 1 {
		b.expand(&parts[0], 0, len(b.nodes), tally)
	} else {
		for i := range parts[1:] {
			parts[i+1].Set(&parts[0].Board)
			parts[i+1].History = parts[0].History
		}
		b.cores.ForEach(b.meter, len(parts), func(i int) {
			tally := search.NewTally(b.meter, 1)
			defer tally.Settle()
			b.expand(&parts[i], i*len(b.nodes)/len(parts), (i+1)*len(b.nodes)/len(parts), &tally)
		})
	}
	if b.meter.Err() != nil || !b.keepBest(parts, width) {
		return false
	}
	// The walker has to be on the new level, and any move takes it there.
	w, m := &parts[0].Walker, puzzle.Up
	for !w.CanMove(m) {
		m++
	}
	w.Step(m)
	w.Visit(&b.best.History)
	w.Steer()
	b.depth++
	return true
}

// expand scores the children of a range of nodes.
func (b *beam) expand(p *part, from, to int, tally *search.Tally) {
	children, settled := b.children.Items[3*from:3*from], b.best.History.At(lag-1)
	for i := from; i < to && (tally.Left > 0 || tally.Draw()); i++ {
		n := &b.nodes[i]
		if n.History.At(lag-1) != settled {
			continue
		}
		tally.Left--
		p.Visit(&n.History)
		for m := range puzzle.Right + 1 {
			if p.CanMove(m) && (m != n.History.At(0).Opposite() || b.depth == 0) {
				score, distance, hash := p.Try(m)
				if b.toll != 0 && m != n.History.At(0) {
					score += b.toll
				}
				children = append(children, child{n.score + score, n.hash ^ hash, int32(i), int8(distance), m})
			}
		}
	}
	p.children = children
	tally.Generated += len(children)
}
