package web

import (
	"cmp"
	"context"
	"slices"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// A trace ends once it has this many children, or this many tiles in them.
	maxTraceNodes = 4000
	maxTraceCells = 1 << 18
	// A step has this many entries of each list.
	listed = 30
)

type traceNode struct {
	ID       int64         `json:"id"`
	Parent   int64         `json:"parent"`
	Board    []int         `json:"board"`
	Move     puzzle.Path   `json:"move"`
	G        int           `json:"g"`
	H        int           `json:"h"`
	Priority float64       `json:"priority"`
	Fate     tilestar.Fate `json:"fate"`
	Replaces int64         `json:"replaces,omitempty"`
}

type traceStep struct {
	Taken       int64       `json:"taken"`
	Start       *traceNode  `json:"start,omitempty"`
	Bound       float64     `json:"bound,omitempty"`
	IsGoal      bool        `json:"is_goal,omitempty"`
	Children    []traceNode `json:"children"`
	Open        []int64     `json:"open"`
	Closed      []int64     `json:"closed"`
	OpenCount   int         `json:"open_count"`
	ClosedCount int         `json:"closed_count"`
}

func traceNodeOf(n tilestar.TraceNode) traceNode {
	return traceNode{n.ID, n.ParentID, n.Board.Tiles(), n.Moves, n.G, n.H, n.Priority, n.Fate, n.Replaces}
}

func traceStepOf(s tilestar.TraceStep) traceStep {
	step := traceStep{
		Taken: s.Taken.ID, Bound: s.Bound, IsGoal: s.IsGoal, Children: []traceNode{}, OpenCount: len(s.Open), ClosedCount: len(s.Closed),
		Open: append([]int64{}, s.Open[:min(len(s.Open), listed)]...), Closed: append([]int64{}, s.Closed[max(len(s.Closed)-listed, 0):]...),
	}
	if s.Taken.ParentID == 0 {
		step.Start = new(traceNodeOf(s.Taken))
	}
	for _, n := range s.Children {
		step.Children = append(step.Children, traceNodeOf(n))
	}
	return step
}

// trace returns the first steps of a textbook search, and goes no further.
func (s *Server) trace(ctx context.Context, q *request, _ func(any) error) (any, error) {
	steps, nodes, options := []traceStep{}, 0, s.options(q)
	searching, enough := context.WithCancel(ctx)
	defer enough()
	options.Algorithm = cmp.Or(options.Algorithm, tilestar.AStar)
	options.Trace = func(step tilestar.TraceStep) bool {
		if step.Number == 1 { // of the brief run, or of the full one
			steps, nodes = steps[:0], 0
		}
		steps, nodes = append(steps, traceStepOf(step)), nodes+len(step.Children)
		if nodes >= min(maxTraceNodes, maxTraceCells/step.Taken.Board.Shape().Cells()) {
			enough()
		}
		return searching.Err() == nil
	}
	result, err := s.result(searching, q, options)
	if err == nil && result.Status == tilestar.Unsolvable {
		err = badRequest("the board is unsolvable: %v", result.Reason)
	}
	return map[string]any{"steps": steps, "complete": slices.ContainsFunc(steps, func(s traceStep) bool { return s.IsGoal })}, err
}
