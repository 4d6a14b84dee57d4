package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tilestar/tilestar/puzzle"
)

func TestPeakMemoryKeepsToTheLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector's own memory would count")
	}
	t.Parallel()
	dir := t.TempDir()
	writeLimitFiles(t, dir)
	writeFile(t, dir, "easy", strings.Repeat("0 1 2/4 5 3/7 8 6\n", 75_000))
	writeFile(t, dir, "many-goals", boardsWithOwnGoals(puzzle.Shape{Rows: 4, Cols: 4}, 60_000))
	writeFile(t, dir, "many-moves", strings.Repeat("RL", 300))

	const saveEasyBoards = "solve easy --checkpoint saved --format moves"
	for _, test := range []struct {
		command   string
		mebibytes int64
		status    int
	}{
		{command: "hw1 far --time 0", mebibytes: 100, status: exitStopped},
		{command: "solve " + farStart + " --optimal --nodes 2e7 --threads 256", mebibytes: 100, status: exitStopped},
		{command: saveEasyBoards, mebibytes: 76, status: exitSolved},
		{command: saveEasyBoards, mebibytes: 76, status: exitSolved}, // This run loads them all.
		{command: "solve many-goals --cost tile --format moves", mebibytes: 4, status: exitSolved},
		{command: "render large -o a.dot --time 0 --trace-steps 100000", mebibytes: 30, status: exitSolved},
		{command: "render large -o a.png --time 0 --tile-size 14", mebibytes: 71, status: exitSolved},
		{command: "render hard -o a.gif --time 0 --moves many-moves", mebibytes: 25, status: exitSolved},
	} {
		limit := test.mebibytes << 20
		p := start(t, dir, with(strings.Fields(test.command), "--memory", fmt.Sprint(limit))...)
		peak := p.peakMemory()
		p.requireExit(test.status)
		allowed := limit + limit/10 + 32<<20
		if peak == 0 || peak > allowed {
			t.Errorf("%s took %s, and may take %s", test.command, byteSize(peak), byteSize(allowed))
		}
	}
}
