package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"

	"github.com/tilestar/tilestar/internal/share"
)

// Where no worker is known to be polling, a query has only this long.
const doubtfulQueryTime = 2 * time.Second

// Submit implements [share.Queue]. The first page goes last, so that a job exists only once it is whole.
func (q *Queue) Submit(ctx context.Context, job string, pages []*share.Page) error {
	if _, err := q.describe(ctx, job); err == nil {
		return share.ErrJobExists
	} else if !errors.Is(err, share.ErrNoJob) {
		return err
	}
	for number, page := range slices.Backward(pages) {
		if err := q.start(ctx, pageState{Job: job, HasTurn: number == 0, Page: *page}); err != nil {
			q.abandon(job, number+1, len(pages))
			return err
		}
	}
	return nil
}

func (q *Queue) start(ctx context.Context, s pageState) error {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	options := client.StartWorkflowOptions{ID: pageID(s.Job, s.Page.Number), TaskQueue: q.name, WorkflowExecutionErrorWhenAlreadyStarted: true}
	if s.HasTurn {
		options.WorkflowIDReusePolicy = enums.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE
	} else { // it may be left from a command that was killed before it had sent the first
		options.WorkflowIDConflictPolicy = enums.WORKFLOW_ID_CONFLICT_POLICY_TERMINATE_EXISTING
	}
	_, err := q.client.ExecuteWorkflow(ctx, options, pageWorkflow, s)
	return q.explain(err)
}

// abandon ends the pages of a job that could not be sent whole. Any that it misses only wait.
func (q *Queue) abandon(job string, first, end int) {
	ctx, cancel := context.WithTimeout(context.Background(), callTime)
	defer cancel()
	for number := first; number < end; number++ {
		_ = q.client.TerminateWorkflow(ctx, pageID(job, number), "", "the job was not sent whole")
	}
}

func (q *Queue) describe(ctx context.Context, id string) (*workflowservice.DescribeWorkflowExecutionResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	d, err := q.client.DescribeWorkflowExecution(ctx, id, "")
	if err == nil && d.GetWorkflowExecutionInfo().GetType().GetName() != pageWorkflow {
		return nil, fmt.Errorf("the workflow %s is not one of tilestar's", id)
	}
	return d, q.explain(err)
}

// Look implements [share.Queue]. Only a page that has not ended needs a worker to answer.
func (q *Queue) Look(ctx context.Context, job string, number int) (v share.View, err error) {
	id := pageID(job, number)
	d, err := q.describe(ctx, id)
	if err != nil {
		return v, err
	}
	for _, a := range d.GetPendingActivities() {
		if a.GetLastFailure().GetApplicationFailureInfo() != nil {
			v.Trouble = a.GetLastFailure().GetMessage()
		}
	}
	switch info := d.GetWorkflowExecutionInfo(); info.GetStatus() {
	case enums.WORKFLOW_EXECUTION_STATUS_RUNNING, enums.WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW:
		return v, q.query(ctx, id, info.GetTaskQueue(), &v.Page)
	case enums.WORKFLOW_EXECUTION_STATUS_COMPLETED:
		ctx, cancel := context.WithTimeout(ctx, callTime)
		defer cancel()
		v.Ended = true
		return v, q.explain(q.client.GetWorkflow(ctx, id, "").Get(ctx, &v.Page))
	default:
		return v, fmt.Errorf("the workflow %s was ended from outside tilestar, with the status %v", id, info.GetStatus())
	}
}

func (q *Queue) query(ctx context.Context, id, queue string, page *share.Page) error {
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
	case timedOut(err) || is[*serviceerror.FailedPrecondition](err) || is[*serviceerror.WorkflowNotReady](err):
		return fmt.Errorf("%w on the queue %s", share.ErrNoWorker, queue)
	}
	return q.explain(err)
}

// Ended implements [share.Queue].
func (q *Queue) Ended(ctx context.Context, job string) <-chan struct{} {
	ended := make(chan struct{})
	go func() {
		if q.client.GetWorkflow(ctx, job, "").Get(ctx, nil) == nil {
			close(ended)
		}
	}()
	return ended
}

// Cancel implements [share.Queue].
func (q *Queue) Cancel(ctx context.Context, job string) error {
	d, err := q.describe(ctx, job)
	if err != nil || d.GetWorkflowExecutionInfo().GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_COMPLETED {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	if err := q.explain(q.client.CancelWorkflow(ctx, job, "")); !errors.Is(err, share.ErrNoJob) { // it has just ended
		return err
	}
	return nil
}
