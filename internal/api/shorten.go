package api

import (
	"context"
	"errors"
	"fmt"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/notation"
)

// ShorteningOf returns the result object, with the fields that say what was replaced.
func ShorteningOf(s tilestar.Shortening) any {
	type changes struct {
		GivenCost int                 `json:"given_cost"`
		Shortcuts []tilestar.Shortcut `json:"shortcuts"`
	}
	return joined{first: s.Result, second: changes{GivenCost: s.GivenCost, Shortcuts: listOf(s.Shortcuts)}}
}

// listOf returns a slice that JSON gives as a list, even if it is empty.
func listOf[T any](items []T) []T { return append([]T{}, items...) }

// CheckGivenMoves returns an error for an answer that has no legal moves to shorten.
func CheckGivenMoves(answer notation.Solution) error {
	if answer.Fault != nil {
		return fmt.Errorf("%w: %w", tilestar.ErrNotASolution, answer.Fault)
	}
	if answer.SaysUnsolvable && !answer.IsBoards {
		return fmt.Errorf("%w: they say that there is none", tilestar.ErrNotASolution)
	}
	return nil
}

// shorten improves someone's solution.
func shorten(ctx context.Context, c *call) (any, error) {
	options := c.options(ctx, option.Costs|limitOptions)
	s := c.submission(options.Costs.Metric)
	if err := c.end(); err != nil {
		return nil, err
	}
	if s.Answer == nil {
		return nil, badInput("moves: give the solution that is to be shortened")
	}
	if err := CheckGivenMoves(*s.Answer); err != nil {
		return nil, badInput("%v", err)
	}
	var shortening tilestar.Shortening
	err := c.search(ctx, options, func(solver *tilestar.Solver) (isFinal bool, err error) {
		shortening, err = solver.Shorten(ctx, s.Problem, s.Answer.Moves)
		if errors.Is(err, tilestar.ErrNotASolution) {
			return true, badInput("%v", err)
		}
		return judge(shortening.Result, err)
	})
	return ShorteningOf(shortening), err
}
