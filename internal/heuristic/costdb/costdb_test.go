package costdb

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

func build(t *testing.T, p Pattern) []byte {
	t.Helper()
	if again, ok := ParsePattern(p.String()); !ok || again != p {
		t.Errorf("%v reads back as %v", p, again)
	}
	table, err := p.Build(t.Context(), pdb.BuildPlan{Threads: 2, Budget: memory.NewBudget(1 << 30), Progress: func(float64) {}})
	if err != nil {
		t.Fatal(err)
	}
	defer table.Free()
	return slices.Clone(table.Items)
}

func TestTablesNeverOverestimateAndWholeOnesAreExact(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	uneven := puzzle.Costs{Ranges: []puzzle.CostRange{{First: 1, Last: 2, Cost: 50}, {First: 3, Last: 3, Cost: 7}, {First: 4, Last: 7, Cost: 333}}}
	for _, costs := range []puzzle.Costs{{ByNumber: true}, {Metric: puzzle.MultiTile}, uneven} {
		for _, shape := range []puzzle.Shape{{Rows: 2, Cols: 4}, {Rows: 3, Cols: 2}} {
			goal := puzzletest.Shuffled(source, shape)
			least, g := puzzletest.CheapestCosts(goal, costs), NewGoal(shape, goal.Blank(), canonical.NewCosts(costs, goal, 0))
			for _, size := range []int{3, shape.Cells() - 1} {
				guide := g.design(size).Guides(func(p Pattern) []byte { return build(t, p) })()
				for board, want := range least {
					p := canonical.NewProblem(board, goal, 0)
					h := guide.Start(p.Tiles)
					if h > want || size > 3 && costs.Ranges == nil && h != want {
						t.Fatalf("%v to %v under %v: %d, want %d", board, goal, costs, h, want)
					}
					from, ok := shape.Step(p.Blank, puzzle.Move(source.IntN(4)))
					if !ok || costs.Metric == puzzle.MultiTile {
						continue
					}
					pushed := guide.Push(p.Tiles, from, p.Blank)
					if p.Tiles[from], p.Tiles[p.Blank] = p.Tiles[p.Blank], p.Tiles[from]; pushed != guide.Start(p.Tiles) {
						t.Fatalf("%v to %v under %v: a move gives %d", board, goal, costs, pushed)
					}
				}
			}
		}
	}
}

func TestMirrorImagesShareATableOnlyIfTheirCostsMatch(t *testing.T) {
	goal, _ := puzzle.First.Board(puzzle.Shape{Rows: 4, Cols: 4})
	firsts := func(costs puzzle.Costs) (Pattern, Pattern) {
		d := NewGoal(goal.Shape(), 0, canonical.NewCosts(costs, goal, 0)).design(4)
		return d.sums[0][0].Pattern, d.sums[1][0].Pattern
	}
	if rows, columns := firsts(puzzle.Costs{Metric: puzzle.MultiTile}); rows != columns {
		t.Errorf("%v and %v are mirror images", rows, columns)
	}
	if rows, columns := firsts(puzzle.Costs{ByNumber: true}); rows == columns {
		t.Errorf("%v serves tiles of other costs", rows)
	}
}
