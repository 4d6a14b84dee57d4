package pdb

// A table is a sequence of blocks: one for each set of occupied cells, in
// numeric order, and within a set one for each region of free cells, in the
// order of their first cells. A block has one bit for each order of the tiles,
// by rank, lowest bit first, and takes at least 3 bytes.
//
//	| set 0    | set 1    | set 1    | set 2    | ...
//	| region 0 | region 0 | region 1 | region 0 |
//	           /           \
//	          | outer 0: 24 bits | outer 1: 24 bits | ...

import (
	"github.com/tilestar/tilestar/internal/memory"
	"github.com/tilestar/tilestar/puzzle"
)

// A set's rank is looked up in two halves, split at this bit.
const lowCells = 12

// An Index finds entries in all the tables of one shape and one group size.
type Index struct {
	shape  puzzle.Shape
	tiles  int
	words  int // in a block
	blocks int

	rankHigh []uint32 // by a set's high cells: the rank of the first set that has them
	rankLow  []uint16 // by its low cells: its rank among the sets with the same high cells
	sets     []setRecord
	hops     []hop

	setMemory memory.Block[setRecord]
	hopMemory memory.Block[hop]
}

// A setRecord fills half a cache line.
type setRecord struct {
	firstBlock uint32
	region     [28]uint8 // by free cell
}

// NewIndex returns the index for groups of the given size. Its memory counts
// against the budget until [Index.Free].
func NewIndex(shape puzzle.Shape, tiles int, budget *memory.Budget) (*Index, error) {
	x := &Index{shape: shape, tiles: tiles, words: wordsFor(tiles)}
	sets := 1
	for i := range tiles {
		sets = sets * (shape.Cells() - i) / (i + 1)
	}
	var err error
	if x.setMemory, err = memory.Alloc[setRecord](budget, sets); err != nil {
		return nil, err
	}
	if x.hopMemory, err = memory.Alloc[hop](budget, x.words*tiles*tiles); err != nil {
		x.Free()
		return nil, err
	}
	x.sets, x.hops = x.setMemory.Items, x.hopMemory.Items
	fillHops(x.hops, tiles, shape.Cols-1)
	x.fillSets()
	return x, nil
}

// Free releases the index's memory.
func (x *Index) Free() {
	x.setMemory.Free()
	x.hopMemory.Free()
}

// TableBytes returns the size of a table.
func (x *Index) TableBytes() int64 { return int64(x.blocks) * int64(x.words) * wordBytes }

func (x *Index) fillSets() {
	floor := newFloor(x.shape)
	x.rankHigh = make([]uint32, floor.all>>lowCells+1)
	x.rankLow = make([]uint16, min(floor.all+1, 1<<lowCells))
	set, previous := CellSet(1)<<x.tiles-1, CellSet(0)
	for rank := range x.sets {
		if set>>lowCells != previous>>lowCells {
			x.rankHigh[set>>lowCells] = uint32(rank)
		}
		x.rankLow[set%(1<<lowCells)] = uint16(uint32(rank) - x.rankHigh[set>>lowCells])

		record := &x.sets[rank]
		record.firstBlock = uint32(x.blocks)
		for free := floor.all &^ set; free != 0; x.blocks++ {
			region := floor.region(set, free.lowest())
			free &^= region
			for ; region != 0; region &= region - 1 {
				record.region[region.lowest()] = uint8(uint32(x.blocks) - record.firstBlock)
			}
		}
		set, previous = nextSet(set), set
	}
}

// nextSet returns the next larger set with as many cells (Gosper's hack).
func nextSet(s CellSet) CellSet {
	carried := s + s&-s
	return carried | (s^carried)>>2>>s.lowest()
}

func (x *Index) rank(set CellSet) uint32 {
	return x.rankHigh[set>>lowCells] + uint32(x.rankLow[set%(1<<lowCells)])
}

// block returns the block for the set of the given rank, with the blank in the given cell.
func (x *Index) block(rank uint32, blank uint8) uint32 {
	record := &x.sets[rank]
	return record.firstBlock + uint32(record.region[blank])
}
