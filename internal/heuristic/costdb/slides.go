package costdb

// Where a slide of several tiles is one move, tables cannot be added, since one slide
// moves tiles of several groups. So a table sees all the tiles, but only their colours.
//
// The boards that differ by a slide along the blank's row are one line, and so are those
// that differ along its column. Every board lies on two lines, and a shortest solution
// turns from line to line. An entry is for a line: the slides needed if the next is
// along it. A line is named by its number, rows before columns, and by the colours in
// reading order, or for a column in the order of columns, without the blank.

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/puzzle"
)

// An axis numbers the cells along rows, or along columns.
type axis struct {
	length    int // of a line
	firstLine int
	across    [32]uint8 // by cell: its number on the other axis
	turned    [4][256]cellSet
}

func newAxes(shape puzzle.Shape) *[2]axis {
	axes := &[2]axis{{length: shape.Cols}, {length: shape.Rows, firstLine: shape.Rows}}
	for i, s := range []puzzle.Shape{shape, shape.Transposed()} {
		for cell := range s.Cells() {
			other := grid.Transpose.Cell(s, cell)
			axes[i].across[cell] = uint8(other)
			for eight := range 256 {
				axes[i].turned[cell/8][eight] |= cellSet(eight>>(cell%8)&1) << other
			}
		}
	}
	return axes
}

func (a *axis) turn(s cellSet) cellSet {
	return a.turned[0][uint8(s)] | a.turned[1][uint8(s>>8)] | a.turned[2][uint8(s>>16)] | a.turned[3][uint8(s>>24)]
}

func (a *axis) entry(r *ranker, p *placement, blank uint8) int {
	return (a.firstLine+int(blank/uint8(a.length)))*int(r.size) + r.rank(p, 1<<(blank&31))
}

// A slideBuild is a breadth-first search over lines. Threads write the same number to
// the entries that they share, which are zero until then.
type slideBuild struct {
	ranker
	axes  *[2]axis
	words []atomic.Uint32
}

func buildSlides(ctx context.Context, p Pattern, table []byte, plan pdb.BuildPlan) error {
	const chunk = 1 << 12
	b := slideBuild{p.ranker(), newAxes(p.Shape), memory.Cast[atomic.Uint32](table)}
	var goal, turned placement
	for i, class := range p.classes() {
		goal[i], turned[i] = class, b.axes[0].turn(class)
	}
	table[b.axes[0].entry(&b.ranker, &goal, uint8(p.home()))] = 1
	table[b.axes[1].entry(&b.ranker, &turned, b.axes[0].across[p.home()])] = 1

	var done atomic.Int64
	for level, before := uint32(1), int64(-1); done.Load() > before && level < dearest; level++ {
		before = done.Load()
		var next atomic.Int64
		var threads sync.WaitGroup
		for range plan.Threads {
			threads.Go(func() {
				for first := int(next.Add(chunk)) - chunk; first < len(b.words) && ctx.Err() == nil; first = int(next.Add(chunk)) - chunk {
					if count := b.scan(first, min(first+chunk, len(b.words)), level); count > 0 {
						plan.Progress(float64(done.Add(count)) / float64(len(table)+1))
					}
				}
			})
		}
		threads.Wait()
	}
	return ctx.Err()
}

// scan expands the lines of a level in some words of the table, and returns their number.
func (b *slideBuild) scan(first, end int, level uint32) (count int64) {
	var room [256]int // the entries to visit, in lots whose waits for memory overlap
	found := room[:0]
	for i := first; i < end; i++ {
		for k, word := 0, b.words[i].Load(); word != 0; k, word = k+1, word>>8 {
			if word&0xff == level {
				found, count = b.crossings(4*i+k, found), count+1
			}
		}
		if len(found) < len(room)/2 && i < end-1 {
			continue
		}
		fresh := 0
		for _, entry := range found {
			found[fresh] = entry
			fresh += int((b.words[entry/4].Load()>>(entry%4*8)&0xff - 1) >> 31)
		}
		for _, entry := range found[:fresh] {
			b.words[entry/4].Or((level + 1) << (entry % 4 * 8))
		}
		found = found[:0]
	}
	return count
}

