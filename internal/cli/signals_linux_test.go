package cli

import (
	"io"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// stoppingSignals returns those that a child will catch. Under nohup, it inherits that SIGHUP is ignored.
func stoppingSignals() []syscall.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []syscall.Signal{syscall.SIGINT, syscall.SIGTERM}
	}
	return []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP}
}

func with(args []string, more ...string) []string { return slices.Concat(args, more) }

func TestASearchSurvivesSignalsAndKills(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for a periodic save")
	}
	t.Parallel()
	dir := t.TempDir()
	command := []string{"solve", hardest4x4, "--optimal", "--checkpoint", "saved", "--format", "json"}
	withoutTables := with(command, "--memory", "1", "--threads", "1")

	p := start(t, dir, withoutTables...)
	time.Sleep(15 * time.Second) // The first saves have only solutions, and the first of the proof comes after those.
	p.waitForFile("saved")
	p.signal(syscall.SIGKILL)
	p.requireExit(endedBySignal)
	last := start(t, dir, with(withoutTables, "--nodes", "1")...).requireExit(exitStopped)[0]
	if last.Expanded < 100_000 || last.Length < hardest4x4Moves {
		t.Errorf("only %+v survived the kill", last)
	}

	for _, signal := range stoppingSignals() {
		p := start(t, dir, with(withoutTables, "--threads", "3")...)
		p.waitForFile("saved.lock")
		p.signal(signal)
		r := p.requireExit(exitInterrupted)[0]
		keptWork := r.Expanded >= last.Expanded && r.LowerBound >= last.LowerBound
		if r.Status != "stopped" || !keptWork {
			t.Errorf("after %v: %+v, and before it %+v", signal, r, last)
		}
		last = r
	}
	end := start(t, dir, command...).requireExit(exitSolved)[0]
	if end.Length != hardest4x4Moves || end.Expanded < last.Expanded {
		t.Errorf("the end is %+v", end)
	}
}

// threeBoards has one that IDA* cannot finish, between two easy ones.
const threeBoards = hardest3x3 + "\n" + hardest4x4 + "\n7 2 4/5 0 6/8 3 1\n"

func TestAKilledBatchKeepsItsFinishedBoards(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, dir, "boards", threeBoards)
	command := strings.Fields("solve boards --algorithm idastar --threads 2 --checkpoint saved --format json")
	p := start(t, dir, command...)
	p.waitForFile("saved")
	p.signal(syscall.SIGKILL)
	before := p.requireExit(endedBySignal)

	after := start(t, dir, with(command, "--nodes", "1")...).requireExit(exitStopped)
	if len(after) != 3 {
		t.Fatalf("after the kill there are %+v", after)
	}
	keptEasyBoards := after[0] == before[0] && after[2].Length == 20
	if !keptEasyBoards || after[1].Status != "stopped" {
		t.Errorf("before the kill %+v, and after it %+v", before, after)
	}
}

func TestOneSignalSavesTheCheckpointThoughTheOutputIsFull(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, dir, "boards", "1 2/0 3\n"+hardest4x4)
	// A* saves its nodes only when it stops. It goes on with the second board while the first cannot be printed.
	command := strings.Fields("solve boards --algorithm astar --time 0 --memory 500MB --checkpoint saved --format json")
	p := newProcess(t, dir, "tilestar", command...)
	p.Stdout = fullPipe(t)
	p.Stderr = p.Stdout
	p.start()
	p.waitForFile("saved")
	p.signal(syscall.SIGTERM)
	p.requireExit(exitInterrupted)
	if files := filesLike(dir, "saved*"); len(files) != 1 {
		t.Errorf("it left %v", files)
	}

	resumed := start(t, dir, with(command, "--nodes", "1")...).requireExit(exitStopped)
	if resumed[1].Expanded <= 1 {
		t.Errorf("no node was saved: %+v", resumed)
	}
}

