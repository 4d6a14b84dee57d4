package pdb

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

var testBudget = memory.NewBudget(1 << 30)

func buildGroup(t *testing.T, v View) (Group, []int64) {
	t.Helper()
	x, err := NewIndex(v.Layout, testBudget)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(x.Free)
	g := Group{v, x, make([]byte, x.TableBytes())}
	histogram, err := Build(t.Context(), v.Pattern, x, g.Bits, BuildPlan{Threads: 2, Budget: testBudget})
	if err != nil {
		t.Fatal(err)
	}
	return g, histogram
}

func buildCatalog(t *testing.T, views ...View) *Catalog {
	t.Helper()
	var groups []Group
	for _, v := range views {
		g, _ := buildGroup(t, v)
		groups = append(groups, g)
	}
	c, err := NewCatalog(groups, nil, testBudget)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Free)
	return c
}

// naiveDistances searches boards in which the tiles outside the group all look alike.
func naiveDistances(shape puzzle.Shape, homes CellSet, blank int, allMoves bool) (distance func(tiles []uint16) int) {
	const other, hole = 'x', '_'
	abstract := func(tiles []uint16) string {
		text := make([]byte, len(tiles))
		for cell, tile := range tiles {
			if text[cell] = other; int(tile) == blank {
				text[cell] = hole
			} else if homes.Has(int(tile)) {
				text[cell] = byte(tile)
			}
		}
		return string(text)
	}
	goal := make([]uint16, shape.Cells())
	for cell := range goal {
		goal[cell] = uint16(cell)
	}
	distances := map[string]int{abstract(goal): 0}
	for queue := []string{abstract(goal)}; len(queue) > 0; queue = queue[1:] {
		for m := range puzzle.Right + 1 {
			next := []byte(queue[0])
			to := slices.Index(next, hole)
			from, ok := shape.Step(to, m)
			if !ok {
				continue
			}
			d := distances[queue[0]]
			if allMoves || next[from] != other {
				d++
			}
			next[from], next[to] = next[to], next[from]
			if known, seen := distances[string(next)]; !seen || d < known {
				distances[string(next)], queue = d, append(queue, string(next))
			}
		}
	}
	return func(tiles []uint16) int { return distances[abstract(tiles)] }
}

func TestDistancesMatchANaiveSearch(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for _, size := range [][3]int{{2, 2, 3}, {3, 2, 1}, {3, 2, 5}, {3, 3, 5}, {4, 2, 6}, {4, 3, 3}, {4, 4, 3}, {6, 2, 3}, {5, 5, 2}} {
		for _, allMoves := range []bool{false, true} {
			shape := puzzle.Shape{Rows: size[0], Cols: size[1]}
			goal, homes := puzzletest.Shuffled(source, shape), CellSet(0)
			for homes.Len() < size[2] {
				homes = (homes | 1<<source.IntN(shape.Cells())) &^ (1 << goal.Blank())
			}
			g, _ := buildGroup(t, NewView(shape, homes, goal.Blank(), allMoves))
			slides, want := newSlides(shape), naiveDistances(shape, homes, goal.Blank(), allMoves)
			links, err := newLinks([]Group{g}, &slides, testBudget)
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(links.free)
			for range 300 {
				p := canonical.NewProblem(puzzle.Random(source, goal), goal, 0)
				walks := make([]walk, 1)
				walks[0].begin(&g, links, p.Tiles, p.Blank)
				if finish(walks); walks[0].distance != want(p.Tiles) {
					t.Fatalf("%v: %v has %d, want %d", g.Pattern, p.Tiles, walks[0].distance, want(p.Tiles))
				}
			}
		}
	}
}

