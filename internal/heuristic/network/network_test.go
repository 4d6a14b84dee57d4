package network

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

// wholeScore is the formula of the package comment, from scratch and in floating point.
func wholeScore(parameters *Parameters, p *Position) (score float64) {
	for i, input := range p.planes {
		for corner := range len(input.codes) - 2*p.stride {
			if corner%p.stride < p.stride-2 {
				score += windowScore(&parameters.Layers[i], &input, corner, false)
				score += windowScore(&parameters.Layers[i], &input, corner, true)
			}
		}
	}
	for _, d := range p.displacements {
		for _, distance := range []float64{math.Abs(float64(d.rows)), math.Abs(float64(d.cols))} {
			score += float64(parameters.Linear)*distance + float64(parameters.Convex)*math.Pow(distance, 1.5)
		}
	}
	return score
}

func windowScore(layer *Layer, input *plane, corner int, isTransposed bool) (score float64) {
	location := int(input.locations[corner])
	if isTransposed {
		location = transpose(location, locationSide)
	}
	hidden := layer.Location[location]
	for slot := range slots {
		code := int(input.codeIn(corner, slot))
		if isTransposed {
			code = transposeCode(int(input.codeIn(corner, transpose(slot, windowSide))))
		}
		for _, part := range layer.parts(code) {
			hidden.add(&part[slot])
		}
	}
	for c, x := range hidden {
		score += float64(signOf(c)) * math.Pow(float64(max(x, 0)), 2) / 8
	}
	return score
}

// scoreInGo returns the score of a move without the assembly.
func scoreInGo(p *Position, m puzzle.Move) int64 {
	usual := scoreChange
	defer func() { scoreChange = usual }()
	scoreChange = scoreChangeGo
	score, _, _ := p.Evaluate(m)
	return score
}

// checkMove makes the move m on p, which is the position of before. It compares all that
// p says of the move with a position that is made afresh from after.
func checkMove(t *testing.T, parameters *Parameters, p *Position, m puzzle.Move, before, after canonical.Problem) {
	t.Helper()
	score, distance, hash := p.Evaluate(m)
	if inGo := scoreInGo(p, m); score != inGo {
		t.Fatalf("%v, %v: the score is %d, but %d in Go", before, m, score, inGo)
	}
	const roundingError = 0.2
	fresh := NewPosition(after, Trained())
	wantScore := wholeScore(parameters, fresh) - wholeScore(parameters, p)
	if math.Abs(float64(score)/Unit-wantScore) > roundingError {
		t.Fatalf("%v, %v: the score is %d, want about %.0f", before, m, score, wantScore*Unit)
	}
	manhattan := heuristic.NewManhattan(before.Shape, before.Home)
	wantDistance := manhattan.Estimate(after.Tiles) - manhattan.Estimate(before.Tiles)
	if int(distance) != wantDistance {
		t.Fatalf("%v, %v: the distance changes by %d, want %d", before, m, distance, wantDistance)
	}

	p.Move(m)
	for i := range p.planes {
		if !slices.Equal(p.planes[i].codes, fresh.planes[i].codes) {
			t.Fatalf("%v, %v: the codes differ from those of a fresh position", before, m)
		}
	}
	backScore, _, backHash := p.Evaluate(m.Opposite())
	if backScore != -score || backHash != hash {
		t.Fatalf("%v, %v: the opposite move does not undo the score and the hash", before, m)
	}
}

func TestMovesMatchFreshPositions(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	parameters := Decode(trainedFile)
	for range 30 {
		shape := puzzle.Shape{Rows: 2 + source.IntN(11), Cols: 2 + source.IntN(11)}
		goal := puzzletest.Shuffled(source, shape)
		board := puzzle.Random(source, goal)
		p := NewPosition(canonical.NewProblem(board, goal, 0), Trained())
		for range 30 {
			m := puzzle.Move(source.IntN(4))
			next, err := board.Apply(m)
			legal := err == nil
			if p.CanMove(m) != legal {
				t.Fatalf("%v: CanMove(%v) should be %v", board, m, legal)
			}
			if legal {
				checkMove(t, parameters, p, m, canonical.NewProblem(board, goal, 0), canonical.NewProblem(next, goal, 0))
				board = next
			}
		}
	}
}

func TestParametersSurviveTheirFile(t *testing.T) {
	if !slices.Equal(Decode(trainedFile).Encode(), trainedFile) {
		t.Error("the file changed")
	}
}
