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

func run(t *testing.T, p Pass, threads int, start, goal puzzle.Board) puzzle.Path {
	t.Helper()
	p.Network, p.Meter, p.Cores, p.Budget = network.Trained(), search.NewMeter(t.Context()), search.NewCores(threads), memory.NewBudget(1<<30)
	trail := search.NewTrail(p.Meter, p.Budget)
	if _, err := p.Run(canonical.NewProblem(start, goal, 0), trail); err != nil {
		t.Fatal(err)
	}
	if end, err := start.Apply(trail.Moves...); end != goal {
		t.Fatalf("from %v to %v, the moves end at %v (%v)", start, goal, end, err)
	}
	if trail.Free(); p.Budget.Left() != p.Budget.Limit() {
		t.Errorf("%d bytes were not released", p.Budget.Limit()-p.Budget.Left())
	}
	return trail.Moves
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
	if one, three := run(t, Pass{Width: 3000}, 1, start, goal), run(t, Pass{Width: 3000}, 3, start, goal); !slices.Equal(one, three) {
		t.Errorf("%v with one thread, and %v with three", one, three)
	}
}

func TestSolutionsAreShort(t *testing.T) {
	source := rand.New(rand.NewPCG(3, 3))
	for side, ratio := range map[int]float64{8: 1.7, 40: 2} {
		goal, _ := puzzle.First.Board(puzzle.Shape{Rows: side, Cols: side})
		start := puzzle.Random(source, goal)
		distance := heuristic.NewManhattan(goal.Shape(), 0).Estimate(canonical.NewProblem(start, goal, 0).Tiles)
		if moves := run(t, Pass{Width: 2000 / side}, 1, start, goal); float64(len(moves)) > ratio*float64(distance) {
			t.Errorf("%v: %d moves for a distance of %d", goal.Shape(), len(moves), distance)
		}
	}
}
