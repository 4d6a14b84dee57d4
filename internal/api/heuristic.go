package api

// A heuristic that the client computes, such as one written in Python. The search stays here, and asks for its values.

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/internal/search/textbook"
	"github.com/tilestar/tilestar/puzzle"
)

// clientHeuristicName is what the field "heuristic" has for it.
const clientHeuristicName tilestar.Heuristic = "custom"

// The values that are remembered are those of boards with up to this many cells in all, about 30 MB on 3x3.
const mostRememberedCells = 1 << 21

// An EstimateQuery asks for the values of some boards, each row by row.
type EstimateQuery struct {
	Rows   int     `json:"rows"`
	Cols   int     `json:"cols"`
	Goal   []int   `json:"goal"`
	Boards [][]int `json:"boards"`
}

// A clientHeuristic remembers the values that it has been told, for one goal at a time.
type clientHeuristic struct {
	ctx    context.Context
	ask    func(context.Context, EstimateQuery) ([]int, error)
	cancel func() // ends the request

	mu     sync.Mutex
	goal   puzzle.Board
	values map[puzzle.Board]int
	err    error // of the first query that failed
}

func (c *call) takeAdmissible() (isAdmissible bool) {
	take(c.request, "admissible", &isAdmissible, strconv.ParseBool)
	return isAdmissible
}

// takeClientHeuristic takes the field "heuristic" if it names the client's own, and otherwise returns nil.
func (c *call) takeClientHeuristic(ctx context.Context) *tilestar.CustomHeuristic {
	if !strings.EqualFold(c.fields["heuristic"], string(clientHeuristicName)) {
		return nil
	}
	delete(c.fields, "heuristic")
	return c.clientHeuristic(ctx, c.takeAdmissible())
}

func (c *call) clientHeuristic(ctx context.Context, isAdmissible bool) *tilestar.CustomHeuristic {
	if c.client.Estimate == nil {
		c.fail("a heuristic of your own needs a connection that can ask for its values: use tilestar engine")
	}
	if c.heuristic == nil {
		c.heuristic = &clientHeuristic{ctx: ctx, ask: c.client.Estimate, cancel: c.cancel, values: map[puzzle.Board]int{}}
	}
	return &tilestar.CustomHeuristic{Estimate: c.heuristic.estimate, Admissible: isAdmissible}
}

// estimateErr returns the error of a query that failed. A search has then gone on
// with a wrong value until it saw that it was cancelled, so its result must not be given.
func (c *call) estimateErr() error {
	if c.heuristic == nil {
		return nil
	}
	c.heuristic.mu.Lock()
	defer c.heuristic.mu.Unlock()
	return c.heuristic.err
}

func (h *clientHeuristic) estimate(board, goal puzzle.Board) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	if goal != h.goal || len(h.values)*goal.Shape().Cells() > mostRememberedCells {
		h.goal = goal
		clear(h.values)
	}
	if _, isKnown := h.values[board]; !isKnown && h.err == nil {
		h.err = h.learn(h.likelyNext(board))
		if h.err != nil {
			h.cancel()
		}
	}
	return h.values[board]
}

// likelyNext returns a board that is needed, and the unknown ones that are likely to be needed next.
// A query takes far longer than a value, so guessing pays.
func (h *clientHeuristic) likelyNext(board puzzle.Board) []puzzle.Board {
	boards := []puzzle.Board{board}
	for _, next := range textbook.Successors(board, puzzle.Costs{}) {
		if _, isKnown := h.values[next]; !isKnown {
			boards = append(boards, next)
		}
	}
	return boards
}

func (h *clientHeuristic) learn(boards []puzzle.Board) error {
	query := EstimateQuery{Rows: h.goal.Shape().Rows, Cols: h.goal.Shape().Cols, Goal: h.goal.Tiles()}
	for _, board := range boards {
		query.Boards = append(query.Boards, board.Tiles())
	}
	values, err := h.ask(h.ctx, query)
	if err != nil {
		return err
	}
	if len(values) != len(boards) {
		return &Error{Kind: BadInput, Text: fmt.Sprintf("the heuristic gave %d values where %d were wanted", len(values), len(boards))}
	}
	for i, board := range boards {
		h.values[board] = values[i]
	}
	return nil
}

// A flawObject is a board on which a heuristic goes wrong.
type flawObject struct {
	Board    []int `json:"board"`
	Next     []int `json:"next,omitempty"`
	Estimate int   `json:"estimate"`
	Cost     int   `json:"cost"`
}

func flawOf(f *tilestar.Flaw) *flawObject {
	if f == nil {
		return nil
	}
	return &flawObject{Board: f.Board.Tiles(), Next: f.Next.Tiles(), Estimate: f.Estimate, Cost: f.Cost}
}

type heuristicReportObject struct {
	Rows          int         `json:"rows"`
	Cols          int         `json:"cols"`
	Goal          []int       `json:"goal"`
	Overestimate  *flawObject `json:"overestimate"`
	Inconsistency *flawObject `json:"inconsistency"`
}

// checkHeuristic tests the client's heuristic on every board of a small shape.
func checkHeuristic(ctx context.Context, c *call) (any, error) {
	heuristic := c.clientHeuristic(ctx, false)
	goal := c.goalAlone(puzzle.Shape{Rows: 3, Cols: 3})
	costs := c.options(ctx, option.Costs).Costs
	if err := c.end(); err != nil {
		return nil, err
	}
	report, err := tilestar.CheckHeuristic(ctx, heuristic.Estimate, goal, costs)
	if err != nil && ctx.Err() == nil {
		return nil, badInput("%v", err)
	}
	return heuristicReportObject{
		Rows:          goal.Shape().Rows,
		Cols:          goal.Shape().Cols,
		Goal:          goal.Tiles(),
		Overestimate:  flawOf(report.Overestimate),
		Inconsistency: flawOf(report.Inconsistency),
	}, err
}
