package main

// These tests build the command for Windows, and use it under Wine.

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
)

const (
	hardest3x3 = "8 6 7/2 5 4/3 0 1"
	hardest4x4 = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"
)

// The exit statuses.
const (
	exitSolved   = 0
	exitBadInput = 2
	exitStopped  = 3
	exitFailure  = 4
)

// No process of these tests may take longer than this, even on a busy machine.
const deadline = 5 * time.Minute

func TestUnderWine(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles everything for Windows")
	}
	if _, err := exec.LookPath("wine"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("wine is not on the PATH")
	}
	w := setUpWine(t)
	for name, test := range map[string]func(*testing.T, wine){
		"solve":       testSolve,
		"resume":      testResume,
		"kill":        testKill,
		"tables":      testTables,
		"closed pipe": testClosedPipe,
		"picture":     testPicture,
		"platform":    testPlatformPackages,
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			test(t, w)
		})
	}
}

type result struct {
	Moves     json.RawMessage
	Length    int
	Optimal   bool
	Expanded  int64
	Generated int64
}

// solve runs the command of that name, and returns its one result.
func (w wine) solve(t *testing.T, wantStatus int, args ...string) result {
	t.Helper()
	output := w.tilestar(t, append([]string{"solve", "--format", "json"}, args...)...).run(t, wantStatus)
	var r result
	if err := json.Unmarshal([]byte(output), &r); err != nil {
		t.Fatalf("%v: %q", err, output)
	}
	return r
}

// requireFiles checks the number of files that match a pattern.
func requireFiles(t *testing.T, pattern string, want int) {
	t.Helper()
	if files, _ := filepath.Glob(pattern); len(files) != want {
		t.Errorf("%s matches %v, want %d files", pattern, files, want)
	}
}

func testSolve(t *testing.T, w wine) {
	const boards = hardest3x3 + "\r\n" + "0 12 11 6/13 5 7 3/15 9 8 10/2 1 4 14\r\n" + "1 2/0 3\r\n"
	if err := os.WriteFile("boards.txt", []byte(boards), 0o666); err != nil {
		t.Fatal(err)
	}
	output := w.tilestar(t, "solve", "boards.txt", "--optimal", "--format", "json").run(t, exitSolved)
	results := json.NewDecoder(strings.NewReader(output))
	for _, wantLength := range []int{31, 56, 1} {
		var r result
		if err := results.Decode(&r); err != nil || !r.Optimal || r.Length != wantLength {
			t.Errorf("want %d moves (%v) in:\n%s", wantLength, err, output)
		}
	}
}

func testResume(t *testing.T, w wine) {
	for _, algorithm := range []string{"astar", "idastar"} {
		whole := w.solve(t, exitSolved, hardest3x3, "--algorithm", algorithm)
		// The second stop replaces a checkpoint that the same process has read.
		for range 2 {
			w.solve(t, exitStopped, hardest3x3, "--algorithm", algorithm, "--checkpoint", algorithm, "--nodes", "1000")
		}
		stopped := w.solve(t, exitStopped, hardest3x3, "--algorithm", algorithm, "--checkpoint", algorithm, "--nodes", "1")
		if stopped.Expanded < 2000 {
			t.Errorf("%s: only %d nodes were saved", algorithm, stopped.Expanded)
		}
		resumed := w.solve(t, exitSolved, hardest3x3, "--algorithm", algorithm, "--checkpoint", algorithm)
		if !reflect.DeepEqual(resumed, whole) {
			t.Errorf("%s: resumed %+v, but in one run %+v", algorithm, resumed, whole)
		}
		requireFiles(t, algorithm+"*", 1)
	}
}

func testKill(t *testing.T, w wine) {
	args := []string{"solve", hardest4x4, "--algorithm", "idastar", "--threads", "1", "--checkpoint", "saved"}
	holder := w.tilestar(t, args...)
	holder.start(t)
	waitUntil(t, "the lock is taken", func() bool { return exists("saved.lock") })

	second := w.tilestar(t, append(args, "--nodes", "1")...)
	second.run(t, exitBadInput)
	if !strings.Contains(second.stderr.String(), "another process is using it") {
		t.Errorf("a second process says %q", &second.stderr)
	}

	_ = holder.Process.Kill()
	_ = holder.Wait()
	waitUntil(t, "the lock file is gone", func() bool { return !exists("saved.lock") })
	w.tilestar(t, append(args, "--nodes", "1")...).run(t, exitStopped)
}

func testTables(t *testing.T, w wine) {
	w.tilestar(t, "tables", "build", "3x3").run(t, exitSolved)
	files, _ := filepath.Glob("cache/*")
	if len(files) == 0 {
		t.Fatal("no table was built")
	}
	count := fmt.Sprintf("%d files", len(files))
	requireFiles(t, "cache/*.lock", 0)
	for _, command := range []string{"list", "verify"} {
		output := w.tilestar(t, "tables", command).run(t, exitSolved)
		if !strings.Contains(output, "\n"+count) || strings.Contains(output, "killed") {
			t.Errorf("%s prints:\n%s", command, output)
		}
	}
	if r := w.solve(t, exitSolved, hardest3x3, "--algorithm", "idastar", "--heuristic", "pdb"); r.Length != 31 {
		t.Errorf("with the tables: %+v", r)
	}

	// A lock file can still be left behind, as by a cut in the power.
	if err := os.WriteFile(files[0]+".lock", nil, 0o666); err != nil {
		t.Fatal(err)
	}
	output := w.tilestar(t, "tables", "clean").run(t, exitSolved)
	if !strings.HasPrefix(output, fmt.Sprintf("Removed %d files", len(files)+1)) {
		t.Errorf("clean prints %q", output)
	}
	requireFiles(t, "cache/*", 0)
}

func testClosedPipe(t *testing.T, w wine) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	reader.Close()
	p := w.tilestar(t, "solve", hardest3x3)
	p.Stdout = writer
	p.run(t, exitFailure)
	if p.stderr.Len() > 0 {
		t.Errorf("it says %q", &p.stderr)
	}
}

func testPicture(t *testing.T, w wine) {
	for _, output := range []string{"NUL", "nul", "board.svg", "board.svg"} {
		w.tilestar(t, "render", hardest3x3, "--format", "svg", "--output", output).run(t, exitSolved)
	}
	requireFiles(t, "*", 1)
	if picture, err := os.ReadFile("board.svg"); !strings.HasPrefix(string(picture), "<svg") {
		t.Errorf("the picture is %q (%v)", picture, err)
	}
}

// testPlatformPackages runs the tests of the code that differs on Windows.
func testPlatformPackages(t *testing.T, w wine) {
	for _, name := range platformPackages {
		w.command(t, name+".test.exe").run(t, 0)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func waitUntil(t *testing.T, what string, condition func() bool) {
	t.Helper()
	began := time.Now()
	for !condition() {
		if time.Since(began) > deadline {
			t.Fatalf("waited in vain until %s", what)
		}
		time.Sleep(10 * time.Millisecond)
	}
}
