// Command trainer makes the parameters of package network:
//
//	go run ./internal/trainer -out internal/heuristic/network/weights.bin
//
// # The idea
//
// A beam search needs only to rank the nodes of each level. Once it has solved a board, one node of
// each level is known to lead to the solution, and the others did not. The network learns to give
// that node a lower score than the others. It then guides the searches of the next boards itself.
//
// # Outline
//
// Training is a series of rounds, and each has two steps:
//
//  1. examples.go solves seeded random boards of many shapes with a narrow beam,
//     and makes an example of each level. No benchmark board is used.
//  2. learn.go goes once through the examples. For each batch of them it changes
//     the parameters against the gradient of the loss, which gradient.go computes.
//
// The result depends on the flags, and not on the number of cores.
package main

import (
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"sync"

	"github.com/tilestar/tilestar/internal/heuristic/network"
)

const (
	// A round solves this many boards with one network, and then learns from them.
	boardsPerRound = 48
	// A wider beam looks further ahead before it is known which node leads to the solution, but it takes
	// longer. The width grows evenly over the rounds, while the learning rate falls.
	firstWidth, lastWidth = 64, 320
	firstLearningRate     = 0.004

	roundsPerReport = 20
)

func main() {
	out := flag.String("out", "weights.bin", "the file to write")
	rounds := flag.Int("rounds", 560, "the length of the training")
	seed := flag.Uint64("seed", 1, "the seed of the boards and of the first parameters")
	flag.Parse()
	parameters := train(*rounds, *seed)
	if err := os.WriteFile(*out, parameters.Encode(), 0o666); err != nil {
		log.Fatal(err)
	}
}

func train(rounds int, seed uint64) *network.Parameters {
	source := rand.New(rand.NewPCG(seed, 0))
	l := newLearner(source)
	var t totals
	for round := range rounds {
		width := firstWidth + (lastWidth-firstWidth)*round/rounds
		examples := makeExamples(network.New(l.parameters), width, source, &t)
		t.examples += len(examples)
		t.loss += l.learn(examples, learningRate(round, rounds))
		if (round+1)%roundsPerReport == 0 {
			log.Printf("round %d: loss %.4f, %d of %d solved, with %.3f moves a tile beyond Manhattan distance",
				round+1, t.loss/float64(t.examples), t.solved, t.boards, t.extraMovesPerTile/float64(t.solved))
			t = totals{}
		}
	}
	return l.parameters
}

// learningRate falls along half a cosine wave, from firstLearningRate to 2% of it.
func learningRate(round, rounds int) float64 {
	return firstLearningRate * (0.51 + 0.49*math.Cos(math.Pi*float64(round)/float64(rounds)))
}

// totals are sums over the rounds since the last report.
type totals struct {
	boards, solved, examples int
	extraMovesPerTile, loss  float64
}

// makeExamples solves the boards of one round, adds them to the totals, and returns their examples, shuffled.
func makeExamples(n *network.Network, width int, source *rand.Rand, t *totals) (examples []example) {
	var episodes [boardsPerRound]episode
	var group sync.WaitGroup
	for i := range episodes {
		// Each board has its own random numbers, so the order in which they run does not matter.
		ownSource := rand.New(rand.NewPCG(source.Uint64(), 1))
		group.Go(func() { episodes[i] = runEpisode(n, width, ownSource) })
	}
	group.Wait()

	for _, e := range episodes {
		t.boards++
		if e.examples != nil {
			t.solved++
			t.extraMovesPerTile += e.extraMovesPerTile
			examples = append(examples, e.examples...)
		}
	}
	source.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	return examples
}
