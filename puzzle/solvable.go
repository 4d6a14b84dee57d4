package puzzle

// A move swaps the blank with a tile. That flips the parity of the permutation
// between the board and the goal, and also the parity of the blank's distance
// from its goal cell. Both are even at the goal, so they must agree at the
// start. With two rows and two columns or more, that is also enough (Johnson
// and Story, 1879). In a single line no tile can pass another, so the order of
// the tiles decides.

import (
	"fmt"
	"slices"
	"strings"
)

// An UnsolvableError says why no moves lead from a start to a goal, and what
// its author may have meant.
type UnsolvableError struct {
	// Cause is the reason in plain words.
	Cause string
	// Goals lists the standard goals that the start can reach.
	Goals []Goal
	// Shape, unless it is zero, is the shape with rows and columns exchanged,
	// in which the same numbers are solvable.
	Shape Shape
}

func (e *UnsolvableError) Error() string {
	text := e.Cause
	if len(e.Goals) > 0 {
		names := make([]string, len(e.Goals))
		for i, g := range e.Goals {
			names[i] = string(g)
		}
		text += "; the start can reach the standard goal " + strings.Join(names, " or ")
	}
	if e.Shape != (Shape{}) {
		text += fmt.Sprintf("; the same numbers are solvable as a %v board", e.Shape)
	}
	return text
}

// Solvable reports whether some moves lead from start to goal, in time linear in the cells.
func Solvable(start, goal Board) bool {
	if start.IsZero() || start.shape != goal.shape {
		return false
	}
	if start.shape.isLine() {
		return slices.Equal(start.order(), goal.order())
	}
	return swaps(start.Homes(goal))%2 == start.shape.Distance(start.blank, goal.blank)%2
}

// Check returns nil if start can reach goal, an [*UnsolvableError] if it
// cannot, and another error if the two are not boards of one shape.
func Check(start, goal Board) error {
	switch {
	case start.IsZero() || goal.IsZero():
		return errZeroBoard
	case start.shape != goal.shape:
		return fmt.Errorf("the start is %v (%d cells) but the goal is %v (%d cells)",
			start.shape, start.shape.Cells(), goal.shape, goal.shape.Cells())
	case Solvable(start, goal):
		return nil
	}
	e := &UnsolvableError{Cause: cause(start, goal)}
	other := start.shape.Transposed()
	otherStart, otherGoal := pack(other, start.Tiles()), pack(other, goal.Tiles())
	for _, g := range Goals() {
		standard, _ := g.Board(start.shape)
		if Solvable(start, standard) {
			e.Goals = append(e.Goals, g)
		}
		if standard == goal {
			otherGoal, _ = g.Board(other)
		}
	}
	if Solvable(otherStart, otherGoal) {
		e.Shape = other
	}
	return e
}

// Explain says in plain words why start can reach goal, or why it cannot.
func Explain(start, goal Board) string {
	if err := Check(start, goal); err != nil {
		return err.Error()
	}
	if start.shape.isLine() {
		return "the tiles of the line are in the same order as in the goal"
	}
	count, distance := swaps(start.Homes(goal)), start.shape.Distance(start.blank, goal.blank)
	return fmt.Sprintf("the number of swaps of two cells that make the goal (%d) and the blank's distance from its goal cell (%d) are both %s",
		count, distance, [...]string{"even", "odd"}[count%2])
}

func cause(start, goal Board) string {
	if !start.shape.isLine() {
		return "the start has the wrong parity for this goal: " +
			"moves can reach the goal with two tiles swapped, but never the goal itself"
	}
	have, want := start.order(), goal.order()
	i := 0
	for have[i] == want[i] {
		i++
	}
	return fmt.Sprintf("tiles in a single line cannot pass each other, and tile %d comes before tile %d "+
		"in the start but after it in the goal", have[i], want[i])
}

func (s Shape) isLine() bool { return s.Rows == 1 || s.Cols == 1 }

// order returns the tiles without the blank.
func (b Board) order() []int { return slices.Delete(b.Tiles(), b.blank, b.blank+1) }

// swaps sorts a permutation and returns the number of swaps that took.
func swaps(permutation []int) int {
	count := 0
	for i := range permutation {
		for permutation[i] != i {
			j := permutation[i]
			permutation[i], permutation[j] = permutation[j], j
			count++
		}
	}
	return count
}
