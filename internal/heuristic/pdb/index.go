package pdb

// An entry is named by a block and a rank. The block says where the tiles are:
// there is one for each set of occupied cells, in numeric order, and within a set
// one for each region of free cells, in the order of their first cells. The rank
// says in which order the tiles stand there.
//
// A table has a row for each rank, and at least 24. A row has a bit for each
// block, lowest bit first, and is filled up to a multiple of 8 bytes. Most moves
// keep the rank, so their entries share a page and often a cache line. After the
// rows come the landmarks: the whole distances of block 0, little-endian.
//
//	| rank 0: block 0, 1, ... | rank 1: block 0, 1, ... | ... | landmarks: 2 bytes a rank |

import "github.com/tilestar/tilestar/internal/platform/memory"

// A set's rank is looked up in two halves, split at this bit.
const lowCells = 12

// An Index finds entries in all the tables of one layout.
type Index struct {
	Layout
	floor  floor
	words  int // of ranks
	blocks int

	rankHigh []uint32 // by a set's high cells: the rank of the first set that has them
	rankLow  []uint16 // by its low cells: its rank among the sets with the same high cells
	sets     memory.Block[setRecord]
}

// A setRecord fills half a cache line.
type setRecord struct {
	firstBlock uint32
	region     [28]uint8 // by free cell
}

// NewIndex returns a layout's index. Its memory counts against the budget until [Index.Free].
func NewIndex(layout Layout, budget *memory.Budget) (*Index, error) {
	sets, err := memory.Alloc[setRecord](budget, choose(layout.Shape.Cells(), layout.Tiles))
	if err != nil {
		return nil, err
	}
	x := &Index{Layout: layout, floor: newFloor(layout.Shape), words: wordsFor(layout.Tiles), sets: sets}
	x.rankHigh = make([]uint32, x.floor.all>>lowCells+1)
	x.rankLow = make([]uint16, min(x.floor.all+1, 1<<lowCells))
	set, previous := CellSet(1)<<x.Tiles-1, CellSet(0)
	for rank := range sets.Items {
		if set>>lowCells != previous>>lowCells {
			x.rankHigh[set>>lowCells] = uint32(rank)
		}
		x.rankLow[set%(1<<lowCells)] = uint16(uint32(rank) - x.rankHigh[set>>lowCells])

		record := &sets.Items[rank]
		record.firstBlock = uint32(x.blocks)
		for free := x.floor.all &^ set; free != 0; x.blocks++ {
			region := x.region(x.floor, set, free.lowest())
			free &^= region
			for ; region != 0; region &= region - 1 {
				record.region[region.lowest()] = uint8(uint32(x.blocks) - record.firstBlock)
			}
		}
		set, previous = nextSet(set), set
	}
	return x, nil
}

// Free releases the index's memory.
func (x *Index) Free() { x.sets.Free() }

// TableBytes returns the size of a table.
func (x *Index) TableBytes() int64 { return int64(x.ranks()) * int64(x.rowBytes()+landmarkBytes) }

const landmarkBytes = 2

func (x *Index) ranks() int    { return x.words * wordBits }
func (x *Index) rowBytes() int { return (x.blocks + 63) / 64 * 8 }

// landmark returns the bytes of a table that hold the distance of a rank in block 0.
func (x *Index) landmark(table []byte, rank int) []byte {
	return table[x.ranks()*x.rowBytes()+rank*landmarkBytes:]
}

// eachBlock yields the set and the region of each block, in order.
func (x *Index) eachBlock(yield func(set, region CellSet) bool) {
	for set := CellSet(1)<<x.Tiles - 1; set <= x.floor.all; set = nextSet(set) {
		for free := x.floor.all &^ set; free != 0; {
			region := x.region(x.floor, set, free.lowest())
			if free &^= region; !yield(set, region) {
				return
			}
		}
	}
}

// block returns the block for a set, with the blank in the given cell.
func (x *Index) block(set CellSet, blank int) uint32 {
	record := &x.sets.Items[x.rankHigh[set>>lowCells]+uint32(x.rankLow[set%(1<<lowCells)])]
	return record.firstBlock + uint32(record.region[blank])
}

// An exit is a move that costs 1: the blank steps out of its region, from one cell to another.
type exit struct {
	from, to uint8
	set      CellSet // after the move
}

// exits appends the moves out of a block.
func (x *Index) exits(set, region CellSet, exits []exit) []exit {
	for targets := x.floor.neighbours(region) &^ region; targets != 0; targets &= targets - 1 {
		to := targets.lowest()
		for origins := x.floor.neighbours(1<<to) & region; origins != 0; origins &= origins - 1 {
			e := exit{uint8(origins.lowest()), uint8(to), set}
			if set.Has(to) {
				e.set ^= 1<<e.from | 1<<e.to
			}
			exits = append(exits, e)
		}
	}
	return exits
}

// nextSet returns the next larger set with as many cells (Gosper's hack).
func nextSet(s CellSet) CellSet {
	carried := s + s&-s
	return carried | (s^carried)>>2>>s.lowest()
}

func choose(n, k int) int {
	ways := 1
	for i := range k {
		ways = ways * (n - i) / (i + 1)
	}
	return ways
}
