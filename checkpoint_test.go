package tilestar_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/tilestar/tilestar"
)

// resumeToTheEnd runs a batch again and again under a node limit, with changing threads.
func resumeToTheEnd(t *testing.T, options tilestar.Options, problems []tilestar.Problem) (results []tilestar.Result, runs int) {
	options.Checkpoint = filepath.Join(t.TempDir(), "saved")
	for runs == 0 || slices.ContainsFunc(results, func(r tilestar.Result) bool { return r.Status == tilestar.Stopped }) {
		runs++
		options.Threads, options.NodeLimit = 1+runs%3, 40<<runs
		results = solveAll(t, options, problems)
	}
	options.NodeLimit = 1
	if again := solveAll(t, options, problems); !reflect.DeepEqual(again, results) {
		t.Errorf("%s: a finished batch gives other results when it is run again", options.Algorithm)
	}
	return results, runs
}

func TestResumedSearchesEndTheSame(t *testing.T) {
	for _, options := range []tilestar.Options{
		{Algorithm: tilestar.AStar, PathNodes: true}, {Algorithm: tilestar.AStar, Weight: 1.2, Heuristic: tilestar.Misplaced},
		{Algorithm: tilestar.BreadthFirst}, {Algorithm: tilestar.DepthFirst}, {Algorithm: tilestar.Greedy},
		{Algorithm: tilestar.IDAStar}, {Algorithm: tilestar.IDAStar, Weight: 1.5}, {Algorithm: tilestar.IterativeDeepening},
	} {
		problems := randomProblems(2, 4, 5)
		want := solveAll(t, options, problems)
		got, runs := resumeToTheEnd(t, options, problems)
		for i := range got {
			got[i].Elapsed = want[i].Elapsed
			if runs < 2 || !reflect.DeepEqual(got[i], want[i]) {
				t.Errorf("%s after %d runs: %d moves and %d, %d nodes; want %d and %d, %d", options.Algorithm, runs,
					got[i].Cost, got[i].Expanded, got[i].Generated, want[i].Cost, want[i].Expanded, want[i].Generated)
			}
		}
	}
}

func TestResumedAutoEndsAtTheSameLength(t *testing.T) {
	problems := slices.Concat(randomProblems(3, 4, 20), randomProblems(2, 6, 5))
	want := solveAll(t, tilestar.Options{}, problems)
	got, _ := resumeToTheEnd(t, tilestar.Options{Optimal: true, CacheDir: t.TempDir()}, problems)
	for i := range got {
		checkOptimal(t, got[i], want[i].Cost)
	}
}

func TestUnfitCheckpointsAreRefusedUntouched(t *testing.T) {
	path, problems := filepath.Join(t.TempDir(), "saved"), randomProblems(3, 4, 4)
	options := tilestar.Options{Algorithm: tilestar.AStar, NodeLimit: 100, Checkpoint: path}
	solveAll(t, options, problems[:3])
	whole, _ := os.ReadFile(path)
	flipped, newer := slices.Clone(whole), slices.Clone(whole)
	other := options
	flipped[len(whole)/2] ^= 1
	newer[8]++
	other.Heuristic = tilestar.LinearConflict

	for name, c := range map[string]struct {
		content  []byte
		options  tilestar.Options
		problems []tilestar.Problem
	}{
		"cut short":     {whole[:len(whole)/2], options, problems},
		"empty":         {nil, options, problems},
		"flipped":       {flipped, options, problems},
		"newer":         {newer, options, problems},
		"foreign":       {[]byte("my thesis"), options, problems},
		"other search":  {whole, other, problems},
		"fewer boards":  {whole, options, problems[:2]},
		"another board": {whole, options, []tilestar.Problem{problems[0], problems[1], problems[3]}},
	} {
		if err := os.WriteFile(path, c.content, 0o666); err != nil {
			t.Fatal(err)
		}
		var errs []error
		for _, err := range newSolver(t, c.options).SolveAll(t.Context(), each(c.problems)) {
			errs = append(errs, err)
		}
		_, err := tilestar.Solve(t.Context(), c.problems[0], c.options)
		after, _ := os.ReadFile(path)
		if len(errs) != 1 || !errors.Is(errs[0], tilestar.ErrCheckpoint) || !errors.Is(err, tilestar.ErrCheckpoint) || !bytes.Equal(after, c.content) {
			t.Errorf("%s: got %v and %v", name, errs, err)
		}
	}
}

func TestTooLittleMemoryToResumeLosesNothing(t *testing.T) {
	path, p := filepath.Join(t.TempDir(), "saved"), randomProblems(6, 3, 1)[0]
	options := tilestar.Options{Algorithm: tilestar.AStar, NodeLimit: 50_000, Checkpoint: path}
	solve(t, newSolver(t, options), p.Start, p.Goal)
	small := options
	small.MemoryLimit = 1 << 20
	if r := solve(t, newSolver(t, small), p.Start, p.Goal); !errors.Is(r.Reason, tilestar.ErrMemoryLimit) || r.Expanded != 50_000 {
		t.Errorf("%v after %d nodes", r.Reason, r.Expanded)
	}
	if r := solve(t, newSolver(t, options), p.Start, p.Goal); r.Expanded != 100_000 {
		t.Errorf("%d nodes after the second run", r.Expanded)
	}
}

func TestABadLineCanBeMended(t *testing.T) {
	options, problems := tilestar.Options{Checkpoint: filepath.Join(t.TempDir(), "saved")}, randomProblems(3, 3, 3)
	first := solveAll(t, options, []tilestar.Problem{problems[0], {}, problems[2]})
	if second := solveAll(t, options, problems); !reflect.DeepEqual(first[2], second[2]) || first[1].Status != tilestar.Invalid || !second[1].Optimal {
		t.Errorf("first %+v, then %+v", first, second)
	}
}

func TestACheckpointKeepsItsLink(t *testing.T) {
	dir, problems := t.TempDir(), randomProblems(3, 3, 2)
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	solveAll(t, tilestar.Options{Checkpoint: target}, problems[:1])
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	solveAll(t, tilestar.Options{Checkpoint: link}, problems)
	if _, err := os.Readlink(link); err != nil {
		t.Error(err)
	}
}

func TestASecondTryKeepsToTheNodeLimit(t *testing.T) {
	options := tilestar.Options{
		Algorithm: tilestar.AStar, Heuristic: tilestar.Misplaced, MemoryLimit: 40 << 20, NodeLimit: 450_000, Threads: 2,
		Checkpoint: filepath.Join(t.TempDir(), "saved"),
	}
	for _, r := range solveAll(t, options, randomProblems(6, 3, 2)) {
		if r.Expanded > options.NodeLimit {
			t.Errorf("%d nodes were expanded", r.Expanded)
		}
	}
}

func TestACheckpointCountsAgainstTheMemoryLimit(t *testing.T) {
	options := tilestar.Options{MemoryLimit: 1 << 20, Checkpoint: filepath.Join(t.TempDir(), "saved")}
	var solved int
	var last error
	for _, last = range newSolver(t, options).SolveAll(t.Context(), each(randomProblems(2, 2, 20_000))) {
		solved++
	}
	if !errors.Is(last, tilestar.ErrCheckpoint) || solved < 5000 || solved > 10_000 {
		t.Errorf("%v after %d boards", last, solved)
	}
}
