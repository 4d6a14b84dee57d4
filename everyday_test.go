package tilestar_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

func TestScramblesHaveTheirLength(t *testing.T) {
	source, solver := rand.New(rand.NewPCG(7, 7)), newSolver(t, tilestar.Options{Optimal: true})
	for shape, length := range map[puzzle.Shape]int{{Rows: 2, Cols: 4}: 30, {Rows: 3, Cols: 4}: 41, {Rows: 4, Cols: 4}: 36, {Rows: 9, Cols: 7}: 33, {Rows: 1, Cols: 30}: 9} {
		goal, count := puzzletest.Shuffled(source, shape), 0
		for board, err := range solver.Scrambles(t.Context(), source, goal, length) {
			if err != nil {
				t.Fatal(err)
			}
			checkOptimal(t, solve(t, solver, board, goal), length)
			if count == 2 {
				break
			}
			count++
		}
	}
}

func TestWastedMovesAreThoseThatLeaveEveryBestWay(t *testing.T) {
	source := rand.New(rand.NewPCG(8, 8))
	for _, costs := range []puzzle.Costs{{}, byNumber, bySlide} {
		goal := puzzletest.Shuffled(source, puzzle.Shape{Rows: 2, Cols: 3})
		p, least := tilestar.Problem{Start: puzzle.Random(source, goal), Goal: goal}, puzzletest.CheapestCosts(goal, costs)
		wandering, _ := tilestar.Solve(t.Context(), p, tilestar.Options{Algorithm: tilestar.DepthFirst})
		v, err := newSolver(t, tilestar.Options{Costs: costs}).Review(t.Context(), p, wandering.Moves)
		extra := 0
		for _, w := range v.Wasted {
			extra += w.Extra
			before, _ := p.Start.Apply(wandering.Moves[:w.Step-1]...)
			if after, _ := before.Apply(wandering.Moves[w.Step-1]); costs.Metric == "" && least[after]+puzzletest.Neighbours(before, costs)[after] != least[before]+w.Extra {
				t.Errorf("under %v, move %d did not waste %d", costs, w.Step, w.Extra)
			}
		}
		if err != nil || !v.ReachesGoal || v.Unjudged > 0 || extra == 0 || v.Cost-extra != least[p.Start] {
			t.Errorf("under %v, %d of %d is wasted, but the least is %d (%v)", costs, extra, v.Cost, least[p.Start], err)
		}
	}
}

func TestATraceHasEveryStepAndChangesNothing(t *testing.T) {
	p := tilestar.Problem{Start: puzzletest.Board(t, "4 1 3/7 2 8/0 6 5")}
	for _, algorithm := range []tilestar.Algorithm{tilestar.AStar, tilestar.BreadthFirst, tilestar.Greedy, tilestar.IDAStar, tilestar.IterativeDeepening} {
		plain, _ := tilestar.Solve(t.Context(), p, tilestar.Options{Algorithm: algorithm})
		var last tilestar.TraceStep
		peak := 0
		traced, err := tilestar.Solve(t.Context(), p, tilestar.Options{Algorithm: algorithm, Trace: func(s tilestar.TraceStep) bool {
			if s.Taken.ParentID != 0 && s.Taken.ID != last.Open[0] {
				t.Errorf("%s takes %d from %v", algorithm, s.Taken.ID, last.Open)
			}
			last, peak = s, max(peak, len(s.Open))
			return true
		}})
		if err != nil || !slices.Equal(plain.Moves, traced.Moves) || plain.Expanded != traced.Expanded || plain.Generated != traced.Generated ||
			!last.IsGoal || last.Taken.G != plain.Cost || int64(last.Number) != plain.Expanded+1 || algorithm.BestFirst() && int64(peak) != plain.PeakOpen {
			t.Errorf("%s: %+v, but traced %+v, ending in step %d (%v)", algorithm, plain, traced, last.Number, err)
		}
	}
}

// tilesOutOfPlace counts the blank too, as many a first try does.
func tilesOutOfPlace(board, goal puzzle.Board) (count int) {
	for cell, tile := range board.Tiles() {
		if tile != goal.Tile(cell) {
			count++
		}
	}
	return count
}

func TestACustomHeuristicProvesOnlyIfDeclared(t *testing.T) {
	p := tilestar.Problem{Start: puzzletest.Board(t, "4 1 3/7 2 8/0 6 5")}
	for _, algorithm := range []tilestar.Algorithm{tilestar.AStar, tilestar.IDAStar} {
		for _, declared := range []bool{false, true} {
			custom := &tilestar.CustomHeuristic{Estimate: func(b, goal puzzle.Board) int { return tilesOutOfPlace(b, goal) - 1 }, Admissible: declared}
			if r, err := tilestar.Solve(t.Context(), p, tilestar.Options{Algorithm: algorithm, CustomHeuristic: custom}); err != nil || r.Status != tilestar.Solved || r.Optimal != declared {
				t.Errorf("%s, declared %v: %+v (%v)", algorithm, declared, r, err)
			}
		}
	}
}

func TestTheCheckerFindsTheNearestFlaws(t *testing.T) {
	goal, _ := puzzle.Last.Board(puzzle.Shape{Rows: 2, Cols: 3})
	v, err := tilestar.CheckHeuristic(t.Context(), tilesOutOfPlace, goal, puzzle.Costs{})
	if err != nil || v.Overestimate == nil || v.Overestimate.Cost != 1 || v.Overestimate.Estimate != 2 || v.Inconsistency == nil || v.Inconsistency.Next != goal {
		t.Errorf("counting the blank: %+v (%v)", v, err)
	}
	exact := puzzletest.CheapestCosts(goal, byNumber)
	if v, _ := tilestar.CheckHeuristic(t.Context(), func(b, _ puzzle.Board) int { return exact[b] }, goal, byNumber); v != (tilestar.HeuristicReport{}) {
		t.Errorf("exact costs: %+v", v)
	}
	if v, _ := tilestar.CheckHeuristic(t.Context(), func(b, _ puzzle.Board) int { return exact[b] * (b.Blank() % 2) }, goal, byNumber); v.Overestimate != nil || v.Inconsistency == nil {
		t.Errorf("exact costs on every second cell: %+v", v)
	}
}

func TestBranchingFactor(t *testing.T) {
	r := tilestar.Result{Status: tilestar.Solved, Moves: make(puzzle.Path, 3), Cost: 3, Generated: 2 + 4 + 8}
	if got := r.Branching(); math.Abs(got-2) > 1e-6 {
		t.Errorf("a binary tree has the factor %g", got)
	}
}

func TestAResultSurvivesJSON(t *testing.T) {
	for _, options := range []tilestar.Options{{All: true}, {Algorithm: tilestar.AStar}, {Algorithm: tilestar.AStar, NodeLimit: 3}} {
		for _, start := range []string{"8 6 7/2 5 4/3 0 1", "1 2/3 0", "2 1/3 0"} {
			r, _ := tilestar.Solve(t.Context(), tilestar.Problem{Start: puzzletest.Board(t, start)}, options)
			var read tilestar.Result
			text, _ := json.Marshal(r)
			err := json.Unmarshal(text, &read)
			if again, _ := json.Marshal(read); err != nil || string(again) != string(text) || read.Problem != r.Problem {
				t.Errorf("%s became %s: %v", text, again, err)
			}
		}
	}
}
