package cli

import (
	"fmt"
	"io"

	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

// A goalSpec is a goal as the user gave it. A name or a flat list becomes a board only with a shape.
type goalSpec struct {
	isName bool
	text   string
	from   source
	last   puzzle.Board // most batches have one shape
}

// A goal has at most this much text, as many lines at the limit as it has any use for.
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
	return &goalSpec{text: string(text), from: from}, nil
}

func (g *goalSpec) board(shape puzzle.Shape) (board puzzle.Board, err error) {
	if !g.last.IsZero() && g.last.Shape() == shape {
		return g.last, nil
	}
	if board, err = option.Goal(g.text, shape); err != nil {
		return board, fmt.Errorf("the goal: %w", g.from.blame(err))
	}
	g.last = board
	return board, nil
}

// oblong returns the goal's shape if its rows show one that a flat start could not. Otherwise it is zero.
func (g *goalSpec) oblong() puzzle.Shape {
	board, _ := option.Goal(g.text, puzzle.Shape{})
	if _, err := option.Goal(g.text, board.Shape().Transposed()); err != nil {
		return board.Shape()
	}
	return puzzle.Shape{}
}
