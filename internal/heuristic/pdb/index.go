package pdb

// This file numbers the entries of a table. An entry is named by a block and a rank.
//
// The block says which cells the group's tiles occupy, and in which region the blank is. The blocks
// are numbered by their occupied cells, read as a number, and then by the first cell of their region.
// For two tiles (#) on a 2x2 board, with the blank's region drawn as b, they begin:
//
//	block 0   block 1   block 2   block 3   block 4
//	  # #       # b       b #       . #       # b
//	  b b       # b       # .       # b       . #
//
// The rank says in which order the tiles stand on the occupied cells; see order.go.
//
// A table has a row for each rank, and at least 24 rows. A row has a bit for each block, the lowest
// bit first, and is padded to a multiple of 8 bytes. Most moves keep the rank, so the entries before
// and after them share a page of memory, and often a cache line. After the rows come the full
// distances of block 0, little-endian.
//
//	| rank 0: block 0, 1, ... | rank 1: block 0, 1, ... | ... | block 0's distances: 2 bytes a rank |

import "github.com/tilestar/tilestar/internal/platform/memory"

const fullDistanceBytes = 2

// An Index finds entries in all the tables of one layout.
type Index struct {
	Layout
	geometry      geometry
	wordsPerBlock int // a word is 24 ranks; see reorder.go
	blocks        int

	// The sets of occupied cells are numbered in rising order. A table with a number for each
	// CellSet would have 2^25 entries, so a set is split into its low and its high cells,
	// and its number is the sum of two lookups.
	numberByHigh []uint32 // the number of the first set that has those high cells
	numberByLow  []uint16 // how many sets with the same high cells come before this one
	sets         memory.Block[setRecord]
}

// The low cells of a set are those below this.
const lowCells = 12

// A setRecord holds the blocks of one set of occupied cells. It fills half a cache line.
type setRecord struct {
	firstBlock uint32
	regionOf   [28]uint8 // by free cell: the number of its region, from 0
}

// NewIndex returns a layout's index. Its memory counts against the budget until [Index.Free].
func NewIndex(layout Layout, budget *memory.Budget) (*Index, error) {
	sets, err := memory.Alloc[setRecord](budget, binomial(layout.Shape.Cells(), layout.Tiles))
	if err != nil {
		return nil, err
	}
	geometry := newGeometry(layout.Shape)
	x := &Index{
		Layout:        layout,
		geometry:      geometry,
		wordsPerBlock: wordsPerBlock(layout.Tiles),
		numberByHigh:  make([]uint32, geometry.all>>lowCells+1),
		numberByLow:   make([]uint16, min(geometry.all+1, 1<<lowCells)),
		sets:          sets,
	}

	occupied := firstCells(x.Tiles)
	var previousHigh CellSet
	for number := range sets.Items {
		high, low := occupied>>lowCells, occupied%(1<<lowCells)
		if high != previousHigh {
			x.numberByHigh[high] = uint32(number)
			previousHigh = high
		}
		x.numberByLow[low] = uint16(uint32(number) - x.numberByHigh[high])
		x.addBlocks(occupied, &sets.Items[number])
		occupied = nextSet(occupied)
	}
	return x, nil
}

// addBlocks gives the next numbers to the blocks of one set, and fills its record.
func (x *Index) addBlocks(occupied CellSet, record *setRecord) {
	record.firstBlock = uint32(x.blocks)
	free := x.geometry.all &^ occupied
	for number := uint8(0); free != 0; number++ {
		region := x.region(x.geometry, occupied, free.first())
		for rest := region; rest != 0; rest = rest.withoutFirst() {
			record.regionOf[rest.first()] = number
		}
		free &^= region
		x.blocks++
	}
}

// Free releases the index's memory.
func (x *Index) Free() { x.sets.Free() }

// TableBytes returns the size of a table.
func (x *Index) TableBytes() int64 { return int64(x.rows()) * int64(x.rowBytes()+fullDistanceBytes) }

func (x *Index) rows() int     { return x.wordsPerBlock * wordBits }
func (x *Index) rowBytes() int { return (x.blocks + 63) / 64 * 8 }

// fullDistanceAt returns the table from where it holds the full distance of a rank in block 0.
func (x *Index) fullDistanceAt(table []byte, rank int) []byte {
	return table[x.rows()*x.rowBytes()+rank*fullDistanceBytes:]
}

// block returns the block in which the given cells are occupied, and whose region has the blank's cell.
func (x *Index) block(occupied CellSet, blank int) uint32 {
	number := x.numberByHigh[occupied>>lowCells] + uint32(x.numberByLow[occupied%(1<<lowCells)])
	record := &x.sets.Items[number]
	return record.firstBlock + uint32(record.regionOf[blank])
}

// eachBlock yields the occupied cells and the region of each block, in order.
func (x *Index) eachBlock(yield func(occupied, region CellSet) bool) {
	for occupied := firstCells(x.Tiles); occupied <= x.geometry.all; occupied = nextSet(occupied) {
		free := x.geometry.all &^ occupied
		for free != 0 {
			region := x.region(x.geometry, occupied, free.first())
			if !yield(occupied, region) {
				return
			}
			free &^= region
		}
	}
}

// An exit is a move that takes the blank out of its region, and so leads to another block.
// These are the moves that a table counts.
type exit struct {
	blankFrom, blankTo uint8
	occupied           CellSet // after the move
}

// No block has more exits than this.
const maxExits = 4 * MaxTiles

// appendExits appends the exits of a block to a list.
func (x *Index) appendExits(exits []exit, occupied, region CellSet) []exit {
	for outside := x.geometry.neighbours(region) &^ region; outside != 0; outside = outside.withoutFirst() {
		to := outside.first()
		for inside := x.geometry.neighbours(1<<to) & region; inside != 0; inside = inside.withoutFirst() {
			e := exit{blankFrom: uint8(inside.first()), blankTo: uint8(to), occupied: occupied}
			if occupied.Has(to) { // where all moves count, the tile may be of another group
				e.occupied ^= 1<<e.blankFrom | 1<<e.blankTo
			}
			exits = append(exits, e)
		}
	}
	return exits
}
