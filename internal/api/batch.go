package api

// The methods that run many searches. Each sends an event "item" for each result, in order.

import (
	"context"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
)

// MaxComparedCells limits the boards of a comparison, which keeps them all.
const MaxComparedCells = 1 << 18

// An endObject is the reply that follows the items.
type endObject struct {
	Count int `json:"count"`
	// Complete is false if the request was cancelled, or the service's time was up, before the last search had ended.
	Complete bool `json:"complete"`
}

func batch(ctx context.Context, c *call) (any, error) {
	options := c.options(ctx, searchOptions)
	problems := c.problems()
	if err := c.end(); err != nil {
		return nil, err
	}
	solver, err := c.solverFor(options)
	if err != nil {
		return nil, err
	}
	var end endObject
	err = c.searchMany(ctx, func(ctx context.Context) error {
		for result, err := range solver.SolveAll(ctx, problems) {
			if err != nil {
				return err
			}
			if err := c.sendItem(result, &end); err != nil {
				return err
			}
		}
		end.Complete = ctx.Err() == nil
		return nil
	})
	return end, err
}

func (c *call) sendItem(item any, end *endObject) error {
	if err := c.estimateErr(); err != nil {
		return err
	}
	c.outbox.put(Event{Kind: "item", Value: item})
	end.Count++
	return nil
}

// comparisonFields are what a comparison adds to a result.
type comparisonFields struct {
	PeakOpen  int64   `json:"peak_open"`
	Branching float64 `json:"branching"`
}

func compare(ctx context.Context, c *call) (any, error) {
	contenders := c.contenders(ctx)
	problems := c.allProblems()
	if err := c.end(); err != nil {
		return nil, err
	}
	for _, options := range contenders {
		if _, err := c.solverFor(options); err != nil {
			return nil, err
		}
	}
	var end endObject
	err := c.searchMany(ctx, func(ctx context.Context) error {
		for result, err := range c.service.solver.Compare(ctx, problems, contenders) {
			if err != nil {
				return err
			}
			if result.Heuristic == "" { // a board that needed no search still names its contender
				result.Heuristic = contenders[end.Count%len(contenders)].Heuristic
			}
			more := comparisonFields{PeakOpen: result.PeakOpen, Branching: result.Branching()}
			if err := c.sendItem(joined{first: result, second: more}, &end); err != nil {
				return err
			}
		}
		end.Complete = ctx.Err() == nil
		return nil
	})
	return end, err
}

// contenders takes the options of a comparison, in which the algorithm and the heuristic are lists.
func (c *call) contenders(ctx context.Context) []tilestar.Options {
	algorithms := ComparedAlgorithms()
	heuristics := ComparedHeuristics()
	take(c.request, "algorithm", &algorithms, someOf(tilestar.Algorithms()))
	take(c.request, "heuristic", &heuristics, someOf(append(tilestar.Heuristics(), clientHeuristicName)))
	isAdmissible := c.takeAdmissible()
	contenders := Contenders(c.options(ctx, option.Search|option.Costs|limitOptions), algorithms, heuristics)
	for i := range contenders {
		if contenders[i].Heuristic == clientHeuristicName {
			contenders[i].Heuristic = ""
			contenders[i].CustomHeuristic = c.clientHeuristic(ctx, isAdmissible)
		}
	}
	return contenders
}

// allProblems takes the boards of a comparison, in which a bad one is bad input.
func (c *call) allProblems() (problems []tilestar.Problem) {
	sequence := c.problems()
	if c.err != nil {
		return nil
	}
	cells := 0
	for p, err := range sequence {
		if err != nil {
			c.fail("board %d: %v", len(problems)+1, err)
			return nil
		}
		cells += p.Start.Shape().Cells()
		if cells > MaxComparedCells {
			c.fail("a comparison takes boards of up to %d cells in all", MaxComparedCells)
			return nil
		}
		problems = append(problems, p)
	}
	return problems
}
