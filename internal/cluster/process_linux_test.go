package cluster

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tilestar/tilestar/internal/cli"
)

// TestMain puts this binary on the PATH as both commands.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"tilestar":         func() { os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
		"tilestar-cluster": func() { os.Exit(cli.RunCluster(Dial, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

// Every child process is killed after this long, so that no test can hang on one.
const processTimeout = 2 * awaitTimeout

// A process is a child process of a test.
type process struct {
	cmd            *exec.Cmd
	t              *testing.T
	stdout, stderr lockedBuffer
}

// A lockedBuffer can be read while a process writes to it.
type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(text []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(text)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// start starts a program, which ends with the test at the latest. It does not see the user's settings for Temporal.
func (b *testbed) start(name string, args ...string) *process {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.Context(), processTimeout)
	cmd := exec.CommandContext(ctx, name, args...)
	p := &process{cmd: cmd, t: b.T}
	cmd.Dir = b.dir
	cmd.Stdout = &p.stdout
	cmd.Stderr = &p.stderr
	cmd.WaitDelay = 10 * time.Second
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"),
		"HOME=" + b.dir,
		"TEMPORAL_ADDRESS=" + b.address,
		"TEMPORAL_VERSION_CHECK_DISABLED=1",
	}
	b.Cleanup(func() {
		cancel()
		_ = cmd.Wait()
		if b.Failed() {
			b.Logf("%v:\n%.2000s\n%.2000s", cmd.Args, &p.stdout, &p.stderr)
		}
	})
	b.check(cmd.Start())
	return p
}

// run starts tilestar-cluster.
func (b *testbed) run(args ...string) *process { return b.start("tilestar-cluster", args...) }

// slowWorker starts a worker that has no room for tables, and would take hours over the hard board.
func (b *testbed) slowWorker() *process { return b.run("worker", "--memory", "1", "--threads", "1") }

func (p *process) signal(s os.Signal) { _ = p.cmd.Process.Signal(s) }

func (p *process) kill() {
	p.signal(os.Kill)
	_ = p.cmd.Wait()
}

// wait requires the process to end with an exit status, and returns its standard output.
func (p *process) wait(status int) string {
	p.t.Helper()
	_ = p.cmd.Wait()
	if p.cmd.ProcessState.ExitCode() != status {
		p.t.Fatalf("%v: %v, want %d", p.cmd.Args, p.cmd.ProcessState, status)
	}
	return p.stdout.String()
}

// requireNote fails the test unless the process has written some text to its standard error.
func (p *process) requireNote(text string) {
	p.t.Helper()
	if !strings.Contains(p.stderr.String(), text) {
		p.t.Errorf("%v does not say %q: %s", p.cmd.Args, text, &p.stderr)
	}
}

// awaitNote waits until a process has written some text to its standard error.
func (b *testbed) awaitNote(p *process, text string) {
	b.Helper()
	b.await(text, func() bool { return strings.Contains(p.stderr.String(), text) })
}
