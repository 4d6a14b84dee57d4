package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

// A goalSpec is a goal as the user gave it. A name or a flat list becomes a board only with a shape.
type goalSpec struct {
	isName bool
	text   string
	from   source
	note   func(text string) // is told what the first reading of the text infers
	last   puzzle.Board      // Most batches have one shape, so the last board is kept.
}

// A goal has at most this much text, which is ample for the largest board.
const maxGoalBytes = 2 * notation.MaxLineBytes

func isGoalName(argument string) bool {
	_, err := option.Choice(puzzle.Goals(), argument)
	return err == nil
}

func (a *app) readGoal(argument string) (*goalSpec, error) {
	if isGoalName(argument) {
		return &goalSpec{isName: true, text: argument}, nil
	}
	from, err := a.open(argument)
	if err != nil {
		return nil, badInput("the goal is not last, first, snail or a board, and %v", err)
	}
	defer from.close()
	text, err := io.ReadAll(io.LimitReader(from, maxGoalBytes+1))
	if err == nil && len(text) > maxGoalBytes {
		err = fmt.Errorf("it is longer than the limit of %d bytes", maxGoalBytes)
	}
	if err != nil {
		return nil, badInput("the goal: %v", from.blame(err))
	}
	note := func(text string) { a.console.note("the goal: " + text) }
	return &goalSpec{text: string(text), from: from, note: note}, nil
}

// board returns the goal in a shape.
func (g *goalSpec) board(shape puzzle.Shape) (puzzle.Board, error) {
	if !g.last.IsZero() && g.last.Shape() == shape {
		return g.last, nil
	}
	board, err := g.read(shape)
	if err != nil {
		return puzzle.Board{}, fmt.Errorf("the goal: %w", g.from.blame(err))
	}
	g.last = board
	return board, nil
}

func (g *goalSpec) read(shape puzzle.Shape) (puzzle.Board, error) {
	if isGoalName(strings.TrimSpace(g.text)) {
		return option.Goal(g.text, shape)
	}
	offerNothing := func(_, _ string) string { return "" }
	options := notation.Options{Shape: shape, Note: g.note, Offer: offerNothing}
	g.note = nil
	return notation.ReadBoard(strings.NewReader(g.text), options)
}

// oblong returns the goal's shape if its rows show one that a flat start could not. Otherwise it is zero.
func (g *goalSpec) oblong() puzzle.Shape {
	board, _ := option.Goal(g.text, puzzle.Shape{}) // A goal with no shape of its own gives the zero Board.
	if _, err := option.Goal(g.text, board.Shape().Transposed()); err != nil {
		return board.Shape()
	}
	return puzzle.Shape{}
}
