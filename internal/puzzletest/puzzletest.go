// Package puzzletest holds what tests share: exact distances that are too simple
// to be wrong, and a reader for tables of boards.
package puzzletest

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tilestar/tilestar/puzzle"
)

// Distances returns the distance of every board that can reach goal.
func Distances(goal puzzle.Board) map[puzzle.Board]int {
	distances := map[puzzle.Board]int{goal: 0}
	for queue := []puzzle.Board{goal}; len(queue) > 0; queue = queue[1:] {
		for m := range puzzle.Right + 1 {
			if _, onBoard := goal.Shape().Step(queue[0].Blank(), m); !onBoard {
				continue
			}
			next, _ := queue[0].Apply(m)
			if _, seen := distances[next]; !seen {
				distances[next], queue = distances[queue[0]]+1, append(queue, next)
			}
		}
	}
	return distances
}

// Shuffled returns any arrangement of a shape, solvable or not.
func Shuffled(source *rand.Rand, shape puzzle.Shape) puzzle.Board {
	board, _ := puzzle.New(shape, source.Perm(shape.Cells()))
	return board
}

// Walk returns the board after some random moves, none of which undoes the last.
func Walk(source *rand.Rand, board puzzle.Board, moves int) puzzle.Board {
	for previous := board; moves > 0; {
		if next, err := board.Apply(puzzle.Move(source.IntN(4))); err == nil && next != previous {
			board, previous, moves = next, board, moves-1
		}
	}
	return board
}

// Board reads a board such as "1 2/3 0".
func Board(t testing.TB, text string) puzzle.Board {
	t.Helper()
	return Shaped(t, strings.Count(text, "/")+1, strings.ReplaceAll(text, "/", " "))
}

// Shaped reads a flat list as a board with the given number of rows.
func Shaped(t testing.TB, rows int, text string) puzzle.Board {
	t.Helper()
	var tiles []int
	for field := range strings.FieldsSeq(text) {
		tiles = append(tiles, Number(t, field))
	}
	board, err := puzzle.New(puzzle.Shape{Rows: rows, Cols: len(tiles) / rows}, tiles)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

// Number reads a whole number.
func Number(t testing.TB, text string) int {
	t.Helper()
	n, err := strconv.Atoi(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// Table returns the rows of a tab-separated file, by the names in its header.
func Table(t testing.TB, path string) (rows []map[string]string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for line := range strings.Lines(string(text)) {
		switch fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t"); {
		case strings.HasPrefix(line, "#"):
		case names == nil:
			names = fields
		default:
			row := map[string]string{}
			for i, field := range fields {
				row[names[i]] = field
			}
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		t.Fatalf("%s has no rows", path)
	}
	return rows
}

// Public returns the path of a public data set, or skips the test if they are not at hand.
func Public(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("TILESTAR_TESTDATA")
	if dir == "" {
		t.Skip("set TILESTAR_TESTDATA to a folder with the public data sets")
	}
	return filepath.Join(dir, name)
}

// Neighbours returns the boards that one move reaches, and what each move costs.
func Neighbours(b puzzle.Board, costs puzzle.Costs) map[puzzle.Board]int {
	neighbours := map[puzzle.Board]int{}
	for m := range puzzle.Right + 1 {
		for moves := (puzzle.Path{m}); len(moves) == 1 || costs.Metric == puzzle.MultiTile; moves = append(moves, m) {
			next, err := b.Apply(moves...)
			if err != nil {
				break
			}
			neighbours[next] = costs.OfPath(b, moves)
		}
	}
	return neighbours
}

// CheapestCosts is [Distances] under any costs. It lowers them until none can be lowered.
func CheapestCosts(goal puzzle.Board, costs puzzle.Costs) map[puzzle.Board]int {
	least := map[puzzle.Board]int{goal: 0}
	for queue := []puzzle.Board{goal}; len(queue) > 0; queue = queue[1:] {
		for next, cost := range Neighbours(queue[0], costs) {
			if known, seen := least[next]; !seen || least[queue[0]]+cost < known {
				least[next], queue = least[queue[0]]+cost, append(queue, next)
			}
		}
	}
	return least
}