// requireEndAfterSignal starts a process that will block, and sends it one SIGTERM.
func requireEndAfterSignal(t *testing.T, p *process) {
	t.Helper()
	p.start()
	p.waitUntilBlocked()
	p.signal(syscall.SIGTERM)
	if status := p.wait(); status != exitInterrupted && status != endedBySignal {
		t.Errorf("%v ends with %d\n%s", p.Args, status, &p.stderr)
	}
	if files := filesLike(p.Dir, "*.partial"); files != nil {
		t.Errorf("%v leaves %v", p.Args, files)
	}
}

func TestOneSignalEndsACommandWhoseOutputIsFull(t *testing.T) {
	t.Parallel()
	for _, command := range []string{
		"solve 867254301", "solve 867254301 --algorithm astar --trace", "scramble --count 1e9", "scramble 3x3 --length 5",
		"check 867254301", "check 867254301 U", "apply 867254301 U", "hint 867254301", "compare 867254301",
		"render 867254301", "render 867254301 --format dot", "render 867254301 --format svg --output /dev/stdout",
		"hw1 " + farStart + farGoal + " --nodes 1", "mp1 312475068", "bench", "serve --listen 127.0.0.1:0", "engine",
		"tables build 2x3", "tables list", "tables verify", "tables clean",
	} {
		t.Run(strings.Fields(command)[0], func(t *testing.T) {
			t.Parallel()
			p := newProcess(t, t.TempDir(), "tilestar", strings.Fields(command)...)
			request, requests := newPipe(t)
			_, _ = io.WriteString(requests, `{"id": 1, "method": "catalog"}`+"\n") // Only engine reads it.
			p.Stdin = request
			p.Stdout = fullPipe(t)
			requireEndAfterSignal(t, p)
		})
	}
}

func TestOneSignalEndsACommandWhoseInputIsIdle(t *testing.T) {
	t.Parallel()
	for _, command := range []string{
		"solve", "solve --checkpoint saved", "solve 867254301 --goal -", "solve - --algorithm astar --trace",
		"scramble --goal -", "check", "check 867254301 --moves -", "apply - U", "apply 867254301 -", "hint", "compare",
		"render", "render 867254301 --moves - --output a.png", "hw1 -", "mp1 -", "tables build 2x3 --goal -", "engine",
	} {
		p := newProcess(t, t.TempDir(), "tilestar", strings.Fields(command)...)
		p.Stdin, _ = newPipe(t)
		requireEndAfterSignal(t, p)
	}
}

func TestOneSignalEndsARenderToANamedPipeThatNobodyOpens(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, "a.svg"), 0o666); err != nil {
		t.Fatal(err)
	}
	requireEndAfterSignal(t, newProcess(t, dir, "tilestar", "render", hardest3x3, "--output", "a.svg"))
}

func TestAnInterruptedRenderLeavesNoFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, dir, "large", scrambled(t, "256x256"))
	p := start(t, dir, "render", "large", "--time", "0", "--trace-steps", "200", "--output", "picture.dot")
	p.waitUntil("it writes", func() bool { return filesLike(dir, "picture.dot.partial") != nil })
	p.signal(syscall.SIGTERM)
	p.requireExit(exitInterrupted)

	// Without tables, this search goes on until it is stopped.
	p = newProcess(t, dir, "tilestar", "render", hardest4x4, "--memory", "1", "--time", "0", "--output", "picture.gif")
	p.start()
	time.Sleep(time.Second)
	p.signal(syscall.SIGTERM)
	if status := p.wait(); status != exitInterrupted && status != endedBySignal {
		t.Errorf("the search ends with %d", status)
	}
	if files := filesLike(dir, "picture.*"); files != nil {
		t.Errorf("%v stayed behind", files)
	}
}

func TestResultsStreamWhileInputIsOpen(t *testing.T) {
	p := newProcess(t, t.TempDir(), "tilestar", "solve", "--format", "moves")
	reader, input := newPipe(t)
	p.Stdin = reader
	output := p.pipeLines()
	p.start()
	_, _ = io.WriteString(input, "0 1 2/4 5 3/7 8 6\n")
	if line, _ := output.ReadString('\n'); line != "RRDD\n" {
		t.Errorf("got %q", line)
	}
	p.signal(syscall.SIGINT)
	p.requireExit(exitInterrupted)
}
