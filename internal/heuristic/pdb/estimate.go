package pdb

import (
	"math/rand/v2"
	"time"

	"github.com/tilestar/tilestar/internal/platform/memory"
)

// An Estimate says what a layout's tables take, to within a few percent in size.
type Estimate struct {
	TableBytes int64
	WorkBytes  int64         // beside the table, while it is built
	IndexBytes int64         // once in each catalog that has the layout
	BuildTime  time.Duration // on one core
}

// Estimate sizes a layout's tables without making their index, which can take longer than a search.
func (l Layout) Estimate() Estimate {
	const samples = 256
	cells, f := l.Shape.Cells(), newFloor(l.Shape)
	source, x := rand.New(rand.NewPCG(0, 0)), Index{Layout: l, floor: f}
	regions, exits := 0, 0
	for range samples {
		var set CellSet
		for set.Len() < l.Tiles {
			set |= 1 << source.IntN(cells)
		}
		for free := f.all &^ set; free != 0; regions++ {
			region := l.region(f, set, free.lowest())
			free, exits = free&^region, exits+len(x.exits(set, region, make([]exit, 0, 4*MaxTiles)))
		}
	}
	sets := choose(cells, l.Tiles)
	blocks := sets * regions / samples
	words := int64(blocks) * int64(wordsFor(l.Tiles))
	index := memory.SizeOf[setRecord](sets)

	// A build visits each block at about as many levels as the board is long.
	const perWord, perBlock = 14 * time.Nanosecond, 450 * time.Nanosecond
	return Estimate{
		TableBytes: int64(wordsFor(l.Tiles)*wordBits) * int64(blocks/8+8+landmarkBytes),
		WorkBytes:  index + 4*words + memory.SizeOf[blockState](blocks) + memory.SizeOf[edge](sets*exits/samples),
		IndexBytes: index + memory.SizeOf[uint32](blocks*l.rowLinks()) + 2*memory.SizeOf[way](blocks),
		BuildTime:  time.Duration(l.Shape.Rows+l.Shape.Cols) * (time.Duration(words)*perWord + time.Duration(blocks)*perBlock),
	}
}
