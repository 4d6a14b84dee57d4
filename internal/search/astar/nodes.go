package astar

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/puzzle"
)

// A nodeID counts nodes from 1, in the order in which they were opened.
type nodeID uint32

const none nodeID = 0

// A node is a run of 32-bit words:
//
//	| parent | next in its bucket | g:28 closed:1 replaced:1 move:2 | h | state ... |
//
// The state has a field for each cell, just wide enough for a tile; no field spans two words.
type node []uint32

const (
	parentWord = iota
	nextWord
	gWord
	hWord
	stateWord

	isReplaced = 1 << 2 // a cheaper path to its state was found
	isClosed   = 1 << 3
	gShift     = 4
)

// MaxCost is the greatest g that leaves room in a node for one more move.
const MaxCost = 1<<(32-gShift) - 1 - puzzle.MaxTileCost

// ErrTooCostly stops a search whose paths go beyond that. A long narrow board can, even if each move costs 1.
var ErrTooCostly = fmt.Errorf("a best-first search holds paths of up to %d in length or cost, "+
	"and this board needs more: use the algorithm auto", MaxCost)

func (n node) parent() nodeID      { return nodeID(n[parentWord]) }
func (n node) g() int              { return int(n[gWord] >> gShift) }
func (n node) move() puzzle.Move   { return puzzle.Move(n[gWord] & 3) }
func (n node) h() int              { return int(n[hWord]) }
func (n node) state() []uint32     { return n[stateWord:] }
func (n node) mark(flag uint32)    { n[gWord] |= flag }
func (n node) is(flag uint32) bool { return n[gWord]&flag != 0 }

// Chunks take up to this many bytes: enough for huge pages, little against a limit.
const chunkBytes = 16 << 20

// A nodeStore keeps nodes in chunks, so that growing never copies much.
type nodeStore struct {
	budget        *memory.Budget
	fields        []field // by cell
	fieldBits     uint8
	fieldsPerWord int
	nodeWords     int
	chunkShift    uint8 // a full chunk has 1<<chunkShift nodes
	chunks        []memory.Block[uint32]
	count         int
	capacity      int
}

// A field is the place of one cell in a packed state.
type field struct {
	word  uint16
	shift uint8
}

func newNodeStore(cells int, budget *memory.Budget) nodeStore {
	fieldBits := uint8(bits.Len(uint(cells-1) | 1))
	perWord := 32 / int(fieldBits)
	s := nodeStore{budget: budget, fields: make([]field, cells), fieldBits: fieldBits, fieldsPerWord: perWord}
	for cell := range s.fields {
		s.fields[cell] = field{word: uint16(cell / perWord), shift: uint8(cell%perWord) * fieldBits}
	}
	s.nodeWords = stateWord + (cells+perWord-1)/perWord
	nodes := min(chunkBytes, budget.Limit()/16) / memory.SizeOf[uint32](s.nodeWords)
	s.chunkShift = uint8(bits.Len64(uint64(nodes)|1) - 1)
	return s
}

func (s *nodeStore) at(id nodeID) node {
	i := int(id - 1)
	shift := s.chunkShift & 63 // the mask spares the compiler a check for long shifts
	first := (i & (1<<shift - 1)) * s.nodeWords
	return s.chunks[i>>shift].Items[first : first+s.nodeWords]
}

// add stores a node, for which there must be room.
func (s *nodeStore) add(state []uint32, parent nodeID, move puzzle.Move, g, h int) nodeID {
	s.count++
	n := s.at(nodeID(s.count))
	n[parentWord] = uint32(parent)
	n[gWord] = uint32(g)<<gShift | uint32(move)
	n[hWord] = uint32(h)
	copyState(n.state(), state)
	return nodeID(s.count)
}

// copyState copies word by word. The built-in copy reads several words at once, and the
// processor stalls on such a read if those words have just been written one by one.
func copyState(to, from []uint32) {
	for i := range to {
		to[i] = from[i]
	}
}

// reserve makes room for more nodes. The first chunk starts small and doubles,
// which moves it: a node must not be held across this call.
func (s *nodeStore) reserve(more int) error {
	for s.count+more > s.capacity {
		full := 1 << s.chunkShift
		if int64(s.capacity)+int64(full) > math.MaxUint32 {
			return memory.ErrLimit
		}
		size := min(full, max(2*s.capacity, 64))
		chunk, err := memory.Alloc[uint32](s.budget, size*s.nodeWords)
		if err != nil {
			return err
		}
		if 0 < s.capacity && s.capacity < full {
			copy(chunk.Items, s.chunks[0].Items)
			s.free()
		}
		s.chunks = append(s.chunks, chunk)
		s.capacity += size
	}
	return nil
}

func (s *nodeStore) free() {
	for i := range s.chunks {
		s.chunks[i].Free()
	}
	s.chunks = nil
	s.capacity = 0
}

func (s *nodeStore) pack(tiles []uint16) []uint32 {
	state := make([]uint32, s.nodeWords-stateWord)
	for cell, f := range s.fields {
		state[f.word] |= uint32(tiles[cell]) << f.shift
	}
	return state
}

// unpack fills tiles from a state, and returns the cell of the tile named blank.
func (s *nodeStore) unpack(state []uint32, tiles []uint16, blank int) (blankCell int) {
	width := s.fieldBits & 31
	mask := uint32(1)<<s.fieldBits - 1
	rest := tiles
	for _, word := range state {
		some := rest[:min(len(rest), s.fieldsPerWord)]
		for i := range some {
			some[i] = uint16(word & mask)
			word >>= width
		}
		rest = rest[len(some):]
	}
	return slices.Index(tiles, uint16(blank))
}

// swap exchanges the cells a and b of a state. They must hold tiles[a] and tiles[b], in either order.
func (s *nodeStore) swap(state []uint32, tiles []uint16, a, b int) {
	difference := uint32(tiles[a] ^ tiles[b])
	state[s.fields[a].word] ^= difference << (s.fields[a].shift & 31)
	state[s.fields[b].word] ^= difference << (s.fields[b].shift & 31)
}
