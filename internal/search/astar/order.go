package astar

import "github.com/tilestar/tilestar/internal/search"

// An Order makes best-first search into one algorithm or another.
type Order struct {
	// Priority ranks a node, in thousandths. The least comes first; ties go to
	// the larger g, and then to the node that was opened first.
	Priority func(g, h int) int
	// Proves returns the lower bound that holds when such a node is first on the open list.
	Proves func(g, h int) int
	// KeepFirstPath ignores shorter paths to a known state.
	KeepFirstPath bool
}

// AStar orders nodes by g + weight×h. Some node of a shortest path is always
// open with its true g, and its priority is at most weight times that path's length.
func AStar(weight search.Weight) Order {
	return Order{Priority: weight.F, Proves: func(g, h int) int { return weight.Bound(weight.F(g, h)) }}
}

// UniformCost orders nodes by g. While all moves cost 1, g is also the level,
// and this is breadth-first search.
func UniformCost() Order {
	return Order{
		Priority: func(g, _ int) int { return search.One.F(g, 0) },
		Proves:   func(g, _ int) int { return g },
	}
}

// Greedy orders nodes by h.
func Greedy() Order {
	return Order{Priority: func(_, h int) int { return search.One.F(0, h) }, Proves: provesNothing}
}

// DepthFirst takes the deepest node. It would reopen states without end if it minded their paths.
func DepthFirst() Order {
	return Order{Priority: func(g, _ int) int { return search.One.F(-g, 0) }, Proves: provesNothing, KeepFirstPath: true}
}

func provesNothing(_, _ int) int { return 0 }
