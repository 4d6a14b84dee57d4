package costdb

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

var (
	costsByNumber = puzzle.Costs{ByNumber: true}
	slideCosts    = puzzle.Costs{Metric: puzzle.MultiTile}
	// These do not fit in a label, so the tables round them down.
	unevenCosts = puzzle.Costs{Ranges: []puzzle.CostRange{
		{First: 1, Last: 2, Cost: 50},
		{First: 3, Last: 3, Cost: 7},
		{First: 4, Last: 7, Cost: 333},
	}}
)

func designFor(goal puzzle.Board, costs puzzle.Costs, size int) Design {
	return NewGoal(goal.Shape(), goal.Blank(), canonical.NewCosts(costs, goal, 0)).design(size)
}

// build returns a pattern's table, and checks on the way that its name reads back.
func build(t *testing.T, p Pattern) []byte {
	t.Helper()
	if parsed, ok := ParsePattern(p.String()); !ok || parsed != p {
		t.Errorf("%v reads back as %v", p, parsed)
	}
	table, err := p.Build(t.Context(), pdb.BuildOptions{Threads: 2, Budget: memory.NewBudget(1 << 30)})
	if err != nil {
		t.Fatal(err)
	}
	defer table.Free()
	return slices.Clone(table.Items)
}

func TestTablesNeverOverestimateAndWholeOnesAreExact(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for _, costs := range []puzzle.Costs{costsByNumber, slideCosts, unevenCosts} {
		for _, shape := range []puzzle.Shape{{Rows: 2, Cols: 4}, {Rows: 3, Cols: 2}} {
			goal := puzzletest.Shuffled(source, shape)
			cheapest := puzzletest.CheapestCosts(goal, costs)
			allTiles := shape.Cells() - 1
			for _, size := range []int{3, allTiles} {
				newGuide := designFor(goal, costs, size).Guides(func(p Pattern) []byte { return build(t, p) })
				guide := newGuide()
				mustBeExact := size == allTiles && costs.Ranges == nil

				for board, cost := range cheapest {
					p := canonical.NewProblem(board, goal, 0)
					h := guide.Start(p.Tiles)
					if h > cost || (mustBeExact && h != cost) {
						t.Fatalf("%v to %v under %v: h is %d, and the cost is %d", board, goal, costs, h, cost)
					}
					// For slides, Push supposes that the next move turns, and Start does not.
					if costs.Metric != puzzle.MultiTile {
						checkPush(t, guide, p, puzzle.Move(source.IntN(4)))
					}
				}
			}
		}
	}
}

// checkPush makes a move, if it stays on the board, with a guide that has just started at p.
// The estimate must be that of a fresh start after the move.
func checkPush(t *testing.T, guide heuristic.Guide, p canonical.Problem, m puzzle.Move) {
	t.Helper()
	from, onBoard := p.Shape.Step(p.Blank, m)
	if !onBoard {
		return
	}
	got := guide.Push(p.Tiles, from, p.Blank)
	after := slices.Clone(p.Tiles)
	after[from], after[p.Blank] = after[p.Blank], after[from]
	if want := guide.Start(after); got != want {
		t.Fatalf("from %v, the move %v gives %d, want %d", p.Tiles, m, got, want)
	}
}

func TestMirrorImagesShareATableOnlyIfTheirCostsMatch(t *testing.T) {
	goal, err := puzzle.First.Board(puzzle.Shape{Rows: 4, Cols: 4})
	if err != nil {
		t.Fatal(err)
	}
	firstPatterns := func(costs puzzle.Costs) (ofRows, ofColumns Pattern) {
		d := designFor(goal, costs, 4)
		return d.sums[0][0].Pattern, d.sums[1][0].Pattern
	}
	if rows, columns := firstPatterns(slideCosts); rows != columns {
		t.Errorf("%v and %v are mirror images", rows, columns)
	}
	if rows, columns := firstPatterns(costsByNumber); rows == columns {
		t.Errorf("%v serves tiles of other costs", rows)
	}
}

// Whatever a table of the right size holds, a lookup stays inside it and gives no negative estimate.
func TestAnyContentIsSafeToRead(t *testing.T) {
	source := rand.New(rand.NewPCG(2, 2))
	randomTable := func(p Pattern) []byte {
		table := make([]byte, p.Bytes())
		for i := range table {
			table[i] = byte(source.Uint32())
		}
		return table
	}
	for _, costs := range []puzzle.Costs{costsByNumber, slideCosts, unevenCosts} {
		goal := puzzletest.Shuffled(source, puzzle.Shape{Rows: 3, Cols: 4})
		newGuide := designFor(goal, costs, 3).Guides(randomTable)
		guide := newGuide()
		for range 1000 {
			p := canonical.NewProblem(puzzle.Random(source, goal), goal, 0)
			h := guide.Start(p.Tiles)
			if from, onBoard := p.Shape.Step(p.Blank, puzzle.Move(source.IntN(4))); onBoard {
				h = min(h, guide.Push(p.Tiles, from, p.Blank))
				guide.Pop(p.Tiles, from, p.Blank)
			}
			if h < 0 {
				t.Fatalf("%v under %v has the estimate %d", p.Tiles, costs, h)
			}
		}
	}
}
