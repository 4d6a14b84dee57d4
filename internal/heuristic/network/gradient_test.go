package network

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

// walkGradient adds the moves of a random walk to a gradient, each with one weight, and returns the walk's two ends.
func walkGradient(g *Gradient, weight int32) (start, end *Position) {
	source := rand.New(rand.NewPCG(2, 2))
	goal := puzzletest.Shuffled(source, puzzle.Shape{Rows: 9, Cols: 5})
	problem := canonical.NewProblem(puzzle.Random(source, goal), goal, 0)
	start, end = NewPosition(problem, Trained()), NewPosition(problem, Trained())
	for range 200 {
		if m := puzzle.Move(source.IntN(4)); end.CanMove(m) {
			g.AddMove(end, m, weight)
			end.Move(m)
		}
	}
	return start, end
}

func TestTheGradientForetellsASmallStep(t *testing.T) {
	const weight, step = -3, 1e-4
	var g Gradient
	start, end := walkGradient(&g, weight*WeightUnit)
	parameters := Decode(trainedFile)
	before := wholeScore(parameters, end) - wholeScore(parameters, start)

	foretold := 0.0
	for i, derivative := range g.Parameters().Flat() {
		parameters.Flat()[i] += step * derivative / weight
		foretold += step * math.Pow(float64(derivative)/weight, 2)
	}
	change := wholeScore(parameters, end) - wholeScore(parameters, start) - before
	if foretold == 0 || math.Abs(change/foretold-1) > 0.02 {
		t.Errorf("the score changed by %g, and the gradient foretold %g", change, foretold)
	}
}

func TestTheGradientIsTheSameInGoAndInParts(t *testing.T) {
	var whole, first, second Gradient
	walkGradient(&whole, 700)

	usual := addDerivatives
	defer func() { addDerivatives = usual }()
	addDerivatives = addDerivativesGo
	walkGradient(&first, 1000)
	walkGradient(&second, -300)
	first.Add(&second)
	if first != whole {
		t.Error("the sums differ")
	}
}
