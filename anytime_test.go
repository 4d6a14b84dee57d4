package tilestar_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

func checkSound(t *testing.T, r tilestar.Result, optimum int) {
	t.Helper()
	end, _ := r.Start.Apply(r.Moves...)
	if r.Status != tilestar.Solved || end != r.Goal || r.Cost != len(r.Moves) || r.LowerBound > min(optimum, r.Cost) || r.Optimal != (r.Cost == r.LowerBound) {
		t.Errorf("%s, %v to %v: %s (%v) in %d moves with a bound of %d; the least is at most %d",
			r.Algorithm, r.Start, r.Goal, r.Status, r.Reason, r.Cost, r.LowerBound, optimum)
	}
}

func TestEveryAnswerReplaysAndEveryBoundIsTrue(t *testing.T) {
	source := rand.New(rand.NewPCG(4, 4))
	for range 100 {
		goal := puzzletest.Shuffled(source, puzzle.Shape{Rows: 2 + source.IntN(11), Cols: 2 + source.IntN(11)})
		far := tilestar.Problem{Start: puzzle.Random(source, goal), Goal: goal}
		near := tilestar.Problem{Start: puzzletest.Walk(source, goal, source.IntN(30)), Goal: goal}
		exact, _ := tilestar.Solve(t.Context(), near, tilestar.Options{Algorithm: tilestar.IDAStar})
		for _, algorithm := range []tilestar.Algorithm{tilestar.Auto, tilestar.Beam, tilestar.Reduce} {
			solver := newSolver(t, tilestar.Options{Algorithm: algorithm, NodeLimit: 1 + source.Int64N(10_000)})
			checkSound(t, solve(t, solver, near.Start, near.Goal), exact.Cost)
			checkSound(t, solve(t, solver, far.Start, far.Goal), 1<<30)
		}
		checkOptimal(t, solve(t, newSolver(t, tilestar.Options{}), near.Start, near.Goal), exact.Cost)
	}
}

func TestEachImprovementIsReportedAndTheBestSurvivesAnInterrupt(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	var costs []int
	r, err := tilestar.Solve(ctx, randomProblems(8, 8, 1)[0], tilestar.Options{Improved: func(r tilestar.Result) {
		checkSound(t, r, r.Cost)
		costs = append(costs, r.Cost)
		if len(costs) == 3 {
			interrupt()
		}
	}})
	checkSound(t, r, r.Cost)
	if err != nil || len(costs) != 3 || costs[0] <= costs[1] || costs[1] <= costs[2] || r.Cost != costs[2] || r.Optimal {
		t.Errorf("the costs were %v, and then %d (%v)", costs, r.Cost, err)
	}
}

func TestOptimalStopsWithTheBestSoFarAndResumesFromIt(t *testing.T) {
	hard := randomProblems(7, 7, 1)[0]
	options := tilestar.Options{NodeLimit: 100_000, Checkpoint: filepath.Join(t.TempDir(), "saved")}
	first := solve(t, newSolver(t, options), hard.Start, hard.Goal)
	options.NodeLimit, options.Optimal = 1, true
	r := solve(t, newSolver(t, options), hard.Start, hard.Goal)
	if r.Status != tilestar.Stopped || !errors.Is(r.Reason, tilestar.ErrNodeLimit) || r.Cost != first.Cost || r.LowerBound < first.LowerBound {
		t.Errorf("%s (%v) with %d moves, after %d", r.Status, r.Reason, r.Cost, first.Cost)
	}
}

func TestShortResumedRunsFinishTheProof(t *testing.T) {
	p := randomProblems(3, 4, 1)[0]
	options := tilestar.Options{Heuristic: tilestar.Manhattan, Optimal: true, NodeLimit: 5000, Checkpoint: filepath.Join(t.TempDir(), "saved")}
	for range 2000 {
		if solve(t, newSolver(t, options), p.Start, p.Goal).Optimal {
			return
		}
	}
	t.Error("the proof does not advance")
}

func TestAHopelessSearchEndsByItself(t *testing.T) {
	hard := randomProblems(9, 9, 1)[0]
	checkSound(t, solve(t, newSolver(t, tilestar.Options{MemoryLimit: 1 << 19}), hard.Start, hard.Goal), 1<<30)
}

func TestWhereNoSolutionFitsTheSearchIsStopped(t *testing.T) {
	long := randomProblems(2, 32768, 1)[0]
	for _, algorithm := range []tilestar.Algorithm{tilestar.Auto, tilestar.Beam, tilestar.Reduce} {
		r := solve(t, newSolver(t, tilestar.Options{Algorithm: algorithm, MemoryLimit: 16 << 20}), long.Start, long.Goal)
		if r.Status != tilestar.Stopped || !errors.Is(r.Reason, tilestar.ErrMemoryLimit) || r.Moves != nil || r.LowerBound < 1e8 {
			t.Errorf("%s: %s (%v) with a bound of %d", algorithm, r.Status, r.Reason, r.LowerBound)
		}
	}
}
