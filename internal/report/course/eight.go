// Package course writes the reports of the two assignments that tilestar began
// as: the 8-puzzle (mp1) and the seventeen-tile puzzle (hw1).
package course

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/puzzle"
)

// EightShape is the shape of the 8-puzzle.
var EightShape = puzzle.Shape{Rows: 3, Cols: 3}

// A Rule says how the 8-puzzle is searched and its states are counted.
type Rule string

// The rules. The zero Rule is Handout where that finds a shortest path, and otherwise Textbook.
const (
	Handout  Rule = "handout"  // the search that gives the counts in the assignment's handout
	Textbook Rule = "textbook" // A* with Manhattan distance
)

// An EightRun is a path to the goal, and the number of states visited on the way.
type EightRun struct {
	Moves   puzzle.Path
	Visited int64
}

// SolveEight solves an 8-puzzle for the goal with the blank first. If the
// handout's rule misses the shortest path, it says so through note.
func SolveEight(ctx context.Context, start puzzle.Board, rule Rule, note func(string)) (EightRun, error) {
	goal, _ := puzzle.First.Board(EightShape) // the shape is valid
	options := tilestar.Options{Algorithm: tilestar.AStar, Heuristic: tilestar.Manhattan}
	result, err := tilestar.Solve(ctx, tilestar.Problem{Start: start, Goal: goal}, options)
	if err != nil {
		return EightRun{}, err
	}
	// The goal is visited too, though it is not added to the closed list.
	textbook := EightRun{Moves: result.Moves, Visited: result.Closed + 1}
	if result.Status != tilestar.Solved || rule == Textbook {
		return textbook, result.Reason
	}

	handout := handoutRun(start, goal)
	if len(handout.Moves) == len(textbook.Moves) {
		return handout, nil
	}
	missed := fmt.Sprintf("the handout's rule finds %d moves where %d are enough", len(handout.Moves), len(textbook.Moves))
	if rule == Handout {
		note(missed)
		return handout, nil
	}
	note(missed + ", so this is the run of textbook A*; --rule handout prints the other")
	return textbook, nil
}

// WriteEightStart writes the heading of the 8-puzzle report, and its start.
func WriteEightStart(w io.Writer, name, semester string, start puzzle.Board) {
	fmt.Fprintf(w, "Artificial Intelligence\nMP1: A* for Sliding Puzzle\nSEMESTER: %s\nNAME: %s\n\nSTART\n%s\n",
		semester, name, numpyArray(start))
}

// WriteEightRun writes the rest of the report.
func WriteEightRun(w io.Writer, board puzzle.Board, run EightRun) {
	for i, m := range run.Moves {
		board, _ = board.Apply(m) // a run's moves are legal
		fmt.Fprintf(w, "Move %d ACTION: %v\n%s\n", i+1, m, numpyArray(board))
	}
	fmt.Fprintf(w, "Number of states visited = %d\n", run.Visited)
}

// numpyArray returns a board as NumPy prints an array of single digits, which is the handout's format.
func numpyArray(b puzzle.Board) string {
	var rows []string
	for row := range slices.Chunk(b.Tiles(), b.Shape().Cols) {
		rows = append(rows, fmt.Sprint(row))
	}
	return "[" + strings.Join(rows, "\n ") + "]"
}
