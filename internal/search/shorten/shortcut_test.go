package shorten

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

// mostSaving tries every choice of shortcuts that begin at or after a move.
func mostSaving(shortcuts []Shortcut, from int) (most int) {
	for _, s := range shortcuts {
		if s.From >= from {
			most = max(most, s.Saving+mostSaving(shortcuts, s.To))
		}
	}
	return most
}

func TestTheBestShortcutsAreChosen(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		shortcuts := make([]Shortcut, source.IntN(10))
		for i := range shortcuts {
			from := source.IntN(20)
			shortcuts[i] = Shortcut{From: from, To: from + 1 + source.IntN(8), Saving: 1 + source.IntN(5)}
		}
		saving, end := 0, 0
		for _, s := range bestApart(shortcuts) {
			if s.From < end {
				t.Fatalf("%v: the choice overlaps", shortcuts)
			}
			saving, end = saving+s.Saving, s.To
		}
		if want := mostSaving(shortcuts, 0); saving != want {
			t.Fatalf("%v: the choice saves %d, want %d", shortcuts, saving, want)
		}
	}
}

func TestEachPathKeepsWhatItDoesBetter(t *testing.T) {
	start := puzzletest.Board(t, "0 1 2/3 4 5/6 7 8")
	p := canonical.NewProblem(start, start, grid.Unchanged)
	moves, other := parseMoves(t, "RDUR"+"DD"), parseMoves(t, "RR"+"DLRD")
	if got := Take(moves, Compare(p, moves, other)); got.String() != "RRDD" {
		t.Errorf("got %v", got)
	}
}

func TestLongPathsAreComparedAtSomeBoards(t *testing.T) {
	source := rand.New(rand.NewPCG(2, 2))
	start := puzzletest.Shuffled(source, puzzle.Shape{Rows: 8, Cols: 8})
	other := randomMoves(source, start, 3*mostStops)
	middle := len(other) / 2
	moves := slices.Insert(slices.Clone(other), middle, other[middle], other[middle].Opposite())
	shortcuts := Compare(canonical.NewProblem(start, start, grid.Unchanged), moves, other)
	want, _ := start.Apply(moves...)
	taken := Take(moves, shortcuts)
	if got, _ := start.Apply(taken...); got != want || len(taken) > len(other) {
		t.Errorf("%d moves became %d, and the end is right: %t", len(moves), len(taken), got == want)
	}
}

func TestAPathThatGoesRoundInCirclesIsComparedInLittleMemory(t *testing.T) {
	start := puzzletest.Board(t, "0 1/2 3")
	moves := slices.Repeat(puzzle.Path{puzzle.Right, puzzle.Left}, 8*mostStops)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	shortcuts := Compare(canonical.NewProblem(start, start, grid.Unchanged), moves, moves)
	runtime.ReadMemStats(&after)
	if bytes := after.TotalAlloc - before.TotalAlloc; bytes > uint64(len(moves)) {
		t.Errorf("%d moves took %d bytes", len(moves), bytes)
	}
	if left := Take(moves, shortcuts); len(left) > 0 {
		t.Errorf("%d moves are left", len(left))
	}
}
