package prune

import (
	"testing"

	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

func build(t *testing.T, shape puzzle.Shape, depth int) Automaton {
	t.Helper()
	automaton, err := Build(t.Context(), shape, depth, 2)
	if err != nil {
		t.Fatal(err)
	}
	return automaton
}

// A breadth-first search that tries moves in the order U, D, L, R reaches each board by the first
// of its shortest paths. No automaton may forbid a move of such a path.
func TestFirstShortestPathsSurvive(t *testing.T) {
	type states struct{ built, noReturn int32 }
	for _, text := range []string{"0 1 2/3 4 5/6 7 8", "1 2/3 0/4 5/6 7", "1 0/2 3"} {
		start := puzzletest.Board(t, text)
		built := build(t, start.Shape(), 14)
		noReturn := NoReturn(start.Shape())

		startState := int32(start.Blank())
		statesAt := map[puzzle.Board]states{start: {built: startState, noReturn: startState}}
		for queue := []puzzle.Board{start}; len(queue) > 0; queue = queue[1:] {
			parent := queue[0]
			before := statesAt[parent]
			for move := range puzzle.Right + 1 {
				child, err := parent.Apply(move)
				if err != nil {
					continue
				}
				if _, seen := statesAt[child]; seen {
					continue
				}
				after := states{built: built[before.built][move], noReturn: noReturn[before.noReturn][move]}
				if after.built == Forbidden || after.noReturn == Forbidden {
					t.Fatalf("from %v, the first shortest path to %v is forbidden", start, child)
				}
				statesAt[child] = after
				queue = append(queue, child)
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
	var visit func(board puzzle.Board, state int32, movesLeft int)
	visit = func(board puzzle.Board, state int32, movesLeft int) {
		if seen[board] {
			t.Fatalf("%v is reached twice", board)
		}
		seen[board] = true
		if movesLeft == 0 {
			return
		}
		for move, nextState := range automaton[state] {
			if nextState == Forbidden {
				continue
			}
			child, err := board.Apply(puzzle.Move(move))
			if err != nil {
				t.Fatal(err)
			}
			visit(child, nextState, movesLeft-1)
		}
	}
	visit(start, int32(start.Blank()), depth)
}
