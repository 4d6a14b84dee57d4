package tilestar

import (
	"slices"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/astar"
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

// A tracer turns what an engine reports into steps.
type tracer struct {
	*run
	step  TraceStep
	nodes map[int64]TraceNode
	ended bool
}

func publicNode(s astar.Step) Node {
	return Node{s.ID, s.ParentID, s.G, s.H, float64(s.Priority) / float64(search.One)}
}

func (t *tracer) child(parent TraceNode, moves puzzle.Path) TraceNode {
	board, _ := parent.Board.Apply(moves...) // the engine has made them
	return TraceNode{Node: Node{ParentID: parent.ID, G: parent.G + t.options.Costs.OfPath(parent.Board, moves)}, Board: board, Moves: moves}
}

func (t *tracer) emit() (more bool) {
	t.callback.Lock()
	defer t.callback.Unlock()
	t.step.Number++
	t.step.IsGoal = t.step.Taken.Board == t.result.Goal
	step := t.step
	step.Closed = slices.Clone(step.Closed)
	return t.options.Trace(step)
}

// traceBestFirst returns the function that watches a best-first search.
func (r *run) traceBestFirst(s *astar.Search) func(astar.Step, []astar.Birth) bool {
	t := &tracer{run: r, nodes: map[int64]TraceNode{}}
	return func(taken astar.Step, births []astar.Birth) bool {
		if taken.ParentID == 0 {
			t.nodes[taken.ID] = TraceNode{Node: publicNode(taken), Board: r.result.Start, Fate: Opened}
		}
		t.step.Taken, t.step.Children, t.step.Open = t.nodes[taken.ID], nil, s.Open()
		for _, b := range births {
			n := t.child(t.step.Taken, b.Moves)
			n.ID, n.H, n.Priority, n.Fate, n.Replaces = b.ID, b.H, publicNode(b.Step).Priority, []Fate{Opened, Duplicate, Reopened}[b.Fate], b.Replaced
			if t.step.Children = append(t.step.Children, n); n.Fate != Duplicate {
				t.nodes[n.ID] = n
			}
		}
		if t.step.Taken.Board == r.result.Goal {
			t.step.Open = t.step.Open[1:]
		} else {
			t.step.Closed = append(t.step.Closed, taken.ID)
		}
		return t.emit()
	}
}

// traceIterations returns the function that watches IDA*. It is told only of the nodes taken, and works out their children.
func (r *run) traceIterations(h heuristic.Heuristic) func(puzzle.Path, int) {
	t := &tracer{run: r}
	var waiting []TraceNode // a stack
	var lastID int64
	complete := func(n TraceNode, bound int) TraceNode {
		lastID++
		n.ID, n.H, n.Fate = lastID, h.Estimate(canonical.NewProblem(n.Board, r.result.Goal, 0).Tiles), Opened
		f := r.plan.Weight.F(n.G, n.H)
		if n.Priority = float64(f) / float64(search.One); f > bound {
			n.Fate = CutOff
		}
		return n
	}
	return func(path puzzle.Path, bound int) {
		if t.ended {
			return
		}
		if len(path) == 0 {
			waiting = []TraceNode{complete(TraceNode{Board: r.result.Start}, bound)}
		}
		taken := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		t.step = TraceStep{Number: t.step.Number, Bound: float64(bound) / float64(search.One), Taken: taken, Closed: t.step.Closed[:len(path)]}
		if taken.Board != r.result.Goal {
			t.step.Closed = append(t.step.Closed, taken.ID)
			for m := range puzzle.Right + 1 {
				if _, legal := r.result.Start.Shape().Step(taken.Board.Blank(), m); legal && (len(path) == 0 || m != path[len(path)-1].Opposite()) {
					t.step.Children = append(t.step.Children, complete(t.child(taken, puzzle.Path{m}), bound))
				}
			}
		}
		for _, n := range slices.Backward(t.step.Children) {
			if n.Fate == Opened {
				waiting = append(waiting, n)
			}
		}
		for _, n := range slices.Backward(waiting) {
			t.step.Open = append(t.step.Open, n.ID)
		}
		t.ended = !t.emit()
	}
}
