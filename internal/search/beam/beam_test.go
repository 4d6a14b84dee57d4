package beam

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/heuristic/network"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/puzzle"
)

// run returns the solution of a pass. It checks that the moves reach the goal, and that all memory is released.
func run(t *testing.T, p Pass, threads int, start, goal puzzle.Board) puzzle.Path {
	t.Helper()
	p.Network = network.Trained()
	p.Meter = search.NewMeter(t.Context())
	p.Cores = search.NewCores(threads)
	p.Budget = memory.NewBudget(1 << 30)
	builder := search.NewPathBuilder(p.Meter, p.Budget)
	if _, err := p.Run(canonical.NewProblem(start, goal, 0), builder); err != nil {
		t.Fatal(err)
	}
	if end, err := start.Apply(builder.Moves...); end != goal {
		t.Fatalf("from %v to %v, the moves end at %v (%v)", start, goal, end, err)
	}
	builder.Free()
	if held := p.Budget.Limit() - p.Budget.Left(); held != 0 {
		t.Errorf("%d bytes were not released", held)
	}
	return builder.Moves
}

func TestAPassFinishesOnAnyBoard(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		goal := puzzletest.Shuffled(source, puzzle.Shape{Rows: 2 + source.IntN(14), Cols: 2 + source.IntN(9)})
		pass := Pass{Width: 1 + source.IntN(12)}
		if source.IntN(4) == 0 {
			pass.Deadline = time.Now()
		}
		run(t, pass, 1, puzzle.Random(source, goal), goal)
	}
}

func TestThreadsDoNotChangeTheSolution(t *testing.T) {
	goal, _ := puzzle.First.Board(puzzle.Shape{Rows: 5, Cols: 5})
	start := puzzle.Random(rand.New(rand.NewPCG(2, 2)), goal)
	pass := Pass{Width: 3000} // wide enough for two chunks
	one := run(t, pass, 1, start, goal)
	three := run(t, pass, 3, start, goal)
	if !slices.Equal(one, three) {
		t.Errorf("%v with one thread, and %v with three", one, three)
	}
}

func TestSolutionsAreShort(t *testing.T) {
	source := rand.New(rand.NewPCG(3, 3))
	for _, c := range []struct {
		side, width int
		maxRatio    float64 // of the moves to the Manhattan distance
	}{
		{side: 8, width: widestNarrowBeam, maxRatio: 1.55},
		{side: 10, width: widestNarrowBeam + 1, maxRatio: 1.5},
		{side: 20, width: 8, maxRatio: 1.7},
		{side: 20, width: 128, maxRatio: 1.55},
		{side: 40, width: 50, maxRatio: 1.6},
	} {
		goal, _ := puzzle.First.Board(puzzle.Shape{Rows: c.side, Cols: c.side})
		start := puzzle.Random(source, goal)
		distance := heuristic.NewManhattan(goal.Shape(), 0).Estimate(canonical.NewProblem(start, goal, 0).Tiles)
		moves := run(t, Pass{Width: c.width}, 1, start, goal)
		if float64(len(moves)) > c.maxRatio*float64(distance) {
			t.Errorf("%v: %d moves for a distance of %d", goal.Shape(), len(moves), distance)
		}
	}
}
