package tilestar

import (
	"context"
	"errors"
	"fmt"

	"github.com/tilestar/tilestar/internal/search/shorten"
	"github.com/tilestar/tilestar/internal/solve"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

// A Shortcut does what a stretch of someone's moves does, for less.
type Shortcut struct {
	// First and Last are the numbers of the stretch's first and last steps, from 1.
	First int `json:"first"`
	Last  int `json:"last"`
	// Moves take its place. There are none if the stretch ends where it began.
	Moves  puzzle.Path `json:"moves"`
	Saving int         `json:"saving"`
}

func shortcutsOf(found []shorten.Shortcut) (shortcuts []Shortcut) {
	for _, s := range found {
		shortcuts = append(shortcuts, Shortcut{First: s.From + 1, Last: s.To, Moves: s.Moves, Saving: s.Saving})
	}
	return shortcuts
}

// A Shortening is a better version of someone's solution.
type Shortening struct {
	// Result has the given moves with the shortcuts, so it never costs more than GivenCost.
	Result    Result
	GivenCost int
	// Shortcuts are in order, and do not overlap.
	Shortcuts []Shortcut
}

// ErrNotASolution marks the error for moves that are illegal, or do not reach the goal.
var ErrNotASolution = errors.New("the moves are not a solution")

// Shorten improves a solution within the limits, and keeps each stretch of it that it cannot better.
// It needs the algorithm [Auto], and neither a checkpoint nor [Options.All].
func (s *Solver) Shorten(ctx context.Context, problem Problem, moves puzzle.Path) (Shortening, error) {
	s = s.forThisCall()
	if s.options.Algorithm != Auto || s.options.Checkpoint != "" || s.options.All {
		return Shortening{}, errors.New("shortening needs the algorithm auto, and can neither have a checkpoint nor list all solutions")
	}
	t := s.newTask(0, problem, nil)
	if t.result.Status == Invalid {
		return Shortening{Result: t.result}, t.result.Reason
	}
	problem = t.result.Problem
	if err := checkSolution(problem, moves); err != nil {
		return Shortening{}, err
	}

	plan := s.planFor(problem)
	request := solve.Request{Plan: plan, Start: problem.Start, Goal: problem.Goal, Observer: s.observer(problem, plan)}
	given := append(puzzle.Path{}, moves...) // Nil moves would stand for no solution.
	report, shortcuts, err := s.machine.Shorten(ctx, request, given)
	if err != nil {
		return Shortening{}, err
	}
	result, err := resultOf(problem, plan, report)
	return Shortening{Result: result, GivenCost: plan.Costs.OfPath(problem.Start, moves), Shortcuts: shortcutsOf(shortcuts)}, err
}

func checkSolution(problem Problem, moves puzzle.Path) error {
	end, err := problem.Start.Apply(moves...)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotASolution, err)
	}
	if err := problem.Check(); err != nil {
		return fmt.Errorf("%w, and the board has none: %w", ErrNotASolution, err)
	}
	if !problem.IsGoal(end) {
		return fmt.Errorf("%w: they do not reach the goal %s", ErrNotASolution, notation.DescribeGoal(problem.Goal, problem.Classes))
	}
	return nil
}
