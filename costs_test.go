package tilestar_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

var byNumber, bySlide = puzzle.Costs{ByNumber: true}, puzzle.Costs{Metric: puzzle.MultiTile}

func checkCheapest(t *testing.T, r tilestar.Result, want int) {
	t.Helper()
	if end, _ := r.Start.Apply(r.Moves...); end != r.Goal || !r.Optimal || r.Cost != want || r.LowerBound != want || r.Costs.OfPath(r.Start, r.Moves) != want {
		t.Errorf("%s with %s under %v, %v to %v: %s (%v) at %d with a bound of %d, want %d",
			r.Algorithm, r.Heuristic, r.Costs, r.Start, r.Goal, r.Status, r.Reason, r.Cost, r.LowerBound, want)
	}
}

func TestKnownCostsAndCountsOfSolutions(t *testing.T) {
	rows := puzzletest.Table(t, "testdata/small-variants.tsv")
	problems, _ := readBoards(t, "testdata/small-variants.tsv")
	for column, costs := range map[string]puzzle.Costs{"tile_cost": byNumber, "multi_tile": bySlide} {
		for i, r := range solveAll(t, tilestar.Options{Costs: costs}, problems) {
			checkCheapest(t, r, puzzletest.Number(t, rows[i][column]))
		}
	}
	for i, r := range solveAll(t, tilestar.Options{All: true}, problems) {
		if len(r.Solutions) != puzzletest.Number(t, rows[i]["solutions"]) || r.MoreSolutions {
			t.Errorf("board %s has %d solutions, want %s", r.ID, len(r.Solutions), rows[i]["solutions"])
		}
	}
	if r := solveAll(t, tilestar.Options{All: true, MaxSolutions: 9}, problems[:1])[0]; len(r.Solutions) != 9 || !r.MoreSolutions {
		t.Errorf("a cap of 9 gives %d solutions", len(r.Solutions))
	}
}

func randomCosts(source *rand.Rand, cells int) (costs puzzle.Costs) {
	if kind := source.IntN(4); kind < 2 {
		return []puzzle.Costs{byNumber, bySlide}[kind]
	}
	for tile, scale := 1, 1+source.IntN(40); tile < cells; tile++ {
		costs.Ranges = append(costs.Ranges, puzzle.CostRange{First: tile, Last: tile, Cost: 2*scale + source.IntN(4*scale)})
	}
	return costs
}

// countCheapest counts the cheapest solutions by exact distances.
func countCheapest(b puzzle.Board, costs puzzle.Costs, distances map[puzzle.Board]int) (count int) {
	for next, cost := range puzzletest.Neighbours(b, costs) {
		if cost+distances[next] == distances[b] {
			count += countCheapest(next, costs, distances)
		}
	}
	return max(count, 1)
}

func TestEveryEngineUnderRandomCosts(t *testing.T) {
	source := rand.New(rand.NewPCG(5, 5))
	for round := range 24 {
		shape := []puzzle.Shape{{Rows: 2, Cols: 3}, {Rows: 3, Cols: 2}, {Rows: 2, Cols: 2}, {Rows: 1, Cols: 5}, {Rows: 4, Cols: 2}, {Rows: 2, Cols: 4}}[round%6]
		goal, costs := puzzletest.Shuffled(source, shape), randomCosts(source, shape.Cells())
		distances := puzzletest.CheapestCosts(goal, costs)
		engines := []tilestar.Options{{}, {All: true}, {Algorithm: tilestar.UniformCost}, {Algorithm: tilestar.IDAStar, Heuristic: tilestar.PatternDB, All: true}}
		for _, h := range admissibleHeuristics() {
			engines = append(engines, tilestar.Options{Algorithm: tilestar.AStar, Heuristic: h})
		}
		for _, algorithm := range []tilestar.Algorithm{tilestar.BreadthFirst, tilestar.DepthFirst, tilestar.Greedy, tilestar.Reduce} {
			engines = append(engines, tilestar.Options{Algorithm: algorithm})
		}
		for i, options := range engines {
			options.Costs = costs
			solver := newSolver(t, options)
			for range 4 {
				r := solve(t, solver, puzzle.Random(source, goal), goal)
				want := distances[r.Start]
				if r.Optimal || i < len(engines)-4 {
					checkCheapest(t, r, want)
				} else if r.LowerBound > want || r.Cost < want {
					t.Errorf("%s under %v: %d to %d, but the least is %d", r.Algorithm, costs, r.LowerBound, r.Cost, want)
				}
				distinct := slices.CompactFunc(slices.Clone(r.Solutions), slices.Equal)
				if count := countCheapest(r.Start, costs, distances); options.All && (len(distinct) != count || len(r.Solutions) != count) {
					t.Errorf("%v to %v under %v has %d solutions, want %d", r.Start, goal, costs, len(r.Solutions), count)
				}
			}
		}
	}
}

// These boards are large enough for leaps, tables, threads and resumed jobs.
func TestAutoAgreesWithAStarUnderRandomCosts(t *testing.T) {
	source := rand.New(rand.NewPCG(6, 6))
	for round := range 12 {
		goal := puzzletest.Shuffled(source, []puzzle.Shape{{Rows: 3, Cols: 4}, {Rows: 4, Cols: 3}, {Rows: 4, Cols: 4}, {Rows: 5, Cols: 6}}[round%4])
		costs, walk := randomCosts(source, goal.Shape().Cells()), []int{120, 120, 60, 40}[round%4]
		if costs.Metric == puzzle.MultiTile {
			walk = walk * 3 / 8 // A* has a weak estimate there
		}
		start := puzzletest.Walk(source, goal, walk)
		want := solve(t, newSolver(t, tilestar.Options{Algorithm: tilestar.AStar, Heuristic: tilestar.LinearConflict, Costs: costs}), start, goal).Cost
		checkCheapest(t, solve(t, newSolver(t, tilestar.Options{Costs: costs, Optimal: true, Threads: 3}), start, goal), want)

		options := tilestar.Options{Costs: costs, Optimal: true, Checkpoint: filepath.Join(t.TempDir(), fmt.Sprint(round))}
		var r tilestar.Result
		for options.NodeLimit = 50; !r.Optimal; options.NodeLimit += options.NodeLimit / 2 {
			r = solve(t, newSolver(t, options), start, goal)
			if r.LowerBound > want {
				t.Fatalf("%v to %v under %v: a bound of %d, above %d", start, goal, costs, r.LowerBound, want)
			}
		}
		checkCheapest(t, r, want)
	}
}

func TestShortMultiTileBoards(t *testing.T) {
	problems, slides := readBoards(t, puzzletest.Public(t, "boards/multi-tile-4x4.tsv"))
	solver := newSolver(t, tilestar.Options{Costs: bySlide, Optimal: true})
	for i, p := range problems {
		if slides[i] < 25 {
			checkCheapest(t, solve(t, solver, p.Start, p.Goal), slides[i])
		}
	}
}
