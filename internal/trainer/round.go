package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/tilestar/tilestar/internal/heuristic/network"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/beam"
)

const boardsPerRound = 12

// A round searches some boards with one network.
type round struct {
	network            *network.Network
	width, longestSide int
	seed               uint64
	firstBoard         int // its number in the whole training
	totals             *totals
}

// run returns the derivative of the loss on the round's boards. It has a thread for each of the gradients, which it overwrites.
func (r round) run(gradients []network.Gradient) *network.Parameters {
	boards := make(chan int, boardsPerRound)
	for i := range boardsPerRound {
		boards <- r.firstBoard + i
	}
	close(boards)

	clear(gradients)
	var threads sync.WaitGroup
	for i := range gradients {
		threads.Go(func() {
			for number := range boards {
				r.addBoard(&gradients[i], number)
			}
		})
	}
	threads.Wait()
	for i := 1; i < len(gradients); i++ {
		gradients[0].Add(&gradients[i])
	}
	return gradients[0].Parameters()
}

func (r round) addBoard(g *network.Gradient, number int) {
	// Each board has its own random numbers, so the order in which they run does not matter.
	source := rand.New(rand.NewPCG(r.seed, uint64(number)))
	p := randomProblem(source, r.longestSide)
	pass := beam.Pass{
		Width:   r.width,
		Network: r.network,
		Meter:   search.NewMeter(context.Background()),
		Cores:   search.NewCores(1),
		Budget:  memory.NewBudget(1 << 30),
	}
	levels, err := pass.Record(p)
	if err != nil {
		log.Fatal(err)
	}
	weights := moveWeights(levels)
	sample(weights, source)
	addMoves(g, network.NewPosition(p, r.network), levels, weights)
	r.totals.add(levels)
}

// totals are sums over the rounds since the last report.
type totals struct {
	boards, solved  atomic.Int64
	moves, distance atomic.Int64 // of those that were solved
}

func (t *totals) add(levels [][]beam.Node) {
	t.boards.Add(1)
	if moves := len(levels) - 1; nearest(levels[moves]).Distance == 0 {
		t.solved.Add(1)
		t.moves.Add(int64(moves))
		t.distance.Add(int64(levels[0][0].Distance))
	}
}

func (t *totals) ratio() float64 { return float64(t.moves.Load()) / float64(t.distance.Load()) }

func (t *totals) String() string {
	return fmt.Sprintf("%d of %d boards solved, in %.4f times their Manhattan distance", t.solved.Load(), t.boards.Load(), t.ratio())
}
