// Command trainer makes the parameters of package network:
//
//	go run ./internal/trainer -out internal/heuristic/network/weights.bin
//
// # The idea
//
// A beam search needs only to rank the nodes of each level. Its later levels show which of those nodes
// were worth keeping, and the network learns to give them lower scores than the others.
// It then guides the searches of the next boards itself.
//
// # Outline
//
// Training is a series of rounds. Each takes some seeded random boards of many shapes, from boards.go. No benchmark board is used.
//
//  1. round.go searches each board with a narrow beam.
//  2. episode.go finds how much the score of each move in that search should have been higher or lower.
//  3. learn.go changes the parameters by one step in that direction.
//
// The result depends on the flags, and not on the number of cores.
package main

import (
	"flag"
	"log"
	"math/rand/v2"
	"os"
	"runtime"

	"github.com/tilestar/tilestar/internal/heuristic/network"
)

const (
	// A new network can solve only the smallest boards. Their sides grow by one after so many rounds.
	roundsPerSide = 12
	// A narrow beam teaches the first lessons soonest. A wide one looks further ahead, and stalls less on large boards.
	firstWidth, lastWidth, roundsPerWidth = 24, 192, 40

	// The learning rate stays at this for so many rounds, and then falls evenly to 0.
	firstLearningRate = 0.006
	steadyRounds      = 6500

	roundsPerReport = 500
)

func main() {
	out := flag.String("out", "weights.bin", "the file to write")
	rounds := flag.Int("rounds", 8000, "the length of the training")
	seed := flag.Uint64("seed", 1, "the seed of the boards and of the first parameters")
	flag.Parse()
	parameters := train(*rounds, *seed)
	if err := os.WriteFile(*out, parameters.Encode(), 0o666); err != nil {
		log.Fatal(err)
	}
}

func train(rounds int, seed uint64) *network.Parameters {
	l := newLearner(rand.New(rand.NewPCG(seed, 0)))
	gradients := make([]network.Gradient, runtime.GOMAXPROCS(0))
	t := new(totals)
	for i := range rounds {
		r := round{
			network:     network.New(l.parameters),
			width:       min(firstWidth+i/roundsPerWidth, lastWidth),
			longestSide: 3 + i/roundsPerSide,
			seed:        seed,
			firstBoard:  1 + i*boardsPerRound,
			totals:      t,
		}
		l.step(r.run(gradients), learningRate(i, rounds))
		if (i+1)%roundsPerReport == 0 {
			log.Printf("round %d: %v", i+1, t)
			t = new(totals)
		}
	}
	return l.parameters
}

func learningRate(round, rounds int) float64 {
	if round < steadyRounds {
		return firstLearningRate
	}
	return firstLearningRate * float64(rounds-round) / float64(rounds-steadyRounds)
}
