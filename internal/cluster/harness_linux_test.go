package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/sdk/client"

	"github.com/tilestar/tilestar/internal/cli"
	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

// TestMain puts this binary on the PATH as both commands.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"tilestar":         func() { os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
		"tilestar-cluster": func() { os.Exit(cli.RunCluster(Dial, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

// A testbed is a development server of its own, and the processes that use it.
type testbed struct {
	*testing.T
	dir, address string
	server       *process
	queue        *Queue
}

// newTestbed has no server yet, only a free port for one.
func newTestbed(t *testing.T) *testbed {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return &testbed{T: t, dir: t.TempDir(), address: listener.Addr().String()}
}

func serve(t *testing.T) *testbed {
	if _, err := exec.LookPath("temporal"); err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil || testing.Short() {
		t.Skip("this needs Temporal's command on the PATH, and some time: see docs/cluster.md")
	}
	t.Parallel()
	b := newTestbed(t)
	b.startServer()
	return b
}

// startServer sets the limits on a history so low that a page which did not continue as new would be ended.
func (b *testbed) startServer() {
	_, port, _ := net.SplitHostPort(b.address)
	b.server = b.start("temporal", "server", "start-dev", "--ip", "127.0.0.1", "--port", port, "--headless", "--db-filename", "temporal.db",
		"--dynamic-config-value", "frontend.enableServerVersionCheck=false",
		"--dynamic-config-value", "limit.historyCount.suggestContinueAsNew=50", "--dynamic-config-value", "limit.historyCount.error=400")
	b.await("the server", func() bool {
		q, err := dial(b.Context(), client.Options{HostPort: b.address}, "tilestar", func(string) {})
		if err != nil {
			return false
		}
		b.queue = q
		b.Cleanup(q.Close)
		_, err = q.describe(b.Context(), "none")
		return err == dispatch.ErrNoJob
	})
}

func (b *testbed) await(what string, happened func() bool) {
	b.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("gave up waiting for %s", what)
		}
	}
}

const patience = 3 * time.Minute

type process struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr buffer
}

type buffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *buffer) Write(text []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(text)
}

func (b *buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// start keeps the user's own settings for Temporal from the process.
func (b *testbed) start(name string, args ...string) *process {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.Context(), 2*patience)
	p := &process{Cmd: exec.CommandContext(ctx, name, args...), t: b.T}
	p.Dir, p.Stdout, p.Stderr, p.SysProcAttr = b.dir, &p.stdout, &p.stderr, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	p.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + b.dir, "TEMPORAL_ADDRESS=" + b.address, "TEMPORAL_VERSION_CHECK_DISABLED=1"}
	if err := p.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		cancel()
		if _ = p.Wait(); b.Failed() {
			b.Logf("%v:\n%.2000s\n%.2000s", p.Args, &p.stdout, &p.stderr)
		}
	})
	return p
}

func (b *testbed) run(args ...string) *process { return b.start("tilestar-cluster", args...) }

// slowWorker has no room for tables, and would take hours over the hard board.
func (b *testbed) slowWorker() *process { return b.run("worker", "--memory", "1", "--threads", "1") }
func (b *testbed) fastWorker() *process {
	return b.run("worker", "--memory", "100MB", "--threads", "2")
}

func (p *process) kill() {
	_ = p.Process.Kill()
	_ = p.Wait()
}

// end waits for an exit status, and returns the output.
func (p *process) end(status int) string {
	p.t.Helper()
	if _ = p.Wait(); p.ProcessState.ExitCode() != status {
		p.t.Fatalf("%v: %v, want %d", p.Args, p.ProcessState, status)
	}
	return p.stdout.String()
}

func (b *testbed) awaitNote(p *process, text string) {
	b.Helper()
	b.await(text, func() bool { return strings.Contains(p.stderr.String(), text) })
}

func decode[T any](t *testing.T, text string) (values []T) {
	t.Helper()
	for line := range strings.Lines(text) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatalf("%v: %s", err, line)
		}
		values = append(values, value)
	}
	return values
}

func (b *testbed) write(name, text string) {
	if err := os.WriteFile(filepath.Join(b.dir, name), []byte(text), 0o666); err != nil {
		b.Fatal(err)
	}
}

// awaitUnits returns a task of a job whose board has been opened and cut up, once it runs and is as wanted.
func (b *testbed) awaitUnits(job string, wanted func(*workflow.PendingActivityInfo) bool) (task *workflow.PendingActivityInfo) {
	b.Helper()
	b.await("a running unit", func() bool {
		d, _ := b.queue.describe(b.Context(), job)
		for _, task = range d.GetPendingActivities() {
			if task.GetState() == enums.PENDING_ACTIVITY_STATE_STARTED && len(d.GetPendingActivities()) > 1 && (wanted == nil || wanted(task)) {
				return true
			}
		}
		return false
	})
	return task
}

// histories returns those of a workflow's runs, from the last back.
func (b *testbed) histories(id string) (runs []*history.History) {
	for run := ""; runs == nil || run != ""; {
		h := &history.History{}
		for events := b.queue.client.GetWorkflowHistory(b.Context(), id, run, false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
			event, err := events.Next()
			if err != nil {
				b.Fatal(fmt.Errorf("%s: %w", id, err))
			}
			h.Events = append(h.Events, event)
		}
		runs, run = append(runs, h), h.Events[0].GetWorkflowExecutionStartedEventAttributes().GetContinuedExecutionRunId()
	}
	return runs
}
