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

// wholeScore is the network's formula, from scratch and in floating point.
func wholeScore(w *Weights, b *Board) (score float64) {
	for _, v := range b.Views(nil) {
		layer := &w.Layers[v.Layer]
		hidden := layer.Place[v.Place]
		for slot, code := range v.Codes {
			for _, part := range layer.Parts(int(code)) {
				for c := range hidden {
					hidden[c] += part[slot][c]
				}
			}
		}
		for c, x := range hidden {
			score += float64(max(x, 0) * layer.Out[c])
		}
	}
	var byAxis []float32
	for d := range len(b.byAxis) {
		byAxis = append(byAxis, w.Linear*float32(d)+w.Convex*float32(math.Pow(float64(d), 1.5)))
	}
	return score + float64(b.Sum(byAxis))
}

func TestMovesMatchFreshBoards(t *testing.T) {
	source, weights := rand.New(rand.NewPCG(1, 1)), Decode(trained)
	chosen := change
	defer func() { change = chosen }()
	for range 30 {
		shape := puzzle.Shape{Rows: 2 + source.IntN(11), Cols: 2 + source.IntN(11)}
		goal := puzzletest.Shuffled(source, shape)
		board, manhattan := puzzle.Random(source, goal), heuristic.NewManhattan(shape, goal.Blank())
		b := NewBoard(canonical.NewProblem(board, goal, 0), Trained())
		for range 30 {
			m := puzzle.Move(source.IntN(4))
			next, err := board.Apply(m)
			if b.CanMove(m) != (err == nil) {
				t.Fatalf("%v: the move %v is misjudged", board, m)
			} else if err != nil {
				continue
			}
			change = changeGo
			twin, _, _ := b.Try(m)
			change = chosen
			score, distance, hash := b.Try(m)
			before, after := canonical.NewProblem(board, goal, 0), canonical.NewProblem(next, goal, 0)
			fresh := NewBoard(after, Trained())
			want := wholeScore(weights, fresh) - wholeScore(weights, b)
			if score != twin || math.Abs(float64(score)/Unit-want) > 0.2 || int(distance) != manhattan.Estimate(after.Tiles)-manhattan.Estimate(before.Tiles) {
				t.Fatalf("%v, %v: %d, and %d in Go, want %.0f; the distance changes by %d", board, m, score, twin, want*Unit, distance)
			}
			b.Move(m)
			if back, _, hashBack := b.Try(m.Opposite()); back != -score || hashBack != hash || !slices.Equal(b.Views(nil), fresh.Views(nil)) {
				t.Fatalf("%v: the move %v is not undone", board, m)
			}
			board = next
		}
	}
}

func TestWeightsSurviveTheirFile(t *testing.T) {
	if !slices.Equal(Decode(trained).Encode(), trained) {
		t.Error("the file changed")
	}
}
