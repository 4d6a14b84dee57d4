package network

import (
	"slices"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/puzzle"
)

// A window that holds any cell of the board reaches this far beyond it.
const walls = 2

// A gap is the rows and the columns from a tile to its home.
type gap struct{ rows, cols int16 }

// steps holds the blank's step for each move. The tile's gap changes by as much.
var steps = [4]gap{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

func (g gap) after(m puzzle.Move) gap { return gap{g.rows + steps[m&3].rows, g.cols + steps[m&3].cols} }

func (g gap) code() uint32 { return uint32(clipped(int(g.rows), int(g.cols), gapReach)) * codeBytes }

func (g gap) hash(cell int) uint64 {
	return canonical.Mix(uint64(cell)<<32 | uint64(uint16(g.rows))<<16 | uint64(uint16(g.cols)))
}

// A Board is a position as a network sees it, with walls around it. It serves one thread.
type Board struct {
	gaps   []gap
	blank  int
	sheets [Layers]sheet

	stride  int
	offsets [4]int
	moved   [4][]window // by move: the windows that change where the tile is
	stayed  []window    // and those around its home
	byAxis  []int64
	tour    tour // only where there are no layers
}

// NewBoard returns the start of a problem with at least two rows and two columns.
func NewBoard(p canonical.Problem, n *Network) *Board {
	rows, cols := p.Shape.Rows, p.Shape.Cols
	stride := cols + 2*walls
	cells, inside := stride*(rows+2*walls), func(cell int) int { return (cell/cols+walls)*stride + cell%cols + walls }
	b := &Board{
		gaps: make([]gap, cells), blank: inside(p.Blank), byAxis: make([]int64, max(rows, cols)+1),
		stride: stride, offsets: [4]int{-stride, stride, -1, 1}, stayed: windowsOf(gap{}, stride),
	}
	places := make([]uint8, cells)
	for cell := range places {
		places[cell] = uint8(clipped(cell/stride+1-walls-p.Home/cols, cell%stride+1-walls-p.Home%cols, placeReach))
	}
	for i := range b.sheets {
		b.sheets[i] = sheet{codes: slices.Repeat([]uint32{wallCode * codeBytes}, cells), places: places, stride: stride}
		if n.layers != nil {
			b.sheets[i].layer = &n.layers[i]
		}
	}
	for cell, tile := range p.Tiles {
		code := uint32(blankCode * codeBytes)
		if cell != p.Blank {
			g := gap{int16(int(tile)/cols - cell/cols), int16(int(tile)%cols - cell%cols)}
			b.gaps[inside(cell)], code = g, g.code()
		}
		b.sheets[atCell].codes[inside(cell)], b.sheets[atHome].codes[inside(int(tile))] = code, code
	}
	for d := range b.byAxis {
		b.byAxis[d] = int64(n.byAxis(float64(d)) * Unit)
	}
	for m, step := range steps {
		b.moved[m] = windowsOf(step, stride)
	}
	if n.layers == nil {
		b.tour = b.newTour(p.Shape)
	}
	return b
}

// windowsOf returns the windows that hold a cell, or the one at an offset from it that a tile comes from.
func windowsOf(from gap, stride int) (windows []window) {
	for top := -3; top <= 1; top++ {
		for left := -3; left <= 1; left++ {
			slot := func(cell gap) int32 {
				if row, col := int(cell.rows)-top, int(cell.cols)-left; uint(row) < 3 && uint(col) < 3 {
					return int32(3*row + col)
				}
				return Slots
			}
			if w := (window{int32(top*stride + left), slot(from), slot(gap{})}); min(w.from, w.to) < Slots {
				windows = append(windows, w)
			}
		}
	}
	return windows
}

// Set makes b a copy of another board, and keeps its memory.
func (b *Board) Set(other *Board) {
	own := *b
	*b = *other
	b.gaps = append(own.gaps[:0], other.gaps...)
	for i := range b.sheets {
		b.sheets[i].codes = append(own.sheets[i].codes[:0], other.sheets[i].codes...)
	}
}

// CanMove reports whether a move keeps the blank on the board.
func (b *Board) CanMove(m puzzle.Move) bool {
	return b.sheets[atCell].codes[b.blank+b.offsets[m&3]] != wallCode*codeBytes
}

func (b *Board) home(cell int, g gap) int { return cell + int(g.rows)*b.stride + int(g.cols) }

// Move makes a move.
func (b *Board) Move(m puzzle.Move) {
	from, to := b.blank+b.offsets[m&3], b.blank
	g := b.gaps[from].after(m)
	if b.gaps[to], b.gaps[from], b.blank = g, (gap{}), from; b.sheets[atCell].layer != nil {
		code, codes := g.code(), b.sheets[atCell].codes
		codes[to], codes[from], b.sheets[atHome].codes[b.home(to, g)] = code, blankCode*codeBytes, code
	}
}

// Try returns what a move would add to the score and to the Manhattan distance,
// and the bits that it would flip in a hash of the board.
func (b *Board) Try(m puzzle.Move) (score int64, distance int32, hash uint64) {
	from, to := b.blank+b.offsets[m&3], b.blank
	before := b.gaps[from]
	after := before.after(m)
	if score, distance = b.pull(before, m); b.sheets[atCell].layer == nil {
		score += b.tour.drive[m&3] + b.tour.height[to] - b.tour.height[from]
	} else {
		old, code := b.sheets[atCell].codes[from], after.code()
		score += int64(change(&b.sheets[atCell], b.moved[m&3], to, old, code))
		score += int64(change(&b.sheets[atHome], b.stayed, b.home(to, after), old, code))
	}
	return score, distance, before.hash(from) ^ after.hash(to)
}

// pull returns what a move adds to the score of its tile's gap, and to that tile's distance.
func (b *Board) pull(g gap, m puzzle.Move) (score int64, distance int32) {
	along := int(g.rows*steps[m&3].rows + g.cols*steps[m&3].cols)
	was, is := max(along, -along), max(along+1, -along-1)
	return b.byAxis[is] - b.byAxis[was], int32(is - was)
}

// A View is one window of a board.
type View struct {
	Codes        [Slots]uint8
	Place, Layer uint8
}

// Transposed returns the window with rows and columns exchanged.
func (v View) Transposed() View {
	turned := View{Place: v.Place%placeSide*placeSide + v.Place/placeSide, Layer: v.Layer}
	for slot, code := range v.Codes {
		if code < wallCode {
			code = code%gapSide*gapSide + code/gapSide
		}
		turned.Codes[slot%3*3+slot/3] = code
	}
	return turned
}

// Views appends all the board's windows, in the same order for any position.
func (b *Board) Views(views []View) []View {
	for layer, s := range b.sheets {
		for top := 0; top+2*b.stride < len(s.codes); top += b.stride {
			for corner := top; corner < top+b.stride-2; corner++ {
				v := View{Place: s.places[corner], Layer: uint8(layer)}
				for row := range 3 {
					for col, code := range s.codes[corner+row*b.stride:][:3] {
						v.Codes[3*row+col] = uint8(code / codeBytes)
					}
				}
				views = append(views, v)
			}
		}
	}
	return views
}

// Sum adds up a function of the rows, and of the columns, between each tile and its home.
func (b *Board) Sum(byAxis []float32) (sum float32) {
	for _, g := range b.gaps {
		sum += byAxis[abs(g.rows)] + byAxis[abs(g.cols)]
	}
	return sum
}
