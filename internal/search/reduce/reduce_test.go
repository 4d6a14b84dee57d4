package reduce

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/puzzle"
)

// solveRandom solves a random start for a random goal, and checks that the moves reach that goal.
func solveRandom(t *testing.T, source *rand.Rand, shape puzzle.Shape, memoryLimit int64) (length int, err error) {
	t.Helper()
	goal := puzzletest.Shuffled(source, shape)
	start := puzzle.Random(source, goal)
	builder := search.NewPathBuilder(search.NewMeter(t.Context()), memory.NewBudget(memoryLimit))
	if err := Solve(canonical.NewProblem(start, goal, 0), builder); err != nil {
		return 0, err
	}
	if end, err := start.Apply(builder.Moves...); end != goal {
		t.Fatalf("from %v to %v, the moves end at %v (%v)", start, goal, end, err)
	}
	return len(builder.Moves), nil
}

func TestEveryShapeAndGoal(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		shape := puzzle.Shape{Rows: 1 + source.IntN(9), Cols: 2 + source.IntN(8)}
		if _, err := solveRandom(t, source, shape, 0); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLengthGrowsWithTheCubeOfTheSide(t *testing.T) {
	const side = 60
	length, err := solveRandom(t, rand.New(rand.NewPCG(2, 2)), puzzle.Shape{Rows: side, Cols: side}, 1<<30)
	if err != nil || length > 3*side*side*side {
		t.Errorf("%d moves (%v)", length, err)
	}
}

func TestASolutionThatDoesNotFitIsGivenUp(t *testing.T) {
	_, err := solveRandom(t, rand.New(rand.NewPCG(3, 3)), puzzle.Shape{Rows: 2, Cols: 32768}, 8<<20)
	if !errors.Is(err, memory.ErrLimit) {
		t.Errorf("got %v, want the memory limit", err)
	}
}
