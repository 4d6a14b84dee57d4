package shorten

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/puzzle"
)

func shorten(t *testing.T, start puzzle.Board, moves puzzle.Path) puzzle.Path {
	t.Helper()
	goal, _ := start.Apply(moves...)
	short := Path(canonical.NewProblem(start, goal, 0), slices.Clone(moves), search.NewMeter(t.Context()), time.Now().Add(time.Hour))
	if end, err := start.Apply(short...); end != goal || len(short) > len(moves) {
		t.Fatalf("from %v, %v became %v (%v)", start, moves, short, err)
	}
	return short
}

func wander(source *rand.Rand, start puzzle.Board, count int) (moves puzzle.Path) {
	for blank := start.Blank(); len(moves) < count; {
		m := puzzle.Move(source.IntN(4))
		if next, ok := start.Shape().Step(blank, m); ok {
			blank, moves = next, append(moves, m)
		}
	}
	return moves
}

func TestRandomWalksKeepTheirEnds(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		start := puzzletest.Shuffled(source, puzzle.Shape{Rows: 1 + source.IntN(8), Cols: 2 + source.IntN(8)})
		shorten(t, start, wander(source, start, source.IntN(500)))
	}
	start := puzzletest.Shuffled(source, puzzle.Shape{Rows: 9, Cols: 9})
	shorten(t, start, wander(source, start, 8*longestCycle))
}

func TestALongCycleIsCutOut(t *testing.T) {
	start := puzzletest.Board(t, "0 1 2/3 4 5/6 7 8")
	var lap puzzle.Path
	_ = lap.UnmarshalText([]byte("RRDDLLUU"))
	if short := shorten(t, start, append(slices.Repeat(lap, 7), puzzle.Down)); short.String() != "D" {
		t.Errorf("got %v", short)
	}
}

func TestADetourIsSolvedAgain(t *testing.T) {
	var twoLaps puzzle.Path
	_ = twoLaps.UnmarshalText([]byte("RDLURDLU"))
	if short := shorten(t, puzzletest.Board(t, "0 1 2/3 4 5/6 7 8"), twoLaps); short.String() != "DRUL" {
		t.Errorf("got %v", short)
	}
}
