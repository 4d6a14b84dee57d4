package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"

	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

const (
	// A query gets only this long if Temporal knows of no worker that could answer it.
	queryTimeoutWithoutWorkers = 2 * time.Second
	// A task may be lost with this many workers by chance. If it is lost more often, the user is told.
	maxChanceLosses = 3
)

// A description is what the server knows of a workflow. It needs no worker.
type description = workflowservice.DescribeWorkflowExecutionResponse

func (q *Queue) describeAny(ctx context.Context, id string) (*description, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	d, err := q.client.DescribeWorkflow(ctx, id, "")
	if err != nil {
		return nil, q.explain(err)
	}
	return d.RawResponse, nil
}

// describe describes a workflow that must be a chunk.
func (q *Queue) describe(ctx context.Context, id string) (*description, error) {
	d, err := q.describeAny(ctx, id)
	if err != nil {
		return nil, err
	}
	if d.GetWorkflowExecutionInfo().GetType().GetName() != chunkWorkflow {
		return nil, fmt.Errorf("the workflow %s is not one of tilestar's", id)
	}
	return d, nil
}

func isRunning(d *description) bool {
	return d.GetWorkflowExecutionInfo().GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_RUNNING
}

// View implements [dispatch.Queue]. It needs a worker only for a chunk that has not ended.
func (q *Queue) View(ctx context.Context, id string) (dispatch.View, error) {
	d, err := q.describe(ctx, id)
	if err != nil {
		return dispatch.View{}, err
	}
	switch status := d.GetWorkflowExecutionInfo().GetStatus(); status {
	case enums.WORKFLOW_EXECUTION_STATUS_RUNNING, enums.WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW:
		return q.viewRunning(ctx, id, d)
	case enums.WORKFLOW_EXECUTION_STATUS_COMPLETED:
		return q.viewCompleted(ctx, id)
	default:
		return dispatch.View{}, fmt.Errorf("the workflow %s was ended from outside tilestar, with the status %v", id, status)
	}
}

func (q *Queue) viewCompleted(ctx context.Context, id string) (dispatch.View, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	view := dispatch.View{Ended: true}
	err := q.client.GetWorkflow(ctx, id, "").Get(ctx, &view.Chunk)
	return view, q.explain(err)
}

func (q *Queue) viewRunning(ctx context.Context, id string, d *description) (dispatch.View, error) {
	var view dispatch.View
	err := q.query(ctx, id, d.GetWorkflowExecutionInfo().GetTaskQueue(), &view.Chunk)
	if errors.Is(err, dispatch.ErrNoWorker) && q.hasBusyWorker(ctx, id) {
		return view, dispatch.ErrBusy
	}
	if err != nil {
		return view, err
	}
	view.LastError = cmp.Or(lastFailure(q.sampleTasks(ctx, d)), view.LastError)
	return view, nil
}

// query asks a worker for the state of a chunk. It returns [dispatch.ErrNoWorker] if none answers in time.
func (q *Queue) query(ctx context.Context, id, queue string, chunk *dispatch.Chunk) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	workers, err := q.client.DescribeTaskQueue(ctx, queue, enums.TASK_QUEUE_TYPE_WORKFLOW)
	if err != nil {
		return q.explain(err)
	}
	if len(workers.GetPollers()) == 0 && q.workflowWorker == nil {
		ctx, cancel = context.WithTimeout(ctx, queryTimeoutWithoutWorkers)
		defer cancel()
	}
	answer, err := q.client.QueryWorkflow(ctx, id, "", chunkQuery)
	switch {
	case err == nil:
		return answer.Get(chunk)
	case timedOut(err) || is[*serviceerror.FailedPrecondition](err):
		return fmt.Errorf("%w on the queue %s", dispatch.ErrNoWorker, queue)
	case is[*serviceerror.WorkflowNotReady](err):
		return fmt.Errorf("%w on the queue %s, or those that do fail on this job, as their output would say",
			dispatch.ErrNoWorker, queue)
	}
	return q.explain(err)
}

// hasBusyWorker reports whether some worker is running a chunk's workflow, or one of its tasks.
// The server takes those away from a silent worker, so that worker was alive within their timeout.
func (q *Queue) hasBusyWorker(ctx context.Context, id string) bool {
	d, err := q.describe(ctx, id)
	if err != nil {
		return false
	}
	runsWorkflow := d.GetPendingWorkflowTask().GetState() == enums.PENDING_WORKFLOW_TASK_STATE_STARTED
	if runsWorkflow || slices.ContainsFunc(d.GetPendingActivities(), isStarted) {
		return true
	}
	for _, bundle := range d.GetPendingChildren() {
		if slices.ContainsFunc(q.tasksOf(ctx, bundle), isStarted) {
			return true
		}
	}
	return false
}

func isStarted(task *workflow.PendingActivityInfo) bool {
	return task.GetState() == enums.PENDING_ACTIVITY_STATE_STARTED
}

// sampleTasks returns a chunk's single tasks, and those of its oldest bundle. Asking for
// every bundle would take a call each, and one whose task keeps failing soon is the oldest.
func (q *Queue) sampleTasks(ctx context.Context, d *description) []*workflow.PendingActivityInfo {
	if len(d.GetPendingChildren()) == 0 {
		return d.GetPendingActivities()
	}
	oldest := slices.MinFunc(d.GetPendingChildren(), func(a, b *workflow.PendingChildExecutionInfo) int {
		return cmp.Compare(a.GetInitiatedId(), b.GetInitiatedId())
	})
	return slices.Concat(d.GetPendingActivities(), q.tasksOf(ctx, oldest))
}

// tasksOf returns the pending tasks of a bundle, or none if it cannot be described, as before it has started.
func (q *Queue) tasksOf(ctx context.Context, bundle *workflow.PendingChildExecutionInfo) []*workflow.PendingActivityInfo {
	d, _ := q.describeAny(ctx, bundle.GetWorkflowId())
	return d.GetPendingActivities()
}

// lastFailure says why one of the tasks is being retried. It returns "" if none is, or only by chance.
func lastFailure(tasks []*workflow.PendingActivityInfo) string {
	for _, task := range tasks {
		if task.GetLastFailure().GetApplicationFailureInfo() != nil {
			return task.GetLastFailure().GetMessage()
		}
		if task.GetAttempt() > maxChanceLosses {
			return "it is lost with one worker after another, so see whether those run out of memory"
		}
	}
	return ""
}

// Ended implements [dispatch.Queue].
func (q *Queue) Ended(ctx context.Context, job string) <-chan struct{} {
	ended := make(chan struct{})
	go func() {
		if err := q.client.GetWorkflow(ctx, job, "").Get(ctx, nil); err == nil {
			close(ended)
		}
	}()
	return ended
}
