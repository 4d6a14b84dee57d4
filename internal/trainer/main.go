// Command trainer makes the weights of package network:
//
//	go run ./internal/trainer -out internal/heuristic/network/weights.bin
//
// It solves seeded random boards of many shapes with a narrow beam. At each level,
// one node of the beam turns out to lead to the solution, and the others do not.
// The network learns to score that node below those, and then guides the next
// boards itself. No benchmark board is used. The result depends on the flags, and
// not on the number of cores.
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
	// A round plays this many games with one network, and then learns from them.
	gamesInRound = 48
	// A wider beam looks further ahead before it has a winner, but takes longer. It widens as the rate falls.
	firstWidth, lastWidth = 64, 320
	firstRate             = 0.004
)

func main() {
	out := flag.String("out", "weights.bin", "the file to write")
	rounds := flag.Int("rounds", 560, "the length of the training")
	seed := flag.Uint64("seed", 1, "of the boards and the first weights")
	flag.Parse()
	if err := os.WriteFile(*out, train(*rounds, *seed).Encode(), 0o666); err != nil {
		log.Fatal(err)
	}
}

func train(rounds int, seed uint64) *network.Weights {
	source := rand.New(rand.NewPCG(seed, 0))
	l := newLearner(source)
	var t totals
	for round := range rounds {
		examples := playRound(network.New(l.weights), firstWidth+(lastWidth-firstWidth)*round/rounds, source, &t)
		t.loss += l.learn(examples, firstRate*(0.51+0.49*math.Cos(math.Pi*float64(round)/float64(rounds))))
		if t.examples += len(examples); (round+1)%20 == 0 {
			log.Printf("round %d: loss %.4f, %d of %d solved, with %.3f moves a tile beyond Manhattan distance",
				round+1, t.loss/float64(t.examples), t.solved, t.games, t.excess/float64(t.solved))
			t = totals{}
		}
	}
	return l.weights
}

type totals struct {
	games, solved, examples int
	excess, loss            float64
}

// playRound returns the examples of some games, shuffled.
func playRound(n *network.Network, width int, source *rand.Rand, t *totals) (examples []example) {
	var games [gamesInRound]game
	var group sync.WaitGroup
	for i := range games {
		own := rand.New(rand.NewPCG(source.Uint64(), 1))
		group.Go(func() { games[i] = play(n, width, own) })
	}
	group.Wait()
	for _, g := range games {
		if t.games++; g.examples != nil {
			t.solved, t.excess, examples = t.solved+1, t.excess+g.excess, append(examples, g.examples...)
		}
	}
	source.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	return examples
}
