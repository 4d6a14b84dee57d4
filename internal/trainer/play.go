package main

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/heuristic/network"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/beam"
	"github.com/tilestar/tilestar/puzzle"
)

// An example is two nodes of one level, by what differs between them.
type example struct {
	winner, loser  []network.View
	linear, convex float32 // the loser's sums less the winner's
}

func newExample(winner, loser *network.Board) example {
	e := example{linear: loser.Sum(linear) - winner.Sum(linear), convex: loser.Sum(convex) - winner.Sum(convex)}
	won, lost := winner.Views(make([]network.View, 0, 512)), loser.Views(make([]network.View, 0, 512))
	for i := range won {
		if won[i] != lost[i] {
			e.winner, e.loser = append(e.winner, won[i]), append(e.loser, lost[i])
		}
	}
	return e
}

// transposed returns the same example with rows and columns exchanged. Neighbouring
// levels give much the same example, so every second one is turned.
func (e example) transposed() example {
	e.winner, e.loser = slices.Clone(e.winner), slices.Clone(e.loser)
	for i := range e.winner {
		e.winner[i], e.loser[i] = e.winner[i].Transposed(), e.loser[i].Transposed()
	}
	return e
}

// A game is one solved board. It has no examples if the beam stalled.
type game struct {
	examples []example
	excess   float64
}

// randomProblem returns an upright board of 4 to 12 rows. Most are square, with the blank's home in a corner.
func randomProblem(source *rand.Rand) canonical.Problem {
	sides := []int{4, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8, 9, 10, 12}
	side := sides[source.IntN(len(sides))]
	shape := puzzle.Shape{Rows: side, Cols: side}
	if source.IntN(5) == 0 {
		shape.Cols = 2 + source.IntN(side-1)
	}
	goal, _ := puzzle.First.Board(shape)
	if source.IntN(6) == 0 {
		goal, _ = puzzle.New(shape, source.Perm(shape.Cells()))
	}
	return canonical.NewProblem(puzzle.Random(source, goal), goal, grid.Upright(shape, goal.Blank()))
}

func play(n *network.Network, width int, source *rand.Rand) game {
	p, meter, budget := randomProblem(source), search.NewMeter(context.Background()), memory.NewBudget(1<<30)
	var rivals []beam.History
	pass := beam.Pass{Width: width, Network: n, Meter: meter, Cores: search.NewCores(1), Budget: budget}
	var direct bool // one beam went all the way
	pass.Watch = func(depth int, nodes []beam.Node) {
		rivals = append(rivals, nodes[source.IntN(len(nodes))].History)
		direct = depth == len(rivals) && slices.ContainsFunc(nodes, func(n beam.Node) bool { return n.Distance == 0 })
	}
	trail := search.NewTrail(meter, budget)
	if _, err := pass.Run(p, trail); err != nil || !direct {
		return game{}
	}

	g := game{excess: float64(len(trail.Moves)-heuristic.NewManhattan(p.Shape, p.Home).Estimate(p.Tiles)) / float64(len(p.Tiles)-1)}
	winner := beam.Walker{Board: *network.NewBoard(p, n)}
	var loser beam.Walker
	for level, m := range trail.Moves {
		if winner.Step(m); winner.History == rivals[level] {
			continue
		}
		loser.Set(&winner.Board)
		loser.History = winner.History
		loser.Visit(&rivals[level])
		e := newExample(&winner.Board, &loser.Board)
		if level%2 == 1 {
			e = e.transposed()
		}
		g.examples = append(g.examples, e)
	}
	return g
}

var linear, convex = powers(1), powers(1.5)

func powers(exponent float64) (byDistance []float32) {
	for d := range 16 {
		byDistance = append(byDistance, float32(math.Pow(float64(d), exponent)))
	}
	return byDistance
}
