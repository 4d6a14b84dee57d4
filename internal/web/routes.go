package web

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"strconv"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

func (s *Server) solve(ctx context.Context, q *request, _ func(any) error) (any, error) {
	return s.result(ctx, q, s.options(q))
}

func (s *Server) result(ctx context.Context, q *request, options tilestar.Options) (result tilestar.Result, err error) {
	problem := q.problem()
	if err := q.end(); err != nil {
		return result, err
	}
	job := func(solver *tilestar.Solver) (done bool, err error) {
		if result, err = solver.Solve(ctx, problem); result.Status == tilestar.Invalid {
			return true, badRequest("%v", err)
		}
		return isFinal(result), err
	}
	if err = s.search(ctx, options, job); err == errBusy && result.Status != "" && result.Expanded < starved {
		err = s.search(ctx, options, job)
	}
	return result, err
}

// watch is solve, with a line for each better solution and for progress.
func (s *Server) watch(ctx context.Context, q *request, early func(any) error) (any, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	outbox := newOutbox(early, cancel)
	defer outbox.close()
	options := s.options(q)
	options.Improved = func(r tilestar.Result) { outbox.add(map[string]any{"improved": r}) }
	options.Progress = func(p tilestar.Progress) {
		if p.Task == "" {
			progress := map[string]any{"lower_bound": p.LowerBound, "expanded": p.Expanded, "seconds": p.Elapsed.Seconds()}
			outbox.add(map[string]any{"progress": progress})
		}
	}
	result, err := s.result(ctx, q, options)
	return map[string]any{"result": result}, err
}

// A reading is a problem, and whether it can be solved.
type reading struct {
	Rows     int           `json:"rows"`
	Cols     int           `json:"cols"`
	Start    []int         `json:"start"`
	Goal     []int         `json:"goal"`
	HasGoal  bool          `json:"has_goal,omitempty"`
	Solvable bool          `json:"solvable"`
	Reason   string        `json:"reason"`
	Goals    []puzzle.Goal `json:"solvable_goals,omitempty"`
	Size     string        `json:"solvable_size,omitempty"`
	Notes    []string      `json:"notes,omitempty"`
}

func readingOf(start, goal puzzle.Board, notes []string) reading {
	r := reading{Rows: start.Shape().Rows, Cols: start.Shape().Cols, Start: start.Tiles(), Goal: goal.Tiles(), Solvable: true, Notes: notes}
	r.Reason = puzzle.Explain(start, goal)
	if e, unsolvable := errors.AsType[*puzzle.UnsolvableError](puzzle.Check(start, goal)); unsolvable {
		if r.Solvable, r.Goals = false, e.Goals; e.Shape != (puzzle.Shape{}) {
			r.Size = e.Shape.String()
		}
	}
	return r
}

func (s *Server) read(_ context.Context, q *request, _ func(any) error) (any, error) {
	p := q.problem()
	if err := q.end(); err != nil {
		return nil, err
	}
	r := readingOf(p.Start, p.Goal, q.notes)
	r.HasGoal = q.hasGoal
	return r, nil
}

func (s *Server) scramble(ctx context.Context, q *request, _ func(any) error) (any, error) {
	shape, seed, length := cmp.Or(q.shape(), puzzle.Shape{Rows: 4, Cols: 4}), rand.Uint64(), int64(-1)
	take(q, "seed", &seed, func(text string) (uint64, error) { return strconv.ParseUint(text, 10, 64) })
	take(q, "length", &length, option.Count)
	goal, options := q.goal(shape), s.options(&request{})
	if err := q.end(); err != nil {
		return nil, err
	}
	if goal.IsZero() {
		goal, _ = puzzle.Last.Board(shape)
	}
	if length < 0 {
		return readingOf(puzzle.Random(rand.New(rand.NewPCG(seed, 0)), goal), goal, nil), nil
	}
	var board puzzle.Board
	var missed error
	options.Optimal = true
	err := s.search(ctx, options, func(solver *tilestar.Solver) (bool, error) {
		for board, missed = range solver.Scrambles(ctx, rand.New(rand.NewPCG(seed, 0)), goal, int(length)) {
			break
		}
		return !errors.Is(missed, tilestar.ErrTimeLimit), nil
	})
	if err == nil && missed != nil {
		err = failure{http.StatusBadRequest, missed.Error()}
	}
	if err != nil {
		return nil, err
	}
	return readingOf(board, goal, nil), nil
}

func (s *Server) format(_ context.Context, q *request, _ func(any) error) (any, error) {
	var moves puzzle.Path
	var style notation.Style
	p := q.problem()
	take(q, "notation", &style, oneOf(notation.Styles()))
	take(q, "moves", &moves, func(text string) (moves puzzle.Path, err error) {
		if err = moves.UnmarshalText([]byte(text)); err == nil {
			_, err = p.Start.Apply(moves...)
		}
		return moves, err
	})
	if err := q.end(); err != nil {
		return nil, err
	}
	return map[string]string{"text": style.Format(p.Start, moves)}, nil
}