// crossings appends the lines that share a board with a line.
func (b *slideBuild) crossings(entry int, found []int) []int {
	line, p := entry/int(b.size), b.unrank(entry%int(b.size))
	along, other := &b.axes[0], &b.axes[1]
	if line >= other.firstLine {
		along, other = other, along
	}
	for i := range along.length {
		blank := (line-along.firstLine)*along.length + i
		var turned placement
		for class := range b.sizes {
			before := p[class] & (1<<blank - 1)
			turned[class] = along.turn(before | (p[class]^before)<<1)
		}
		found = append(found, other.entry(&b.ranker, &turned, along.across[blank]))
	}
	return found
}

type slideGuide struct {
	colourings []colouring
	home       int
}

type colouring struct {
	*lookup
	axes   *[2]axis
	placed [2]placement // by axis
	entry  int
}

func (d Design) slideGuides(tableOf func(Pattern) []byte) func() heuristic.Guide {
	var colourings []colouring
	for _, v := range slices.Concat(d.sums...) {
		colourings = append(colourings, colouring{lookup: d.lookup(v, tableOf(v.Pattern)), axes: newAxes(v.Shape)})
	}
	return func() heuristic.Guide { return &slideGuide{slices.Clone(colourings), d.goal.Home} }
}

// flip adds a tile to a cell of the board, or takes it away.
func (c *colouring) flip(tile uint16, cell int) {
	if class, at := c.classOf[tile&31], c.cellOf[cell&31]&31; class < mostClasses {
		c.placed[0][class] ^= 1 << at
		c.placed[1][class] ^= 1 << (c.axes[0].across[at] & 31)
	}
}

// line returns the entry for the line that crosses a step of the blank where that ends.
func (c *colouring) line(blank, before int) int {
	at, rows := c.cellOf[blank&31]&31, &c.axes[0]
	if step := int(at) - int(c.cellOf[before&31]); step == 1 || step == -1 {
		return c.axes[1].entry(&c.ranker, &c.placed[1], rows.across[at])
	}
	return rows.entry(&c.ranker, &c.placed[0], at)
}

func (s *slideGuide) Start(tiles []uint16) int {
	var byAxis [2]int
	blank := slices.Index(tiles, uint16(s.home))
	for i := range s.colourings {
		c := &s.colourings[i]
		c.placed = [2]placement{}
		for cell, tile := range tiles {
			c.flip(tile, cell)
		}
		at := c.cellOf[blank]
		alongRow, alongColumn := c.table[c.axes[0].entry(&c.ranker, &c.placed[0], at)], c.table[c.axes[1].entry(&c.ranker, &c.placed[1], c.axes[0].across[at])]
		if step := int(c.cellOf[1]) - int(c.cellOf[0]); step != 1 && step != -1 { // the table's rows are the board's columns
			alongRow, alongColumn = alongColumn, alongRow
		}
		byAxis = [2]int{max(byAxis[0], int(alongRow)), max(byAxis[1], int(alongColumn))}
	}
	if canonical.IsGoal(tiles) {
		return 0
	}
	return min(byAxis[0], byAxis[1])
}

func (s *slideGuide) Push(tiles []uint16, from, to int) (h int) {
	s.Pop(tiles, from, to) // which is its own inverse
	for i := range s.colourings {
		s.colourings[i].entry = s.colourings[i].line(from, to)
	}
	for i := range s.colourings { // apart, so that the waits for memory overlap
		h = max(h, int(s.colourings[i].table[s.colourings[i].entry]))
	}
	return h
}

func (s *slideGuide) Pop(tiles []uint16, from, to int) {
	for i := range s.colourings {
		s.colourings[i].flip(tiles[from], from)
		s.colourings[i].flip(tiles[from], to)
	}
}
