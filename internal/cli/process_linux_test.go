package cli

// What the tests learn of a child from /proc, and the pipes that they block it with.

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

func (p *process) procFile(name string) string {
	return fmt.Sprintf("/proc/%d/%s", p.Process.Pid, name)
}

func (p *process) waitUntil(what string, condition func() bool) {
	p.t.Helper()
	for !condition() {
		if p.ctx.Err() != nil {
			p.t.Fatalf("%v: waited in vain until %s", p.Args, what)
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// waitForFile returns once a file matches a pattern, and the process has had a moment to get into its work.
func (p *process) waitForFile(pattern string) {
	p.t.Helper()
	p.waitUntil(pattern+" appears", func() bool { return filesLike(p.Dir, pattern) != nil })
	time.Sleep(100 * time.Millisecond)
}

// waitUntilBlocked returns once no thread of the process has wanted to run for many looks in a row.
func (p *process) waitUntilBlocked() {
	p.t.Helper()
	const enoughLooks = 20
	looks := 0
	p.waitUntil("it blocks", func() bool {
		looks++
		if !p.isAsleep() {
			looks = 0
		}
		return looks == enoughLooks
	})
}

func (p *process) isAsleep() bool {
	for _, thread := range filesLike(p.procFile("task"), "*/status") {
		status, _ := os.ReadFile(thread) // A thread may have ended.
		if strings.Contains(string(status), "State:\tR") || strings.Contains(string(status), "State:\tD") {
			return false
		}
	}
	return true
}

func (p *process) signal(signal os.Signal) {
	p.t.Helper()
	if err := p.Process.Signal(signal); err != nil {
		p.t.Fatal(err)
	}
}

// peakMemory watches the process until it ends, and returns the most bytes that it held.
// The figure that comes with its exit would include this process's own, from before the exec.
func (p *process) peakMemory() int64 {
	p.t.Helper()
	var kibibytes int64
	p.waitUntil("it ends", func() bool {
		status, _ := os.ReadFile(p.procFile("status"))
		_, figure, isRunning := strings.Cut(string(status), "VmHWM:")
		_, _ = fmt.Sscan(figure, &kibibytes) // Once there is no figure, the last one stays.
		return !isRunning
	})
	return kibibytes << 10
}

// newPipe returns a pipe that stays open until the test ends.
func newPipe(t *testing.T) (reader, writer *os.File) {
	t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		reader.Close()
		writer.Close()
	})
	return reader, writer
}

// fullPipe returns a pipe that takes no more, and that nobody reads.
func fullPipe(t *testing.T) *os.File {
	t.Helper()
	_, writer := newPipe(t)
	written := 0
	for written == 0 { // On a busy machine, the deadline can pass before the write begins.
		if err := writer.SetWriteDeadline(time.Now().Add(10 * time.Millisecond)); err != nil {
			t.Fatal(err)
		}
		written, _ = writer.Write(make([]byte, 4<<20))
	}
	return writer
}

// runScript runs a shell script in a folder, and returns all that it printed.
func runScript(t *testing.T, dir, script string) (stdout, stderr string) {
	t.Helper()
	p := newProcess(t, dir, "sh", "-c", script).start()
	p.requireExit(0)
	return p.stdout.String(), p.stderr.String()
}
