package prune

import (
	"testing"

	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

// A breadth-first search in the order U, D, L, R reaches each board by its first shortest path.
func TestFirstShortestPathsSurvive(t *testing.T) {
	for _, text := range []string{"0 1 2/3 4 5/6 7 8", "1 2/3 0/4 5/6 7", "1 0/2 3"} {
		start := puzzletest.Board(t, text)
		deep, err := Build(t.Context(), start.Shape(), 14, 2)
		if err != nil {
			t.Fatal(err)
		}
		shallow, home := NoReturn(start.Shape()), int32(start.Blank())
		states := map[puzzle.Board][2]int32{start: {home, home}}
		for queue := []puzzle.Board{start}; len(queue) > 0; queue = queue[1:] {
			for m := range puzzle.Right + 1 {
				next, err := queue[0].Apply(m)
				if _, seen := states[next]; err != nil || seen {
					continue
				}
				state := [2]int32{deep[states[queue[0]][0]][m], shallow[states[queue[0]][1]][m]}
				if state[0] == Forbidden || state[1] == Forbidden {
					t.Fatalf("from %v, the first shortest path to %v is forbidden", start, next)
				}
				states[next], queue = state, append(queue, next)
			}
		}
	}
}

func TestNoDuplicatesWithinTheDepth(t *testing.T) {
	const depth = 12
	start := puzzletest.Board(t, "1 2 3 4/5 0 6 7/8 9 10 11/12 13 14 15")
	automaton, err := Build(t.Context(), start.Shape(), depth, 1)
	if err != nil {
		t.Fatal(err)
	}
	seen := map[puzzle.Board]bool{}
	var visit func(board puzzle.Board, state int32, left int)
	visit = func(board puzzle.Board, state int32, left int) {
		if seen[board] {
			t.Fatalf("%v is reached twice", board)
		}
		seen[board] = true
		for m, next := range automaton[state] {
			if next != Forbidden && left > 0 {
				child, err := board.Apply(puzzle.Move(m))
				if err != nil {
					t.Fatal(err)
				}
				visit(child, next, left-1)
			}
		}
	}
	visit(start, int32(start.Blank()), depth)
}
