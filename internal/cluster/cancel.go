package cluster

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"

	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

// Temporal's list of workflows is updated in the background, and lags by about this much.
const listDelay = time.Second

// Cancel implements [dispatch.Queue].
func (q *Queue) Cancel(ctx context.Context, job string) error {
	description, err := q.describe(ctx, job)
	if errors.Is(err, dispatch.ErrNoJob) {
		return q.cancelPartialJob(ctx, job)
	}
	if err != nil {
		return err
	}
	if description.GetWorkflowExecutionInfo().GetStatus() != enums.WORKFLOW_EXECUTION_STATUS_COMPLETED {
		if err := q.requestCancel(ctx, job); err != nil {
			return err
		}
	}
	// An earlier submission with this id may have been killed. A failure here must not cost the user the job's results.
	_, _ = q.terminateOrphans(ctx, job)
	return nil
}

func (q *Queue) cancelPartialJob(ctx context.Context, job string) error {
	found, err := q.terminateOrphans(ctx, job)
	switch {
	case err != nil:
		return err
	case found:
		return dispatch.ErrPartialJob
	}
	return dispatch.ErrNoJob
}

func (q *Queue) requestCancel(ctx context.Context, job string) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	err := q.explain(q.client.CancelWorkflow(ctx, job, ""))
	if errors.Is(err, dispatch.ErrNoJob) {
		return nil // It has just ended.
	}
	return err
}

// terminateOrphans terminates the workflows of every submission of a job but the one that succeeded, if any did.
// It reports whether there were some. Because the list lags, it looks again until it finds no more.
func (q *Queue) terminateOrphans(ctx context.Context, job string) (found bool, err error) {
	terminated := map[string]bool{}
	for {
		orphans, err := q.listOrphans(ctx, job)
		if err != nil {
			return false, err
		}
		before := len(terminated)
		for _, id := range orphans {
			err := q.terminate(ctx, id, notSentWhole)
			if err != nil && !errors.Is(err, dispatch.ErrNoJob) {
				return false, err
			}
			terminated[id] = true
		}
		if len(terminated) == before {
			return before > 0, nil
		}
		time.Sleep(listDelay)
	}
}

func (q *Queue) listOrphans(ctx context.Context, job string) (orphans []string, err error) {
	ids, err := q.listRunning(ctx, job+"/")
	if err != nil {
		return nil, err
	}
	second, err := q.secondChunkID(ctx, job)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		belongsToJob := path.Dir(id) == path.Dir(second)
		if !belongsToJob {
			orphans = append(orphans, id)
		}
	}
	return orphans, nil
}

// listRunning returns the ids of the running chunks and cleanups that begin with a prefix.
func (q *Queue) listRunning(ctx context.Context, prefix string) (ids []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	request := &workflowservice.ListWorkflowExecutionsRequest{
		Query: fmt.Sprintf(`ExecutionStatus = "Running" AND WorkflowType IN (%q, %q) AND WorkflowId STARTS_WITH %q`,
			chunkWorkflow, cleanupWorkflow, prefix),
	}
	for {
		response, err := q.client.ListWorkflow(ctx, request)
		if err != nil {
			return nil, q.explain(err)
		}
		for _, info := range response.GetExecutions() {
			// Some of Temporal's databases ignore case in STARTS_WITH, and would give another job's chunks too.
			if id := info.GetExecution().GetWorkflowId(); strings.HasPrefix(id, prefix) {
				ids = append(ids, id)
			}
		}
		request.NextPageToken = response.GetNextPageToken()
		if len(request.NextPageToken) == 0 {
			return ids, nil
		}
	}
}

// terminate ends a workflow without a worker. It returns [dispatch.ErrNoJob] if none runs with that id.
func (q *Queue) terminate(ctx context.Context, id, reason string) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return q.explain(q.client.TerminateWorkflow(ctx, id, "", reason))
}
