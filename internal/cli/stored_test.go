package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tilestar/tilestar/internal/puzzletest"
)

// stored returns a copy of the files that a version of the formats wrote.
func stored(t *testing.T, version string) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata/stored", version))); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestCheckpointsOfVersion1GoOn(t *testing.T) {
	dir := stored(t, "v1")
	for _, row := range puzzletest.Table(t, filepath.Join(dir, "checkpoints.tsv")) {
		args := append(strings.Fields("solve --format json --threads 1 "+row["flags"]), "--cache", t.TempDir(), "--checkpoint", filepath.Join(dir, row["file"]))
		input := strings.ReplaceAll(row["boards"], ";", "\n")
		var first struct{ Expanded int }
		status, output, notes := run(input, append(args, "--nodes", "1")...)
		if _ = json.NewDecoder(strings.NewReader(output)).Decode(&first); status != exitStopped || first.Expanded <= puzzletest.Number(t, row["saved"]) {
			t.Errorf("%s has lost its work: %d, %s%s", row["file"], status, output, notes)
		}
		status, output, notes = run(input, args...)
		for want := range strings.SplitSeq(row["end"], ";") {
			if status != exitSolved || !strings.Contains(output, want) {
				t.Errorf("%s: got %d, %s%s; want %s", row["file"], status, output, notes, want)
			}
		}
	}
}

func TestTablesOfVersion1AreUsedAsTheyAre(t *testing.T) {
	cache := filepath.Join(stored(t, "v1"), "tables")
	t.Setenv("TILESTAR_CACHE", cache)
	files, _ := os.ReadDir(cache)
	if status, output, _ := run("", "tables", "verify"); status != exitSolved || strings.Count(output, ": ok") != len(files) {
		t.Errorf("verify ends with %d: %s", status, output)
	}
	for _, costs := range [][]string{nil, {"--cost", "tile"}, {"--metric", "multi"}} {
		if status, output, notes := run("", append([]string{"tables", "build", "4x2"}, costs...)...); status != exitSolved || notes != "" || !strings.Contains(output, "Expect 0 B more") {
			t.Errorf("with %v, build ends with %d: %s%s", costs, status, output, notes)
		}
		solve := []string{"solve", "0 7/6 5/4 3/2 1", "--format", "csv", "--algorithm", "astar"}
		cost := func(args ...string) string {
			_, output, notes := run("", slices.Concat(solve, costs, args)...)
			return strings.Split(strings.Split(output, "\n")[1], ",")[9] + notes
		}
		if got, want := cost("--heuristic", "pdb"), cost(); got != want || want == "" {
			t.Errorf("with %v, the tables give %q, and Manhattan distance %q", costs, got, want)
		}
	}
}

func TestTheListSaysWhatEachTableHolds(t *testing.T) {
	cache := filepath.Join(stored(t, "v1"), "tables")
	if status, _, notes := run("", "tables", "build", "2x2", "--cache", cache); status != exitSolved {
		t.Fatal(notes)
	}
	_, output, _ := run("", "tables", "list", "--cache", cache)
	for _, want := range []string{"1 tile, additive", "7 tiles, additive", "3 tiles, all moves", "for costs by tile", "for the metric multi", "automaton of depth 4"} {
		if !strings.Contains(output, want) {
			t.Errorf("%q is not in %s", want, output)
		}
	}
}
