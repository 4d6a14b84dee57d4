package tilestar_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/notation"
)

func solveHardest3x3(t *testing.T, options tilestar.Options) (tilestar.Result, error) {
	t.Helper()
	start, err := notation.Parse("8 6 7/2 5 4/3 0 1")
	if err != nil {
		t.Fatal(err)
	}
	return tilestar.Solve(t.Context(), tilestar.Problem{Start: start}, options)
}

func TestWebAssemblySolvesTheHardest3x3(t *testing.T) {
	for _, heuristic := range []tilestar.Heuristic{tilestar.Misplaced, tilestar.Manhattan, tilestar.PatternDB} {
		result, err := solveHardest3x3(t, tilestar.Options{Algorithm: tilestar.AStar, Heuristic: heuristic})
		if err != nil || !result.Optimal || len(result.Moves) != 31 {
			t.Errorf("%v: %v with %d moves (%v, %v)", heuristic, result.Status, len(result.Moves), result.Reason, err)
		}
	}
}

func TestWebAssemblyDoesNotBlameTheLimitForItsOwnBound(t *testing.T) {
	const allThatItGives = 2 << 30
	block, err := memory.Alloc[byte](memory.NewBudget(allThatItGives), allThatItGives)
	if err != nil {
		t.Fatal(err)
	}
	defer block.Free()
	result, err := solveHardest3x3(t, tilestar.Options{Algorithm: tilestar.AStar, Heuristic: tilestar.Misplaced})
	if err != nil || result.Status != tilestar.Stopped {
		t.Fatalf("%v (%v)", result.Status, err)
	}
	if !strings.HasPrefix(result.Reason.Error(), "the system has no more memory to give") {
		t.Errorf("the reason is %q", result.Reason)
	}
}

func TestWebAssemblySaysThatItSavesNothing(t *testing.T) {
	const cause = "WebAssembly cannot lock files"
	var notes strings.Builder
	result, err := solveHardest3x3(t, tilestar.Options{
		Algorithm: tilestar.AStar,
		Heuristic: tilestar.PatternDB,
		CacheDir:  t.TempDir(),
		Note:      func(text string) { notes.WriteString(text) },
	})
	if err != nil || !result.Optimal || !strings.Contains(notes.String(), cause) {
		t.Errorf("with a cache folder: %v (%v), and the notes %q", result.Status, err, notes.String())
	}

	_, err = solveHardest3x3(t, tilestar.Options{Checkpoint: filepath.Join(t.TempDir(), "saved")})
	if !errors.Is(err, tilestar.ErrCheckpoint) || !strings.Contains(err.Error(), cause) {
		t.Errorf("with a checkpoint: %v", err)
	}
}
