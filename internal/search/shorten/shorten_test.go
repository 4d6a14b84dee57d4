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

// shorten calls Path, and checks that the result is no longer than the moves and ends at the same board.
func shorten(t *testing.T, start puzzle.Board, moves puzzle.Path) puzzle.Path {
	t.Helper()
	goal, _ := start.Apply(moves...)
	problem := canonical.NewProblem(start, goal, 0)
	short := Path(problem, slices.Clone(moves), search.NewMeter(t.Context()), time.Now().Add(time.Hour))
	end, err := start.Apply(short...)
	if end != goal || len(short) > len(moves) {
		t.Fatalf("from %v, %v became %v (%v)", start, moves, short, err)
	}
	return short
}

// randomMoves returns legal moves, which may undo each other.
func randomMoves(source *rand.Rand, start puzzle.Board, count int) (moves puzzle.Path) {
	blank := start.Blank()
	for len(moves) < count {
		m := puzzle.Move(source.IntN(4))
		if next, ok := start.Shape().Step(blank, m); ok {
			blank = next
			moves = append(moves, m)
		}
	}
	return moves
}

func TestRandomWalksKeepTheirEnds(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		start := puzzletest.Shuffled(source, puzzle.Shape{Rows: 1 + source.IntN(8), Cols: 2 + source.IntN(8)})
		shorten(t, start, randomMoves(source, start, source.IntN(500)))
	}
	start := puzzletest.Shuffled(source, puzzle.Shape{Rows: 9, Cols: 9})
	shorten(t, start, randomMoves(source, start, 8*longestCycle))
}

func parseMoves(t *testing.T, letters string) (moves puzzle.Path) {
	t.Helper()
	if err := moves.UnmarshalText([]byte(letters)); err != nil {
		t.Fatal(err)
	}
	return moves
}

func TestALongCycleIsCutOut(t *testing.T) {
	// Seven laps around the edge bring its seven tiles back to where they were.
	moves := append(slices.Repeat(parseMoves(t, "RRDDLLUU"), 7), puzzle.Down)
	short := shorten(t, puzzletest.Board(t, "0 1 2/3 4 5/6 7 8"), moves)
	if short.String() != "D" {
		t.Errorf("got %v, want D", short)
	}
}

func TestADetourIsSolvedAgain(t *testing.T) {
	// Two laps around four cells do the same as one lap in the other direction.
	short := shorten(t, puzzletest.Board(t, "0 1 2/3 4 5/6 7 8"), parseMoves(t, "RDLURDLU"))
	if short.String() != "DRUL" {
		t.Errorf("got %v, want DRUL", short)
	}
}
