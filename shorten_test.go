package tilestar_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

func solverWithoutCache(t *testing.T, options tilestar.Options) *tilestar.Solver {
	t.Helper()
	options.CacheDir = t.TempDir()
	solver, err := tilestar.NewSolver(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(solver.Close)
	return solver
}

// wander returns a problem, and a solution of it that is a random walk.
func wander(source *rand.Rand, shape puzzle.Shape, length int) (p tilestar.Problem, moves puzzle.Path) {
	p.Start = puzzletest.Shuffled(source, shape)
	p.Goal = p.Start
	for len(moves) < length {
		m := puzzle.Move(source.IntN(4))
		if next, err := p.Goal.Apply(m); err == nil {
			p.Goal = next
			moves = append(moves, m)
		}
	}
	return p, moves
}

// takeShortcuts checks that each shortcut does what it says, and returns the moves with all of them.
func takeShortcuts(t *testing.T, start puzzle.Board, costs puzzle.Costs, moves puzzle.Path, shortcuts []tilestar.Shortcut) (taken puzzle.Path) {
	t.Helper()
	next := 0
	for _, s := range shortcuts {
		before, _ := start.Apply(moves[:s.First-1]...)
		stretch := moves[s.First-1 : s.Last]
		want, _ := before.Apply(stretch...)
		got, err := before.Apply(s.Moves...)
		saving := costs.OfPath(before, stretch) - costs.OfPath(before, s.Moves)
		if err != nil || got != want || s.Saving != saving || saving <= 0 || s.First <= next {
			t.Fatalf("%v under %q, in %v: %+v is no shortcut", start, costs, moves, s)
		}
		taken = slices.Concat(taken, moves[next:s.First-1], s.Moves)
		next = s.Last
	}
	return append(taken, moves[next:]...)
}

var kindsOfCosts = []puzzle.Costs{{}, {Metric: puzzle.MultiTile}, {ByNumber: true}}

func TestShorteningIsTheGivenMovesWithTrueShortcuts(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for i := range 60 {
		costs := kindsOfCosts[i%len(kindsOfCosts)]
		shape := puzzle.Shape{Rows: 1 + source.IntN(7), Cols: 2 + source.IntN(6)}
		problem, moves := wander(source, shape, source.IntN(300))
		solver := solverWithoutCache(t, tilestar.Options{Costs: costs, NodeLimit: 1 << source.IntN(16)})
		s, err := solver.Shorten(t.Context(), problem, moves)
		if err != nil {
			t.Fatal(err)
		}
		taken := takeShortcuts(t, problem.Start, costs, moves, s.Shortcuts)
		given := costs.OfPath(problem.Start, moves)
		if r := s.Result; r.Status != tilestar.Solved || !slices.Equal(r.Moves, taken) || r.Cost > given || s.GivenCost != given {
			t.Fatalf("%v under %q: %v at %d became %v at %d, %s", problem.Start, costs, moves, given, r.Moves, r.Cost, r.Status)
		}
	}
}

func TestShorteningReachesTheOptimumAndKeepsAnOptimalSolution(t *testing.T) {
	source := rand.New(rand.NewPCG(2, 2))
	for _, costs := range kindsOfCosts {
		solver := solverWithoutCache(t, tilestar.Options{Costs: costs})
		problem, moves := wander(source, puzzle.Shape{Rows: 2, Cols: 3}, 200)
		want := puzzletest.CheapestCosts(problem.Goal, costs)[problem.Start]
		s, err := solver.Shorten(t.Context(), problem, moves)
		if err != nil || !s.Result.Optimal || s.Result.Cost != want {
			t.Fatalf("under %q: got a cost of %d (%v), want %d", costs, s.Result.Cost, err, want)
		}
		again, _ := solver.Shorten(t.Context(), problem, s.Result.Moves)
		if len(again.Shortcuts) > 0 || !slices.Equal(again.Result.Moves, s.Result.Moves) {
			t.Errorf("under %q: the optimal %v became %v", costs, s.Result.Moves, again.Result.Moves)
		}
	}
}

func lineByLine(t *testing.T) tilestar.Result {
	t.Helper()
	goal, _ := puzzle.Last.Board(puzzle.Shape{Rows: 10, Cols: 10})
	problem := tilestar.Problem{Start: puzzle.Random(rand.New(rand.NewPCG(3, 3)), goal)}
	result, err := tilestar.Solve(t.Context(), problem, tilestar.Options{Algorithm: tilestar.Reduce})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestALineByLineSolutionLosesMuch(t *testing.T) {
	given := lineByLine(t)
	s, err := solverWithoutCache(t, tilestar.Options{NodeLimit: 100_000}).Shorten(t.Context(), given.Problem, given.Moves)
	if err != nil || s.Result.Optimal || s.Result.Cost > given.Cost*6/10 {
		t.Errorf("%d moves became %d (%v)", given.Cost, s.Result.Cost, err)
	}
}

func TestShorteningThatIsCancelledLosesNothing(t *testing.T) {
	given := lineByLine(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s, err := solverWithoutCache(t, tilestar.Options{}).Shorten(ctx, given.Problem, given.Moves)
	if err != nil || !slices.Equal(s.Result.Moves, given.Moves) {
		t.Errorf("%d moves became %d (%v)", given.Cost, s.Result.Cost, err)
	}
}

func TestOnlyASolutionIsShortened(t *testing.T) {
	solver := solverWithoutCache(t, tilestar.Options{})
	problem := tilestar.Problem{Start: puzzletest.Board(t, "1 2/0 3")}
	for _, moves := range []puzzle.Path{nil, {puzzle.Up}, {puzzle.Left}} {
		if _, err := solver.Shorten(t.Context(), problem, moves); !errors.Is(err, tilestar.ErrNotASolution) {
			t.Errorf("%v: got %v", moves, err)
		}
	}
}

func TestAReviewHasShortcutsOnlyWhereItHasNoProof(t *testing.T) {
	problem, moves := wander(rand.New(rand.NewPCG(4, 4)), puzzle.Shape{Rows: 7, Cols: 7}, 600)
	for _, costs := range kindsOfCosts {
		solver := solverWithoutCache(t, tilestar.Options{Costs: costs, NodeLimit: 3000})
		review, err := solver.Review(t.Context(), problem, moves)
		if err != nil || len(review.Shortcuts) == 0 {
			t.Fatalf("under %q there is no shortcut (%v)", costs, err)
		}
		takeShortcuts(t, problem.Start, costs, moves[:review.Unjudged], review.Shortcuts)
	}
}

func TestStretchesGetTheirShareOfTheNodesAndTheirGainIsAnnounced(t *testing.T) {
	// The whole of so large a board cannot be solved afresh in so few nodes.
	goal, _ := puzzle.Last.Board(puzzle.Shape{Rows: 40, Cols: 40})
	problem := tilestar.Problem{Start: puzzle.Random(rand.New(rand.NewPCG(5, 5)), goal)}
	given, err := tilestar.Solve(t.Context(), problem, tilestar.Options{Algorithm: tilestar.Reduce})
	if err != nil {
		t.Fatal(err)
	}
	// Two laps around four cells do the same as one lap the other way, and pass no board twice.
	var laps puzzle.Path
	if err := laps.UnmarshalText([]byte("ULDRULDR")); err != nil {
		t.Fatal(err)
	}
	given.Start, _ = given.Start.Apply(laps.Reversed()...)
	moves := slices.Concat(laps, given.Moves)

	unsearched, _ := solverWithoutCache(t, tilestar.Options{NodeLimit: 1}).Shorten(t.Context(), given.Problem, moves)
	announced := 0
	options := tilestar.Options{NodeLimit: 20_000, Threads: 1, Improved: func(r tilestar.Result) { announced = r.Cost }}
	s, err := solverWithoutCache(t, options).Shorten(t.Context(), given.Problem, moves)
	if err != nil || s.Result.Cost >= unsearched.Result.Cost || announced != s.Result.Cost {
		t.Errorf("%d moves became %d, and %d were announced (%v)", unsearched.Result.Cost, s.Result.Cost, announced, err)
	}
}

func TestShorteningUnderClassesProvesOnlyTheLeastCost(t *testing.T) {
	source := rand.New(rand.NewPCG(6, 6))
	for i := range 60 {
		costs := kindsOfCosts[i%2] // classes go with no costs by tile
		goal, classes := puzzletest.AnyClasses(source, puzzle.Shape{Rows: 1 + source.IntN(2), Cols: 3})
		problem := tilestar.Problem{Start: goal, Goal: goal, Classes: classes}
		var away puzzle.Path
		for range 80 {
			m := puzzle.Move(source.IntN(4))
			if next, err := problem.Start.Apply(m); err == nil {
				problem.Start = next
				away = append(away, m)
			}
		}
		hasFewNodes := source.IntN(2) == 0
		options := tilestar.Options{Costs: costs}
		if hasFewNodes {
			options.NodeLimit = 1 << source.IntN(5)
		}
		s, err := solverWithoutCache(t, options).Shorten(t.Context(), problem, away.Reversed())
		least := puzzletest.ClassDistances(goal, classes, costs)[problem.Start]
		r := s.Result
		if err != nil || r.LowerBound > least || r.Cost > s.GivenCost || r.Optimal && r.Cost != least || !hasFewNodes && !r.Optimal {
			t.Fatalf("%v to %v under %q: got %d to %d (%v), want %d", problem.StartFace(), problem.GoalFace(), costs, r.LowerBound, r.Cost, err, least)
		}
	}
}
