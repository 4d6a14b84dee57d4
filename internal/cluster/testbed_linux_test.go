package cluster

import (
	"encoding/json"
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/cluster/dispatch"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

// A testbed is one test's own development server, and the processes that use it.
type testbed struct {
	*testing.T
	dir      string
	address  string
	settings []string // of the server
	server   *process
	queue    *Queue
}

// newTestbed returns a testbed that has no server yet, only a free port for one.
func newTestbed(t *testing.T) *testbed {
	b := &testbed{T: t, dir: t.TempDir()}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	b.check(err)
	defer listener.Close()
	b.address = listener.Addr().String()
	return b
}

// serve returns a testbed whose server has low limits on a history. It ends a workflow that fails to continue as new.
func serve(t *testing.T) *testbed {
	return serveWith(t, "limit.historyCount.suggestContinueAsNew=50", "limit.historyCount.error=400")
}

func serveWithDefaultLimits(t *testing.T) *testbed { return serveWith(t) }

func serveWith(t *testing.T, settings ...string) *testbed {
	_, err := exec.LookPath("temporal")
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	}
	if err != nil || testing.Short() {
		t.Skip("this needs Temporal's command on the PATH, and some time: see docs/cluster.md")
	}
	t.Parallel()
	b := newTestbed(t)
	b.settings = append(settings, "frontend.enableServerVersionCheck=false")
	b.startServer()
	return b
}

func (b *testbed) startServer() {
	host, port, _ := net.SplitHostPort(b.address)
	args := []string{"server", "start-dev", "--ip", host, "--port", port, "--headless", "--db-filename", "temporal.db"}
	for _, setting := range b.settings {
		args = append(args, "--dynamic-config-value", setting)
	}
	b.server = b.start("temporal", args...)
	b.await("the server", func() bool {
		q, err := dial(b.Context(), client.Options{HostPort: b.address}, "tilestar", func(string) {})
		if err != nil {
			return false
		}
		b.queue = q
		b.Cleanup(q.Close)
		_, err = q.describe(b.Context(), "none")
		return errors.Is(err, dispatch.ErrNoJob)
	})
}

func (b *testbed) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

const awaitTimeout = 3 * time.Minute

func (b *testbed) await(what string, happened func() bool) {
	b.Helper()
	deadline := time.Now().Add(awaitTimeout)
	for !happened() {
		if time.Now().After(deadline) {
			b.Fatalf("gave up waiting for %s", what)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// write writes a file in the folder that the processes have as their home and working directory.
func (b *testbed) write(name, text string) {
	path := filepath.Join(b.dir, name)
	b.check(os.MkdirAll(filepath.Dir(path), 0o777))
	b.check(os.WriteFile(path, []byte(text), 0o666))
}

// A result is part of what solve prints as JSON.
type result struct {
	ID, Status, Reason string
	Length, Cost       int
	Optimal            bool
	LowerBound         int `json:"lower_bound"`
}

// A status is part of what the command of that name prints as JSON.
type status struct {
	State                           string
	Boards, Done, Workers, Expanded int
	Rate                            int `json:"nodes_per_second"`
	Searching                       []struct {
		LowerBound int `json:"lower_bound"`
		UnitsLeft  int `json:"units_left"`
	}
}

func decodeOne[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return value
}

func decodeLines[T any](t *testing.T, text string) (values []T) {
	t.Helper()
	for line := range strings.Lines(text) {
		values = append(values, decodeOne[T](t, line))
	}
	return values
}

const (
	hardBoard = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"
	hardMoves = 80
)

// hardChunks returns a job that has only the hard board.
func (b *testbed) hardChunks() []*dispatch.Chunk {
	problems := func(yield func(tilestar.Problem, error) bool) {
		yield(tilestar.Problem{Start: puzzletest.Board(b, hardBoard)}, nil)
	}
	chunks, err := dispatch.Split(problems, puzzle.Costs{})
	b.check(err)
	return chunks
}

// submitHardWithSlice submits the hard board, dated back so that its tasks get a longer slice than a new job's.
func (b *testbed) submitHardWithSlice(slice time.Duration) {
	chunks := b.hardChunks()
	chunks[0].Began = time.Now().Add(-30 * slice)
	b.check(b.queue.Submit(b.Context(), "hard", chunks))
}

type taskInfo = workflow.PendingActivityInfo

// awaitRunningTask waits until a job's board has been cut into several tasks, and returns one that runs and is wanted.
func (b *testbed) awaitRunningTask(job string, wanted func(*taskInfo) bool) (found *taskInfo) {
	b.Helper()
	b.await("a running task", func() bool {
		description, _ := b.queue.describe(b.Context(), job)
		tasks := description.GetPendingActivities()
		for _, task := range tasks {
			if task.GetState() == enums.PENDING_ACTIVITY_STATE_STARTED && wanted(task) {
				found = task
				return len(tasks) > 1
			}
		}
		return false
	})
	return found
}

func anyTask(*taskInfo) bool { return true }

// hasProgress reports whether the server has had a heartbeat of the task with a report in it.
func hasProgress(task *taskInfo) bool {
	var report *dispatch.Report
	err := converter.GetDefaultDataConverter().FromPayloads(task.GetHeartbeatDetails(), &report)
	return err == nil && report != nil
}
