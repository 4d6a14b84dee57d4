package main

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/tilestar/tilestar/internal/heuristic/network"
)

func someExamples(source *rand.Rand) (examples []example) {
	for range 8 {
		examples = append(examples, play(network.Trained(), 8, source).examples...)
	}
	return examples
}

func TestLearningLowersTheLossOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var files [2][]byte
	for i := range files {
		runtime.GOMAXPROCS(1 + 2*i)
		source := rand.New(rand.NewPCG(1, 1))
		l, examples := newLearner(source), someExamples(source)
		first := l.learn(examples, firstRate)
		l.learn(examples, firstRate)
		if last := l.learn(examples, firstRate); !(last < first) {
			t.Errorf("the loss went from %g to %g", first, last)
		}
		files[i] = l.weights.Encode()
	}
	if !slices.Equal(files[0], files[1]) {
		t.Error("one seed gave two networks")
	}
}
