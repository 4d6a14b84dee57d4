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
		examples = append(examples, runEpisode(network.Trained(), 8, source).examples...)
	}
	return examples
}

func TestLearningLowersTheLossOnAnyNumberOfCores(t *testing.T) {
	usualCores := runtime.GOMAXPROCS(0)
	defer runtime.GOMAXPROCS(usualCores)
	var files [2][]byte
	for i, cores := range []int{1, 3} {
		runtime.GOMAXPROCS(cores)
		source := rand.New(rand.NewPCG(1, 1))
		l := newLearner(source)
		examples := someExamples(source)
		first := l.learn(examples, firstLearningRate)
		l.learn(examples, firstLearningRate)
		last := l.learn(examples, firstLearningRate)
		fell := last < first // false for NaN too
		if !fell {
			t.Errorf("the loss went from %g to %g", first, last)
		}
		files[i] = l.parameters.Encode()
	}
	if !slices.Equal(files[0], files[1]) {
		t.Error("one seed gave two networks")
	}
}
