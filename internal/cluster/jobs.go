package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"

	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

// Where no worker is known to be polling, a query has only this long.
const doubtfulQueryTime = 2 * time.Second

// Submit implements [dispatch.Queue]. The first page goes last, so that a job exists only once it is whole.
// The names of the others have a random part, which keeps them apart from those of another try with the same id.
func (q *Queue) Submit(ctx context.Context, job string, pages []*dispatch.Page) error {
	if _, err := q.describe(ctx, job); err == nil {
		return dispatch.ErrJobExists
	} else if !errors.Is(err, dispatch.ErrNoJob) {
		return err
	}
	var sent []string
	try, next := rand.Text()[:6], ""
	for number, page := range slices.Backward(pages) {
		id := job
		if page.Next = next; number > 0 {
			id = fmt.Sprintf("%s/%s/%d", job, try, number+1)
		}
		err := q.start(ctx, id, pageState{Job: job, HasTurn: number == 0, Page: *page})
		if err != nil && (number > 0 || errors.Is(err, dispatch.ErrJobExists)) { // or else the job may have begun
			q.abandon(sent)
		}
		if err != nil {
			return err
		}
		sent, next = append(sent, id), id
	}
	return nil
}

func (q *Queue) start(ctx context.Context, id string, s pageState) error {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	_, err := q.client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: id, TaskQueue: q.name, WorkflowIDReusePolicy: enums.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE, WorkflowExecutionErrorWhenAlreadyStarted: true,
	}, pageWorkflow, s)
	return q.explain(err)
}

// abandon ends the pages of a job that could not be sent whole. Any that it misses only wait.
func (q *Queue) abandon(ids []string) {
	ctx, cancel := context.WithTimeout(context.Background(), callTime)
	defer cancel()
	for _, id := range ids {
		_ = q.client.TerminateWorkflow(ctx, id, "", "the job was not sent whole")
	}
}

func (q *Queue) describe(ctx context.Context, id string) (*workflowservice.DescribeWorkflowExecutionResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	d, err := q.client.DescribeWorkflow(ctx, id, "")
	if err != nil {
		return nil, q.explain(err)
	}
	if d.WorkflowType.Name != pageWorkflow {
		return nil, fmt.Errorf("the workflow %s is not one of tilestar's", id)
	}
	return d.RawResponse, nil
}

// Look implements [dispatch.Queue]. Only a page that has not ended needs a worker to answer.
func (q *Queue) Look(ctx context.Context, id string) (v dispatch.View, err error) {
	d, err := q.describe(ctx, id)
	if err != nil {
		return v, err
	}
	switch info := d.GetWorkflowExecutionInfo(); info.GetStatus() {
	case enums.WORKFLOW_EXECUTION_STATUS_RUNNING, enums.WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW:
		err = q.query(ctx, id, info.GetTaskQueue(), &v.Page)
		v.Trouble = cmp.Or(troubleOf(d), v.Trouble)
		return v, err
	case enums.WORKFLOW_EXECUTION_STATUS_COMPLETED:
		ctx, cancel := context.WithTimeout(ctx, callTime)
		defer cancel()
		v.Ended = true
		return v, q.explain(q.client.GetWorkflow(ctx, id, "").Get(ctx, &v.Page))
	default:
		return v, fmt.Errorf("the workflow %s was ended from outside tilestar, with the status %v", id, info.GetStatus())
	}
}

func troubleOf(d *workflowservice.DescribeWorkflowExecutionResponse) string {
	const mostLosses = 3 // that chance may explain
	for _, a := range d.GetPendingActivities() {
		if a.GetLastFailure().GetApplicationFailureInfo() != nil {
			return a.GetLastFailure().GetMessage()
		} else if a.GetAttempt() > mostLosses {
			return "it is lost with one worker after another, so see whether those run out of memory"
		}
	}
	return ""
}

func (q *Queue) query(ctx context.Context, id, queue string, page *dispatch.Page) error {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	if d, err := q.client.DescribeTaskQueue(ctx, queue, enums.TASK_QUEUE_TYPE_WORKFLOW); err != nil {
		return q.explain(err)
	} else if len(d.GetPollers()) == 0 && q.standIn == nil {
		ctx, cancel = context.WithTimeout(ctx, doubtfulQueryTime)
		defer cancel()
	}
	answer, err := q.client.QueryWorkflow(ctx, id, "", pageQuery)
	switch {
	case err == nil:
		return answer.Get(page)
	case timedOut(err) || is[*serviceerror.FailedPrecondition](err):
		return fmt.Errorf("%w on the queue %s", dispatch.ErrNoWorker, queue)
	case is[*serviceerror.WorkflowNotReady](err):
		return fmt.Errorf("%w on the queue %s, or those that do fail on this job, as their output would say", dispatch.ErrNoWorker, queue)
	}
	return q.explain(err)
}

// Ended implements [dispatch.Queue].
func (q *Queue) Ended(ctx context.Context, job string) <-chan struct{} {
	ended := make(chan struct{})
	go func() {
		if q.client.GetWorkflow(ctx, job, "").Get(ctx, nil) == nil {
			close(ended)
		}
	}()
	return ended
}

// Cancel implements [dispatch.Queue].
func (q *Queue) Cancel(ctx context.Context, job string) error {
	d, err := q.describe(ctx, job)
	if err != nil || d.GetWorkflowExecutionInfo().GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_COMPLETED {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	if err := q.explain(q.client.CancelWorkflow(ctx, job, "")); !errors.Is(err, dispatch.ErrNoJob) { // it has just ended
		return err
	}
	return nil
}
