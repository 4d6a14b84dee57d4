package api

// A heuristic that the client computes, such as one written in Python. The search stays here, and asks for its values.

import (
	"context"
	"slices"
	"strconv"
	"sync"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/internal/search/textbook"
	"github.com/tilestar/tilestar/puzzle"
)

// clientHeuristicNames are what the field "heuristic" has for them. There are several so that they can be compared.
var clientHeuristicNames = []tilestar.Heuristic{
	"custom", "custom2", "custom3", "custom4", "custom5", "custom6", "custom7", "custom8",
}

// A heuristic remembers the values of boards with up to this many cells in all. That holds
// every 3x3 board twice over, and takes about 40 MB on 4x4.
const mostRememberedCells = 1 << 22

// An EstimateQuery asks for the values of some boards, each row by row.
type EstimateQuery struct {
	Heuristic tilestar.Heuristic `json:"heuristic"`
	Rows      int                `json:"rows"`
	Cols      int                `json:"cols"`
	Goal      []int              `json:"goal"`
	Boards    [][]int            `json:"boards"`
}

// A clientHeuristic remembers the values that it has been told, for one goal at a time.
type clientHeuristic struct {
	name   tilestar.Heuristic
	ctx    context.Context
	ask    func(context.Context, EstimateQuery) ([]int, error)
	cancel func() // ends the request

	mu       sync.Mutex
	goal     puzzle.Board
	values   map[puzzle.Board]int
	forecast *forecast // of the search that is under way, or nil between searches
	err      error     // of the first query that failed
}

func (c *call) takeAdmissible() (isAdmissible bool) {
	take(c.request, "admissible", &isAdmissible, strconv.ParseBool)
	return isAdmissible
}

// takeClientHeuristicName takes the field "heuristic" if it names one of the client's own, and otherwise returns "".
func (c *call) takeClientHeuristicName() tilestar.Heuristic {
	name, err := option.Choice(clientHeuristicNames, c.fields["heuristic"])
	if err == nil {
		delete(c.fields, "heuristic")
	}
	return name
}

// withClientHeuristic returns options in which the client answers for the heuristic, if that is one of its own.
func (c *call) withClientHeuristic(ctx context.Context, options tilestar.Options, isAdmissible bool) tilestar.Options {
	if !slices.Contains(clientHeuristicNames, options.Heuristic) {
		return options
	}
	estimate := c.clientHeuristic(ctx, options.Heuristic).estimateFor(orderOf(options), options.Costs)
	options.Heuristic = ""
	options.CustomHeuristic = &tilestar.CustomHeuristic{Estimate: estimate, Admissible: isAdmissible}
	return options
}

func (c *call) clientHeuristic(ctx context.Context, name tilestar.Heuristic) *clientHeuristic {
	if c.client.Estimate == nil {
		c.fail("a heuristic of your own needs a connection that can ask for its values: use tilestar engine")
	}
	for _, h := range c.heuristics {
		if h.name == name {
			return h
		}
	}
	h := &clientHeuristic{name: name, ctx: ctx, ask: c.client.Estimate, cancel: c.cancel, values: map[puzzle.Board]int{}}
	c.heuristics = append(c.heuristics, h)
	return h
}

// estimateErr returns the error of a query that failed. A search has then gone on
// with a wrong value until it saw that it was cancelled, so its result must not be given.
func (c *call) estimateErr() (err error) {
	for _, h := range c.heuristics {
		h.mu.Lock()
		if err == nil {
			err = h.err
		}
		h.mu.Unlock()
	}
	return err
}

// endForecasts is called between searches, so that the next board to be estimated is known for a start.
func (c *call) endForecasts() {
	for _, h := range c.heuristics {
		h.mu.Lock()
		h.forecast = nil
		h.mu.Unlock()
	}
}

// estimateFor returns the heuristic as a function, for searches that take their nodes in about some order.
func (h *clientHeuristic) estimateFor(order textbook.Order, costs puzzle.Costs) func(board, goal puzzle.Board) int {
	return func(board, goal puzzle.Board) int {
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.forecast == nil || goal != h.goal {
			isHalfFull := h.rememberedCells() > mostRememberedCells/2
			if goal != h.goal || isHalfFull {
				clear(h.values)
			}
			h.goal = goal
			h.forecast = newForecast(board, goal, order, costs, h.values)
		}
		value, isKnown := h.values[board]
		if isKnown || h.err != nil {
			return value
		}
		if h.rememberedCells() > mostRememberedCells {
			clear(h.values)
			h.forecast.end()
		}
		h.err = h.learn(h.forecast.boardsToAsk(board))
		if h.err != nil {
			h.cancel()
		}
		return h.values[board]
	}
}

func (h *clientHeuristic) rememberedCells() int { return len(h.values) * h.goal.Shape().Cells() }

func (h *clientHeuristic) learn(boards []puzzle.Board) error {
	shape := h.goal.Shape()
	query := EstimateQuery{Heuristic: h.name, Rows: shape.Rows, Cols: shape.Cols, Goal: h.goal.Tiles()}
	for _, board := range boards {
		query.Boards = append(query.Boards, board.Tiles())
	}
	values, err := h.ask(h.ctx, query)
	if err != nil {
		return err
	}
	if len(values) != len(boards) {
		return badInput("the number of values is %d, but that of the boards is %d", len(values), len(boards))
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
	heuristic := c.clientHeuristic(ctx, clientHeuristicNames[0])
	goal := c.goalAlone(puzzle.Shape{Rows: 3, Cols: 3})
	costs := c.options(ctx, option.Costs).Costs
	if err := c.end(); err != nil {
		return nil, err
	}
	outwards := textbook.Order{Priority: func(g, _ int) int { return g }}
	report, err := tilestar.CheckHeuristic(ctx, heuristic.estimateFor(outwards, costs), goal, costs)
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
