package tilestar

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/puzzle"
)

// MaxScrambleLength is the greatest length that [Solver.Scrambles] takes.
const MaxScrambleLength = 100_000

// Scrambles yields boards without end whose shortest solution has exactly some length.
// They depend only on the source, and may repeat. On boards of up to 9 cells each such
// board is as likely as any other. For boards of any length, use [puzzle.Random].
//
// An error ends the sequence. It wraps [ErrTimeLimit] or another limit if no board was found within the solver's.
func (s *Solver) Scrambles(ctx context.Context, source *rand.Rand, goal puzzle.Board, length int) iter.Seq2[puzzle.Board, error] {
	return func(yield func(puzzle.Board, error) bool) {
		next := func() (puzzle.Board, error) { return s.climb(ctx, source, goal, length) }
		switch shape := goal.Shape(); {
		case length < 0 || length > MaxScrambleLength:
			yield(puzzle.Board{}, fmt.Errorf("the length is %d, but it must be from 0 to %d", length, MaxScrambleLength))
			return
		case goal.IsZero() || !s.options.Costs.IsLength() || s.options.Checkpoint != "":
			yield(puzzle.Board{}, errors.New("a scramble needs a goal, the usual costs and no checkpoint"))
			return
		case shape.Cells() <= exhaustibleCells || min(shape.Rows, shape.Cols) == 1:
			boards, longest := boardsAt(goal, length)
			if boards == nil {
				yield(puzzle.Board{}, fmt.Errorf("no %v board needs %d moves for this goal: the most is %d", shape, length, longest))
				return
			}
			next = func() (puzzle.Board, error) { return boards[source.IntN(len(boards))], ctx.Err() }
		}
		for {
			if board, err := next(); !yield(board, err) || err != nil {
				return
			}
		}
	}
}

// boardsAt returns all the boards at a distance from the goal of a small board or a line, or else the greatest distance.
func boardsAt(goal puzzle.Board, length int) (boards []puzzle.Board, longest int) {
	if cells := goal.Shape().Cells(); cells > exhaustibleCells {
		for m := range puzzle.Right + 1 {
			if board, err := goal.Apply(slices.Repeat(puzzle.Path{m}, length)...); err == nil {
				boards = append(boards, board)
			}
		}
		return boards, max(goal.Blank(), cells-1-goal.Blank())
	}
	for board, distance := range outwards(goal, puzzle.Costs{}) {
		if longest = distance; distance > length {
			break
		} else if distance == length {
			boards = append(boards, board)
		}
	}
	return boards, longest
}

// climb walks away from the goal, and proves the distance of each board that it stops at.
// It uses only those distances and not the solutions, which can differ from run to run.
func (s *Solver) climb(ctx context.Context, source *rand.Rand, goal puzzle.Board, length int) (puzzle.Board, error) {
	const quicklyProved = 16 // cells
	if s.options.TimeLimit > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, s.options.TimeLimit)
		defer cancel()
	}
	board, distance := goal, 0
	if goal.Shape().Cells() > quicklyProved {
		away := straightAway(source, goal, length)
		board, _ = goal.Apply(away...)
		distance = len(away)
	}
	for stuck := 0; distance < length; stuck++ {
		// The longer it has been stuck, the longer a detour it tries, and the more it may lose.
		next := wander(source, board, length-distance+2*source.IntN(1+stuck/4))
		r, err := s.Solve(ctx, Problem{Start: next, Goal: goal})
		switch {
		case err != nil:
			return board, err
		case errors.Is(ctx.Err(), context.Canceled):
			return board, ctx.Err()
		case !r.Optimal || ctx.Err() != nil:
			if r.Reason == nil || ctx.Err() != nil {
				r.Reason = ErrTimeLimit
			}
			return board, fmt.Errorf("no board of %d moves was found, and the farthest found needs %d: %w", length, distance, r.Reason)
		case r.Cost <= length && r.Cost >= distance-stuck/16:
			if r.Cost != distance {
				stuck = 0
			}
			board, distance = next, r.Cost
		}
	}
	return board, nil
}

// wander makes random moves, none of which undoes the last.
func wander(source *rand.Rand, board puzzle.Board, count int) puzzle.Board {
	var moves puzzle.Path
	for blank := board.Blank(); len(moves) < count; {
		m := puzzle.Move(source.IntN(4))
		if next, legal := board.Shape().Step(blank, m); legal && (moves == nil || m != moves[len(moves)-1].Opposite()) {
			blank, moves = next, append(moves, m)
		}
	}
	board, _ = board.Apply(moves...)
	return board
}

// straightAway looks for up to length moves from the goal that each take a tile farther from home. Manhattan distance proves them shortest.
func straightAway(source *rand.Rand, goal puzzle.Board, length int) (moves puzzle.Path) {
	p, tries := canonical.NewProblem(goal, goal, 0), 100*length
	manhattan := heuristic.NewManhattan(p.Shape, p.Home)
	var extend func(blank int) bool
	extend = func(blank int) bool {
		if tries--; len(moves) == length || tries < 0 {
			return true
		}
		for _, m := range source.Perm(4) {
			if from, legal := p.Shape.Step(blank, puzzle.Move(m)); legal && manhattan.Change(p.Tiles, from, blank) > 0 {
				p.Tiles[blank], p.Tiles[from], moves = p.Tiles[from], p.Tiles[blank], append(moves, puzzle.Move(m))
				if extend(from) {
					return true
				}
				p.Tiles[blank], p.Tiles[from], moves = p.Tiles[from], p.Tiles[blank], moves[:len(moves)-1]
			}
		}
		return false
	}
	extend(p.Blank)
	return moves
}
