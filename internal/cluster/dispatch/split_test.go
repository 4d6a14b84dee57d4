package dispatch

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

func chunksOf(t *testing.T, costs puzzle.Costs, problems ...tilestar.Problem) []*Chunk {
	t.Helper()
	all := func(yield func(tilestar.Problem, error) bool) {
		for _, p := range problems {
			if !yield(p, nil) {
				return
			}
		}
	}
	chunks, err := Split(all, costs)
	if err != nil {
		t.Fatal(err)
	}
	return chunks
}

func TestChunksAreSmallAndKeepEveryBoard(t *testing.T) {
	source := rand.New(rand.NewPCG(8, 8))
	var problems []tilestar.Problem
	for range 3000 {
		shape := puzzle.Shape{Rows: 1 + source.IntN(11), Cols: 10}
		problems = append(problems, tilestar.Problem{Start: puzzletest.Shuffled(source, shape)})
	}
	problems[5].ID = strings.Repeat("x", 1<<20)

	var entries []Entry
	for i, chunk := range chunksOf(t, puzzle.Costs{}, problems...) {
		if text, _ := json.Marshal(chunk); len(text) > chunkBytes {
			t.Errorf("chunk %d has %d bytes", i, len(text))
		}
		entries = append(entries, chunk.Entries...)
	}
	if len(entries) != len(problems) {
		t.Fatalf("the chunks have %d boards", len(entries))
	}

	for i, e := range entries {
		p := problems[i].WithDefaultGoal()
		want := tilestar.Stopped
		if len(p.ID) > maxIDBytes || p.Start.Shape().Cells() > MaxCells {
			want = tilestar.Invalid
		} else if !puzzle.Solvable(p.Start, p.Goal) {
			want = tilestar.Unsolvable
		}
		r, _ := e.Result(puzzle.Costs{})
		lostItsStart := want != tilestar.Invalid && r.Start != p.Start
		if r.ID != strconv.Itoa(i+1) || r.Status != want || lostItsStart {
			t.Fatalf("board %d is %+v", i+1, r)
		}
	}
}
