package tilestar

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/platform/preempt"
	"github.com/tilestar/tilestar/internal/search/textbook"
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
		next, err := s.scrambler(ctx, source, goal, length)
		if err != nil {
			yield(puzzle.Board{}, err)
			return
		}
		for {
			board, err := next()
			if !yield(board, err) || err != nil {
				return
			}
		}
	}
}

// scrambler returns the function that makes each board.
func (s *Solver) scrambler(ctx context.Context, source *rand.Rand, goal puzzle.Board, length int) (func() (puzzle.Board, error), error) {
	if length < 0 || length > MaxScrambleLength {
		return nil, fmt.Errorf("the length is %d, but it must be from 0 to %d", length, MaxScrambleLength)
	}
	if goal.IsZero() || !s.options.Costs.IsLength() || s.options.Checkpoint != "" {
		return nil, errors.New("a scramble needs a goal, the usual costs and no checkpoint")
	}

	var boards []puzzle.Board
	var longest int
	switch shape := goal.Shape(); {
	case shape.Cells() <= exhaustibleCells:
		var err error
		boards, longest, err = s.smallBoardsAt(ctx, goal, length)
		if err != nil {
			return nil, err
		}
	case min(shape.Rows, shape.Cols) == 1:
		boards, longest = linesAt(goal, length)
	default:
		return func() (puzzle.Board, error) { return s.walkTo(ctx, source, goal, length) }, nil
	}
	if boards == nil {
		return nil, fmt.Errorf("no %v board needs %s for this goal: the most is %d", goal.Shape(), countMoves(length), longest)
	}
	return func() (puzzle.Board, error) { return boards[source.IntN(len(boards))], ctx.Err() }, nil
}

func countMoves(count int) string {
	if count == 1 {
		return "1 move"
	}
	return fmt.Sprintf("%d moves", count)
}

// notFound returns the error for a limit that ended the search for a scramble.
func notFound(ctx context.Context, length, farthest int, limit error) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}
	if limit == nil || ctx.Err() != nil {
		limit = ErrTimeLimit
	}
	return fmt.Errorf("no board of %s was found, and the farthest found needs %d: %w", countMoves(length), farthest, limit)
}

// smallBoardsAt returns all the boards at a distance from the goal, and the greatest distance that it came to.
func (s *Solver) smallBoardsAt(ctx context.Context, goal puzzle.Board, length int) (boards []puzzle.Board, longest int, err error) {
	// A board takes about this much in the search's map and lists, doubled for the garbage collector.
	const boardBytes = 256
	ctx, cancel := s.withTimeLimit(ctx)
	defer cancel()
	var expanded int64
	defer func() { s.machine.Budget.Release(expanded * boardBytes) }()

	for board, distance := range textbook.Outwards(goal, puzzle.Costs{}) {
		if distance > length {
			break
		}
		var limit error
		if preempt.Err(ctx) != nil {
			limit = ErrTimeLimit
		} else if expanded == s.options.NodeLimit && expanded > 0 {
			limit = ErrNodeLimit
		} else {
			limit = s.machine.Budget.Reserve(boardBytes)
		}
		if limit != nil {
			return nil, 0, notFound(ctx, length, min(longest, length-1), limit)
		}
		expanded++
		longest = distance
		if distance == length {
			boards = append(boards, board)
		}
	}
	return boards, longest, nil
}

// linesAt is smallBoardsAt for a single row or column, in which the blank can only go straight.
func linesAt(goal puzzle.Board, length int) (boards []puzzle.Board, longest int) {
	for m := range puzzle.Right + 1 {
		if board, err := goal.Apply(slices.Repeat(puzzle.Path{m}, length)...); err == nil {
			boards = append(boards, board)
		}
	}
	return boards, max(goal.Blank(), goal.Shape().Cells()-1-goal.Blank())
}

// walkTo walks away from the goal until it is some length away, and proves the distance of each board
// that it stops at. It uses only those distances and not the solutions, which can differ from run to run.
func (s *Solver) walkTo(ctx context.Context, source *rand.Rand, goal puzzle.Board, length int) (puzzle.Board, error) {
	const quicklyProvedCells = 16
	ctx, cancel := s.withTimeLimit(ctx)
	defer cancel()
	board := goal
	distance := 0
	if goal.Shape().Cells() > quicklyProvedCells {
		away := movesStraightAway(ctx, source, goal, length)
		board, _ = goal.Apply(away...)
		distance = len(away)
	}
	for triesHere := 0; distance < length; triesHere++ {
		if preempt.Err(ctx) != nil {
			return board, notFound(ctx, length, distance, nil)
		}
		// The longer it has stayed at one distance, the longer a detour it tries, and the more it may fall back.
		next := randomWalk(source, board, length-distance+2*source.IntN(1+triesHere/4))
		r, err := s.Solve(ctx, Problem{Start: next, Goal: goal})
		if err != nil {
			return board, err
		}
		if !r.Optimal || ctx.Err() != nil {
			return board, notFound(ctx, length, distance, r.Reason)
		}
		if r.Cost > length || r.Cost < distance-triesHere/16 {
			continue
		}
		if r.Cost != distance {
			triesHere = 0
		}
		board = next
		distance = r.Cost
	}
	return board, nil
}

// randomWalk makes random moves, none of which undoes the last.
func randomWalk(source *rand.Rand, board puzzle.Board, count int) puzzle.Board {
	var moves puzzle.Path
	blank := board.Blank()
	for len(moves) < count {
		m := puzzle.Move(source.IntN(4))
		next, isLegal := board.Shape().Step(blank, m)
		undoes := len(moves) > 0 && m == moves[len(moves)-1].Opposite()
		if isLegal && !undoes {
			moves = append(moves, m)
			blank = next
		}
	}
	board, _ = board.Apply(moves...)
	return board
}

// movesStraightAway looks, depth first, for up to length moves from the goal that each take
// a tile farther from home. Manhattan distance proves that no shorter way leads back.
func movesStraightAway(ctx context.Context, source *rand.Rand, goal puzzle.Board, length int) (moves puzzle.Path) {
	p := canonical.NewProblem(goal, goal, grid.Unchanged)
	manhattan := heuristic.NewManhattan(p.Shape, p.Home)
	triesLeft := 100 * length
	var extend func(blank int) (isOver bool)
	extend = func(blank int) bool {
		triesLeft--
		if len(moves) == length || triesLeft < 0 || preempt.Err(ctx) != nil {
			return true
		}
		for _, m := range source.Perm(4) {
			from, isLegal := p.Shape.Step(blank, puzzle.Move(m))
			if !isLegal || manhattan.Change(p.Tiles, from, blank) < 0 {
				continue
			}
			p.Tiles[blank], p.Tiles[from] = p.Tiles[from], p.Tiles[blank]
			moves = append(moves, puzzle.Move(m))
			if extend(from) {
				return true
			}
			moves = moves[:len(moves)-1]
			p.Tiles[blank], p.Tiles[from] = p.Tiles[from], p.Tiles[blank]
		}
		return false
	}
	extend(p.Blank)
	return moves
}
