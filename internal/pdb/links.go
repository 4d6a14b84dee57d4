package pdb

// Finding a block from its set and the blank's cell takes a chain of three
// reads. A search always comes from a neighbouring block, so links make it one:
// each block has a row that gives, for each pair of neighbouring cells, the block
// after a move between them.

import (
	"math/bits"

	"github.com/tilestar/tilestar/internal/memory"
	"github.com/tilestar/tilestar/puzzle"
)

// A Slide is one move of the blank from one cell.
type Slide struct {
	from, to uint8 // the tile's cells
	move     puzzle.Move
	pair     uint8 // its column in the links
	// The cells between from and to when the board is read across the move, row
	// by row or column by column. The list is filled up with from.
	passed [4]uint8
}

// Target returns the blank's cell after the move.
func (s *Slide) Target() uint8 { return s.from }

// newSlides returns the slides by the blank's cell and its move, and the number
// of pairs. On a square board, pairs 2i and 2i+1 are mirror images in the diagonal.
func newSlides(shape puzzle.Shape) (slides [32][4]Slide, pairs int) {
	add := func(first int, m puzzle.Move) {
		second, _ := shape.Step(first, m)
		for _, s := range []Slide{{from: uint8(second), to: uint8(first), move: m}, {from: uint8(first), to: uint8(second), move: m.Opposite()}} {
			s.pair, s.passed = uint8(pairs), [4]uint8{s.from, s.from, s.from, s.from}
			for i := range shape.Cols - 1 {
				if m == puzzle.Down {
					s.passed[i] = uint8(first + i + 1)
				} else if cell := first + (i+1)*shape.Cols; shape.Rows == shape.Cols {
					s.passed[i] = uint8(cell%shape.Cells() + cell/shape.Cells())
				}
			}
			slides[s.to][s.move] = s
		}
		pairs++
	}
	for cell := range shape.Cells() {
		row, col := cell/shape.Cols, cell%shape.Cols
		if row < shape.Rows-1 {
			add(cell, puzzle.Down)
		}
		switch {
		case shape.Rows == shape.Cols && row < shape.Rows-1:
			add(col*shape.Cols+row, puzzle.Right)
		case shape.Rows != shape.Cols && col < shape.Cols-1:
			add(cell, puzzle.Right)
		}
	}
	return slides, pairs
}

// A pairSet has a bit for each of its pairs of cells.
type pairSet uint64

func (s pairSet) lowest() int { return bits.TrailingZeros64(uint64(s)) }

// links joins the blocks of several layouts, which are numbered on from one
// layout to the next. Block 0 belongs to none and leads only to itself.
type links struct {
	slides [32][4]Slide
	pairOf [MaxCells][MaxCells]uint8
	ends   [64]struct{ first, second uint8 } // by pair
	pairs  uint32
	first  map[Layout]uint32
	rows   memory.Block[uint32]
	exits  memory.Block[pairSet] // by block: the pairs that have a link
}

func newLinks(groups []Group, budget *memory.Budget) (*links, error) {
	shape := groups[0].Shape
	l := &links{first: map[Layout]uint32{}}
	var pairs int
	l.slides, pairs = newSlides(shape)
	l.pairs = uint32(pairs)
	for _, byMove := range l.slides[:shape.Cells()] {
		for _, s := range byMove {
			if s.from != s.to {
				l.pairOf[s.from][s.to] = s.pair
				l.ends[s.pair].first, l.ends[s.pair].second = min(s.from, s.to), max(s.from, s.to)
			}
		}
	}

	blocks, indexes := 1, []*Index(nil)
	for _, g := range groups {
		if l.first[g.Layout] == 0 {
			l.first[g.Layout], indexes = uint32(blocks), append(indexes, g.Index)
			blocks += g.Index.blocks
		}
	}
	var err error
	if l.rows, err = memory.Alloc[uint32](budget, blocks*pairs); err != nil {
		return nil, err
	}
	if l.exits, err = memory.Alloc[pairSet](budget, blocks); err != nil {
		l.free()
		return nil, err
	}
	for _, x := range indexes {
		l.fill(x)
	}
	return l, nil
}

func (l *links) fill(x *Index) {
	first := l.first[x.Layout]
	block := first
	var exits []exit
	for set, region := range x.eachBlock {
		exits = x.exits(set, region, exits[:0])
		for _, e := range exits {
			pair := l.pairOf[e.from][e.to]
			l.rows.Items[block*l.pairs+uint32(pair)] = first + x.block(e.set, int(e.to))
			l.exits.Items[block] |= 1 << pair
		}
		block++
	}
}

func (l *links) free() {
	l.rows.Free()
	l.exits.Free()
}
