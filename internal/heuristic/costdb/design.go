package costdb

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/puzzle"
)

// A Goal is what a board's choice of tables depends on. It can be a map key.
type Goal struct {
	Shape   puzzle.Shape
	Home    int
	slides  bool
	weights [pdb.MaxCells]uint16
}

// NewGoal returns the goal of boards of up to [pdb.MaxCells] cells.
func NewGoal(shape puzzle.Shape, home int, costs canonical.Costs) Goal {
	g := Goal{Shape: shape, Home: home, slides: costs.Slides}
	for tile, w := range costs.Weights {
		g.weights[tile] = uint16(w)
	}
	return g
}

// IsLength reports whether the costs are the usual ones, which package pdb serves.
func (g Goal) IsLength() bool { return !g.slides && g.weights == [pdb.MaxCells]uint16{} }

// A Design is a set of tables that make one estimate: the greatest of some sums.
type Design struct {
	goal Goal
	sums [][]view
}

// Designs returns the designs for a goal, the cheapest first.
func Designs(g Goal) (designs []Design) {
	for size := 2; size < g.Shape.Cells(); size++ {
		d := g.design(size)
		if slices.ContainsFunc(d.Patterns(), func(p Pattern) bool { return !p.fits() }) {
			break
		}
		// Every design has the fixed cost of a few files, so a tiny one gives way to the next.
		if last := len(designs) - 1; last >= 0 && d.Patterns()[0].Bytes() < 1<<16 {
			designs = designs[:last]
		}
		designs = append(designs, d)
	}
	return designs
}

// design returns the design with some number of tiles in a group or, for slides, of colours.
func (g Goal) design(size int) Design {
	d := Design{goal: g}
	for _, order := range g.orders() {
		var sum []view
		if g.slides {
			sum = []view{g.colours(order, size)}
		} else {
			sum = g.groups(order, size)
		}
		if !slices.ContainsFunc(d.sums, func(other []view) bool { return slices.Equal(other, sum) }) {
			d.sums = append(d.sums, sum)
		}
	}
	return d
}

// orders returns some ways to go through the tiles so that neighbours stay together:
// by rows, by columns and in strips. Each begins at the end with the dearer tiles, or else far from the blank.
func (g Goal) orders() (orders [][]int) {
	for _, width := range []int{g.Shape.Cols, 1, 2} {
		var order []int
		for cell := range g.Shape.Cells() {
			if cell != g.Home {
				order = append(order, cell)
			}
		}
		slices.SortStableFunc(order, func(a, b int) int { return a%g.Shape.Cols/width - b%g.Shape.Cols/width })
		lean := 0
		for i, cell := range order {
			lean += (2*i + 1 - len(order)) * int(g.weights[cell])
		}
		if cmp.Or(lean, g.Shape.Distance(order[len(order)-1], g.Home)-g.Shape.Distance(order[0], g.Home)) > 0 {
			slices.Reverse(order)
		}
		orders = append(orders, order)
	}
	return orders
}

func (g Goal) unlabelled() []byte {
	labels := bytes.Repeat([]byte{digits[0]}, g.Shape.Cells())
	labels[g.Home] = blankLabel
	return labels
}

// colours cuts an order into some colours of about equal size.
func (g Goal) colours(order []int, count int) view {
	labels := g.unlabelled()
	for i, cell := range order {
		labels[cell] = digits[i*count/len(order)]
	}
	return newView(g.Shape, true, labels, 1)
}

// groups cuts an order into groups of a size. Costs that a digit cannot hold are rounded down.
func (g Goal) groups(order []int, size int) (views []view) {
	const mostUnits = len(digits) - 1
	for group := range slices.Chunk(order, size) {
		least, most := puzzle.MaxTileCost, 0
		for _, tile := range group {
			least, most = min(least, int(g.weights[tile])), max(most, int(g.weights[tile]))
		}
		labels, unit := g.unlabelled(), min(least, (most+mostUnits-1)/mostUnits)
		for _, tile := range group {
			labels[tile] = digits[min(int(g.weights[tile])/unit, mostUnits)]
		}
		views = append(views, newView(g.Shape, false, labels, unit))
	}
	return views
}

// Patterns returns the design's tables, perhaps with repeats.
func (d Design) Patterns() (patterns []Pattern) {
	for _, v := range slices.Concat(d.sums...) {
		patterns = append(patterns, v.Pattern)
	}
	return patterns
}

// A lookup is a view with its table, ready for use.
type lookup struct {
	ranker
	table   []byte
	unit    int
	cellOf  [32]uint8 // by the board's cell
	classOf [32]uint8 // by the board's tile; mostClasses for none
}

func (d Design) lookup(v view, table []byte) *lookup {
	l, classes := &lookup{ranker: v.ranker(), table: table, unit: v.unit}, v.classes()
	for cell := range d.goal.Shape.Cells() {
		l.cellOf[cell], l.classOf[cell] = uint8(v.symmetry.Cell(d.goal.Shape, cell)), mostClasses
		if i := slices.IndexFunc(classes, func(c cellSet) bool { return c>>l.cellOf[cell]&1 == 1 }); i >= 0 {
			l.classOf[cell] = uint8(i)
		}
	}
	return l
}

// Guides returns a function that makes the design's estimate for each thread.
func (d Design) Guides(tableOf func(Pattern) []byte) func() heuristic.Guide {
	if d.goal.slides {
		return d.slideGuides(tableOf)
	}
	return d.weightGuides(tableOf)
}
