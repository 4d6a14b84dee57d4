package tilestar

import (
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/textbook"
	"github.com/tilestar/tilestar/puzzle"
)

// A TraceStep is one step of a textbook search, for [Options.Trace].
type TraceStep struct {
	Number int // from 1
	// Bound is that of an iterative search's iteration. Each iteration begins with a new node for the start.
	Bound    float64
	Taken    TraceNode
	IsGoal   bool
	Children []TraceNode
	// Open has the IDs of the nodes that wait after this step, the next first. Closed has
	// those that were expanded, in order; an iterative search keeps only the path to this node.
	Open, Closed []int64
}

// A TraceNode is a node of a trace.
type TraceNode struct {
	Node
	Board puzzle.Board
	Moves puzzle.Path // from its parent
	Fate  Fate
	// Replaces is the ID of the node that a reopened one replaces.
	Replaces int64
}

// A Fate is what a search did with a child.
type Fate string

// The fates.
const (
	Opened    Fate = "opened"
	Duplicate Fate = "duplicate" // its ID is that of the node which already has its board
	Reopened  Fate = "reopened"  // by a cheaper path than the known one
	CutOff    Fate = "cut off"   // beyond the bound
)

// A tracer turns the steps of package textbook into those of the library.
type tracer struct {
	problem Problem
	// costs are set if the search ignores them. A node's g is still what its path costs.
	costs *puzzle.Costs
	steps int
}

func (t *tracer) stepOf(s textbook.Step) TraceStep {
	t.steps++
	step := TraceStep{
		Number: t.steps,
		Bound:  search.FromThousandths(s.Bound),
		Taken:  t.nodeOf(s.Taken),
		IsGoal: s.Taken.Board == t.problem.Goal,
		Open:   idsOf(s.Open),
		Closed: idsOf(s.Closed),
	}
	for _, child := range s.Children {
		step.Children = append(step.Children, t.nodeOf(child))
	}
	return step
}

func (t *tracer) nodeOf(n *textbook.Node) TraceNode {
	node := TraceNode{Node: nodeOf(n.Summary()), Board: n.Board, Moves: n.Moves, Fate: Fate(n.Fate), Replaces: n.Replaces}
	if t.costs != nil {
		node.G = t.costs.OfPath(t.problem.Start, n.Path())
	}
	return node
}

func idsOf(nodes []*textbook.Node) (ids []int64) {
	for _, n := range nodes {
		ids = append(ids, n.ID)
	}
	return ids
}
