package heuristic

import (
	"testing"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

// fromWeakest returns the heuristics, each of which is at least the one before.
func fromWeakest(shape puzzle.Shape, blank int) []Heuristic {
	return []Heuristic{Zero{}, Misplaced{blank}, NewManhattan(shape, blank), NewConflict(shape, blank)}
}

func TestAdmissibleOnWholeBoards(t *testing.T) {
	for _, text := range []string{"1 2 3/8 0 4/7 6 5", "3 0 5 1/7 2 6 4", "1 2/3 4/5 6/7 0", "2 0 1 3"} {
		goal := puzzletest.Board(t, text)
		heuristics := fromWeakest(goal.Shape(), goal.Blank())
		for board, distance := range puzzletest.Distances(goal) {
			p, weaker := canonical.NewProblem(board, goal, 0), 0
			for _, h := range heuristics {
				estimate := h.Estimate(p.Tiles)
				if estimate < weaker || estimate > distance {
					t.Fatalf("%T gives %d for %v, which is %d from %v", h, estimate, board, distance, goal)
				}
				weaker = estimate
				checkChanges(t, h, p, estimate)
			}
		}
	}
}

func checkChanges(t *testing.T, h Heuristic, p canonical.Problem, estimate int) {
	for m := range puzzle.Right + 1 {
		if from, ok := p.Shape.Step(p.Blank, m); ok {
			after := estimate + h.Change(p.Tiles, from, p.Blank)
			p.Tiles[from], p.Tiles[p.Blank] = p.Tiles[p.Blank], p.Tiles[from]
			if want := h.Estimate(p.Tiles); after != want {
				t.Fatalf("%T changes to %d for %v, not %d", h, after, p.Tiles, want)
			}
			p.Tiles[from], p.Tiles[p.Blank] = p.Tiles[p.Blank], p.Tiles[from]
		}
	}
}

func TestKnownValues(t *testing.T) {
	for _, c := range []struct {
		start string
		goal  puzzle.Goal
		want  [4]int
	}{
		{"1 0 2/3 4 5/6 7 8", puzzle.First, [4]int{0, 1, 1, 1}},                    // the blank is not counted
		{"8 7 0/6 5 4/3 2 1", puzzle.Last, [4]int{0, 7, 20, 26}},                   // three in conflict cost two, not three
		{"2 1 4 3/5 6 7 8/9 10 11 12/13 14 15 0", puzzle.Last, [4]int{0, 4, 4, 8}}, // separate conflicts add up
	} {
		start := puzzletest.Board(t, c.start)
		goal, _ := c.goal.Board(start.Shape())
		for i, h := range fromWeakest(goal.Shape(), goal.Blank()) {
			if got := h.Estimate(canonical.NewProblem(start, goal, 0).Tiles); got != c.want[i] {
				t.Errorf("%T gives %d for %v, want %d", h, got, start, c.want[i])
			}
		}
	}
}
