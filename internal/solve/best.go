package solve

import (
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/puzzle"
)

// A bestSolution is the cheapest solution so far, for the board as it was given.
type bestSolution struct {
	moves puzzle.Path // nil until there is one
	cost  int
	// hasNoRoom says that the limits are too low for even a first solution.
	hasNoRoom bool

	start       puzzle.Board
	costs       puzzle.Costs
	builder     *search.PathBuilder // which counts the moves against the memory limit
	improved    func(State)         // or nil
	isAnnounced bool
}

func newBestSolution(start puzzle.Board, costs puzzle.Costs, known puzzle.Path, improved func(State)) *bestSolution {
	return &bestSolution{moves: known, cost: costs.OfPath(start, known), start: start, costs: costs, improved: improved}
}

// offer keeps a solution if it is the cheapest so far, and frees it otherwise. It returns its cost.
func (b *bestSolution) offer(builder *search.PathBuilder, stateSoFar func() State) (cost int) {
	cost = b.costs.OfPath(b.start, builder.Moves)
	if b.moves != nil && cost >= b.cost {
		builder.Free()
		return cost
	}
	b.free()
	b.builder = builder
	b.moves = builder.Moves
	b.cost = cost
	if b.improved != nil {
		state := stateSoFar()
		state.Moves = b.moves
		b.improved(state)
		b.isAnnounced = true
	}
	return cost
}

// addTo gives the solution to a state that has none. The state is solved if its bound proves it.
func (b *bestSolution) addTo(state State) State {
	if !state.Solved && b.moves != nil {
		state.Moves = b.moves
		state.Solved = b.cost <= state.LowerBound
	}
	return state
}

// announceFinal announces the answer of a search, unless one of that cost has been announced.
func (b *bestSolution) announceFinal(state State) {
	if b.improved == nil {
		return
	}
	if !b.isAnnounced || b.costs.OfPath(b.start, state.Moves) != b.cost {
		b.improved(state)
	}
}

func (b *bestSolution) free() { b.builder.Free() }
