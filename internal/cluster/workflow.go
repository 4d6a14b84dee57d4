package cluster

// Each chunk of a job is a workflow, and each of its tasks is an activity. The first chunk's id is the job's.
//
// Chunks take turns: one that is done signals the next, and the last signals the first. They all stay open until
// then, because Temporal forgets a closed workflow after some days. When the first chunk ends or is cancelled,
// it cancels the second, and so on.
//
// Temporal rebuilds a workflow by running its code again against its history. So this file, bundle.go and
// dispatch.Chunk must be deterministic, and must go on deciding as they did in the histories in testdata.

import (
	"cmp"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

// These names are stored in the histories of jobs, so they cannot change. There, a chunk is called a page.
const (
	chunkWorkflow   = "tilestar-page"
	bundleWorkflow  = "tilestar-bundle"
	cleanupWorkflow = "tilestar-cleanup"
	taskActivity    = "tilestar-task"
	cleanupActivity = "tilestar-cleanup"
	turnSignal      = "turn"
	chunkQuery      = "page"
	bundlesChange   = "bundles"
)

const (
	// Temporal ends a workflow at 51,200 events or 50 MB, so a chunk continues as new well before that.
	maxHistoryEvents = 40_000
	maxHistoryBytes  = 20 << 20
	// Usually it does so at this many events. But it must first wait for all its pending tasks,
	// each of which makes up to 6 events. So that this happens seldom, each of them allows some more.
	usualHistoryEvents   = 4000
	historyEventsPerTask = 24

	// A worker has lost its task if it is silent for this long, or for the task's time if that is longer.
	minHeartbeatTimeout = 10 * time.Second
	// This is long, because a task may have to build tables.
	taskTimeout = 6 * time.Hour
)

func registerWorkflows(r worker.WorkflowRegistry) {
	r.RegisterWorkflowWithOptions(runChunk, workflow.RegisterOptions{Name: chunkWorkflow})
	r.RegisterWorkflowWithOptions(runBundle, workflow.RegisterOptions{Name: bundleWorkflow})
	r.RegisterWorkflowWithOptions(runCleanup, workflow.RegisterOptions{Name: cleanupWorkflow})
}

// A chunkState is the argument of a chunk's workflow.
type chunkState struct {
	Job     string         `json:"job"`
	HasTurn bool           `json:"has_turn"`
	Chunk   dispatch.Chunk `json:"page"`
}

// runChunk is a chunk's workflow. If it is cancelled, it still completes, and returns what it has proved.
func runChunk(ctx workflow.Context, state chunkState) (*dispatch.Chunk, error) {
	chunk := &state.Chunk
	answer := func() (*dispatch.Chunk, error) { return chunk, nil }
	if err := workflow.SetQueryHandler(ctx, chunkQuery, answer); err != nil {
		return nil, err
	}
	if !state.HasTurn {
		awaitTurn(ctx, &chunk.Pool)
		state.HasTurn = ctx.Err() == nil
	}
	if state.HasTurn {
		ended := runTasks(ctx, chunk)
		if !ended {
			return nil, workflow.NewContinueAsNewError(ctx, chunkWorkflow, state)
		}
	}
	next := cmp.Or(chunk.Next, state.Job)
	isOnlyChunk := next == workflow.GetInfo(ctx).WorkflowExecution.ID
	if !isOnlyChunk {
		passTurn(ctx, next, chunk.Pool)
	}
	return chunk, nil
}

// awaitTurn waits for the previous chunk's signal, or for cancellation.
// The signal brings what is known of the workers, which is stored in pool unless that is nil.
func awaitTurn(ctx workflow.Context, pool *dispatch.Pool) {
	receivePool := func(c workflow.ReceiveChannel, _ bool) { c.Receive(ctx, &pool) }
	workflow.NewSelector(ctx).
		AddReceive(workflow.GetSignalChannel(ctx, turnSignal), receivePool).
		AddReceive(ctx.Done(), func(workflow.ReceiveChannel, bool) {}).
		Select(ctx)
}

// passTurn signals the next chunk, waits for the end of the job, and then cancels that chunk.
func passTurn(ctx workflow.Context, next string, pool dispatch.Pool) {
	if ctx.Err() == nil {
		// The signal fails if the next chunk was terminated. Then the job ends, and whoever reads that chunk is told.
		err := workflow.SignalExternalWorkflow(ctx, next, "", turnSignal, pool).Get(ctx, nil)
		if err == nil {
			awaitTurn(ctx, nil)
		}
	}
	uncancelled, _ := workflow.NewDisconnectedContext(ctx)
	_ = workflow.RequestCancelExternalWorkflow(uncancelled, next, "").Get(uncancelled, nil) // it may have ended
}

// runTasks runs the chunk's tasks until the chunk is done or cancelled, and then returns true.
// If the history fills up first, it waits for the pending tasks and returns false.
func runTasks(ctx workflow.Context, chunk *dispatch.Chunk) (ended bool) {
	taskCtx, cancelTasks := workflow.WithCancel(ctx)
	defer cancelTasks()
	reports := workflow.NewSelector(ctx).AddReceive(ctx.Done(), func(workflow.ReceiveChannel, bool) {})
	runner := &taskRunner{ctx: taskCtx, chunk: chunk, reports: reports}

	full := false
	for !chunk.Done() && ctx.Err() == nil {
		full = full || historyIsFull(workflow.GetInfo(ctx), chunk)
		if full && chunk.PendingTasks() == 0 {
			return false
		}
		// All the reports that have arrived are taken before any task is started.
		if !reports.HasPending() {
			if !full {
				runner.add(chunk.NewTasks(workflow.Now(ctx)))
			}
			runner.startWaiting()
		}
		reports.Select(ctx)
	}
	return true
}

func historyIsFull(info *workflow.Info, chunk *dispatch.Chunk) bool {
	events := info.GetCurrentHistoryLength()
	if events > maxHistoryEvents || info.GetCurrentHistorySize() > maxHistoryBytes {
		return true
	}
	if chunk.IsShortening() {
		return false // All workers would have to wait for that long task.
	}
	extraEvents := chunk.PendingTasks() * historyEventsPerTask
	if events > usualHistoryEvents+extraEvents {
		return true
	}
	hasFewTasks := extraEvents < usualHistoryEvents
	return hasFewTasks && info.GetContinueAsNewSuggested()
}

// startTask starts a task as an activity, which Temporal retries until some worker reports on it.
func startTask(ctx workflow.Context, task dispatch.Task) workflow.Future {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout:   taskTimeout,
		HeartbeatTimeout:      max(task.Time, minHeartbeatTimeout),
		RetryPolicy:           &temporal.RetryPolicy{MaximumInterval: 5 * time.Second},
		DisableEagerExecution: true, // An eager task would overtake those that wait in the queue.
		Summary:               string(task.Kind),
	})
	return workflow.ExecuteActivity(ctx, taskActivity, task)
}
