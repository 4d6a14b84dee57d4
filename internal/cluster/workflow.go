package cluster

// Each page of a job is a workflow, and each of its tasks an activity. Pages take
// turns, in a ring. All stay open until the turn is back at the first, since Temporal
// forgets a closed workflow after some days. The first page's id is the job's: when
// it ends or is cancelled, it cancels the second, and so on.
//
// This code and dispatch.Page are replayed from a history, so they must be deterministic.

import (
	"cmp"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

// The names that Temporal knows.
const (
	pageWorkflow = "tilestar-page"
	taskActivity = "tilestar-task"
	turnSignal   = "turn"
	pageQuery    = "page"
)

const (
	// Temporal ends a workflow at 51,200 events or 50 MB. A task makes up to 6 events, and a page
	// has to wait for all that are out before it continues as new, so a wide crew gets a longer history.
	historyEvents        = 4000
	historyEventsPerTask = 24
	mostEvents           = 40_000
	historyBytes         = 20 << 20

	// A worker that is silent for this long, or for its task's time if that is longer, has lost the task.
	shortestSilence = 10 * time.Second
	// This is long, since a task may have to build tables.
	longestTask = 6 * time.Hour
)

// A pageState is the argument of a page's workflow.
type pageState struct {
	Job     string        `json:"job"`
	HasTurn bool          `json:"has_turn"`
	Page    dispatch.Page `json:"page"`
}

// runPage is the workflow. A cancelled one ends as any other does, with what it has proved.
func runPage(ctx workflow.Context, s pageState) (*dispatch.Page, error) {
	page := &s.Page
	if err := workflow.SetQueryHandler(ctx, pageQuery, func() (*dispatch.Page, error) { return page, nil }); err != nil {
		return nil, err
	}
	if !s.HasTurn {
		s.HasTurn = awaitTurn(ctx, &page.Crew)
	}
	if s.HasTurn && !prove(ctx, page) {
		return nil, workflow.NewContinueAsNewError(ctx, pageWorkflow, s)
	}
	next := cmp.Or(page.Next, s.Job)
	if next == workflow.GetInfo(ctx).WorkflowExecution.ID {
		return page, nil
	}

	// If the next page has been terminated, the job cannot go on. It ends, and whoever reads that page is told.
	if ctx.Err() == nil && workflow.SignalExternalWorkflow(ctx, next, "", turnSignal, page.Crew).Get(ctx, nil) == nil {
		awaitTurn(ctx, nil)
	}
	ctx, _ = workflow.NewDisconnectedContext(ctx)
	_ = workflow.RequestCancelExternalWorkflow(ctx, next, "").Get(ctx, nil)
	return page, nil
}

// awaitTurn waits for the page before, and takes over its crew. It reports false if the workflow is cancelled.
func awaitTurn(ctx workflow.Context, crew *dispatch.Crew) bool {
	workflow.NewSelector(ctx).
		AddReceive(workflow.GetSignalChannel(ctx, turnSignal), func(c workflow.ReceiveChannel, _ bool) { c.Receive(ctx, &crew) }).
		AddReceive(ctx.Done(), func(workflow.ReceiveChannel, bool) {}).
		Select(ctx)
	return ctx.Err() == nil
}

// prove deals out tasks until the page is done or cancelled. It returns false, with no task out, if the history is too long to go on.
func prove(ctx workflow.Context, page *dispatch.Page) (ended bool) {
	tasks, dropTasks := workflow.WithCancel(ctx)
	defer dropTasks()
	reports := workflow.NewSelector(ctx).AddReceive(ctx.Done(), func(workflow.ReceiveChannel, bool) {})
	for full := false; !page.Done() && ctx.Err() == nil; reports.Select(ctx) {
		if full = full || historyIsFull(workflow.GetInfo(ctx), page); full && page.Out() == 0 {
			return false
		} else if full || reports.HasPending() {
			continue
		}
		for _, task := range page.Deal(workflow.Now(ctx)) {
			reports.AddFuture(begin(tasks, task), func(f workflow.Future) {
				var report dispatch.Report
				if err := f.Get(ctx, &report); err != nil {
					report, page.Trouble = dispatch.Report{}, err.Error()
				}
				page.Accept(task.Serial, report, workflow.Now(ctx))
			})
		}
	}
	return true
}

func historyIsFull(info *workflow.Info, page *dispatch.Page) bool {
	events, allowance := info.GetCurrentHistoryLength(), page.Out()*historyEventsPerTask
	switch {
	case events > mostEvents || info.GetCurrentHistorySize() > historyBytes:
		return true
	case page.IsShortening(): // the whole crew would wait for it
		return false
	}
	return events > historyEvents+allowance || allowance < historyEvents && info.GetContinueAsNewSuggested()
}

func begin(ctx workflow.Context, task dispatch.Task) workflow.Future {
	return workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout:   longestTask,
		HeartbeatTimeout:      max(task.Time, shortestSilence),
		RetryPolicy:           &temporal.RetryPolicy{MaximumInterval: 5 * time.Second},
		DisableEagerExecution: true, // or it would pass those that wait
		Summary:               string(task.Kind),
	}), taskActivity, task)
}