// With every tile in the group, the table is the 8-puzzle's own distribution (OEIS A089473).
func TestHistogramOfTheEightPuzzle(t *testing.T) {
	want := []int64{1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
		16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2}
	if _, got := buildGroup(t, NewView(puzzle.Shape{Rows: 3, Cols: 3}, 0x1fe, 0, false)); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestSumIsAdmissibleOnAWholeBoard(t *testing.T) {
	goal := puzzletest.Board(t, "1 2 3 4/5 6 0 7")
	upright := grid.Upright(goal.Shape(), goal.Blank())
	shape, blank := upright.Shape(goal.Shape()), upright.Cell(goal.Shape(), goal.Blank())
	c := buildCatalog(t, NewView(shape, 0xf0, blank, false), NewView(shape, 0x0f&^(1<<blank), blank, false))
	sum := NewSum(c, goal.Shape(), goal.Blank(), upright)
	for board, distance := range puzzletest.Distances(goal) {
		p := canonical.NewProblem(board, goal, 0)
		h := sum.Estimate(p.Tiles)
		if h > distance {
			t.Fatalf("%v has %d, but is %d from the goal", board, h, distance)
		}
		for m := range puzzle.Right + 1 {
			if next, err := board.Apply(m); err == nil && h+sum.Change(p.Tiles, next.Blank(), p.Blank) != sum.Estimate(canonical.NewProblem(next, goal, 0).Tiles) {
				t.Fatalf("the change from %v to %v is wrong", board, next)
			}
		}
	}
}

// Along a random walk, each routine must agree with its Go twin and with a fresh lookup.
func TestStepsMatchFreshLookups(t *testing.T) {
	source := rand.New(rand.NewPCG(2, 2))
	for _, shape := range []puzzle.Shape{{Rows: 4, Cols: 4}, {Rows: 5, Cols: 5}, {Rows: 6, Cols: 3}, {Rows: 5, Cols: 2}} {
		goal := puzzletest.Shuffled(source, shape)
		var views []View
		for i := range 3 {
			order := slices.DeleteFunc(source.Perm(shape.Cells()), func(cell int) bool { return cell == goal.Blank() })
			var homes CellSet
			for group := range slices.Chunk(order, 4) {
				homes = 0
				for _, cell := range group {
					homes |= 1 << cell
				}
				views = append(views, NewView(shape, homes, goal.Blank(), false))
			}
			if i == 0 {
				views = append(views, NewView(shape, homes, goal.Blank(), true))
			}
		}
		c, board := buildCatalog(t, views...), puzzle.Random(source, goal)
		rootOf := func(b puzzle.Board) *Root { p := canonical.NewProblem(b, goal, 0); return c.NewRoot(p.Tiles, p.Blank) }
		for range 500 {
			m := puzzle.Move(source.IntN(4))
			if next, err := board.Apply(m); err == nil {
				parent := rootOf(board)
				checkStep(t, c, parent, rootOf(next), uint32(board.Blank())<<2|uint32(m), slices.Max(parent.sums)+2*source.IntN(2))
				board = next
			}
		}
	}
}

func checkStep(t *testing.T, c *Catalog, parent, child *Root, move uint32, bound int) {
	t.Helper()
	var want Position
	within, credit := slices.Max(child.sums) < bound, uint32(0)
	if within {
		child.Under(bound-1, &want)
		for _, slack := range want.slack {
			credit += uint32(slack)
		}
	}
	chosen := passes
	defer func() { passes = chosen }()
	for _, passes = range []passSet{chosen, goPasses} {
		positions, steps := make([]Position, 2), []Step{{Parent: 1, Child: 0, Move: move}}
		parent.Under(bound, &positions[1])
		kept := c.Sift(steps, positions, make([]uint8, 1))
		c.Apply(steps, positions, kept)
		got, blank := positions[0], steps[0].Target()
		got.tiles[blank], got.cursors[0] = want.tiles[blank], cursor{} // the idle group
		if (len(kept) == 1) != within || within && (got != want || steps[0].Credit != credit) {
			t.Fatalf("%v, move %v: kept %d steps, with\n%v, want\n%v", c.groups[0].Shape, move, len(kept), got, want)
		}
	}
}

func TestEstimateIsClose(t *testing.T) {
	for _, layout := range []Layout{{puzzle.Shape{Rows: 4, Cols: 4}, 8, false}, {puzzle.Shape{Rows: 6, Cols: 3}, 8, false}, {puzzle.Shape{Rows: 4, Cols: 4}, 9, true}} {
		x, err := NewIndex(layout, testBudget)
		if err != nil {
			t.Fatal(err)
		}
		if ratio := float64(layout.Estimate().TableBytes) / float64(x.TableBytes()); ratio < 0.95 || ratio > 1.05 {
			t.Errorf("%v: the estimate is %.2f of the size", layout, ratio)
		}
		x.Free()
	}
}
