// Package cluster runs the pages of package dispatch on Temporal. No other package imports Temporal.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/worker"

	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

// The server has this long to answer a call.
const callTime = 10 * time.Second

// With the version in its name, a queue never shows a job to a worker that would replay it wrongly.
var versionSuffix = fmt.Sprint("-v", dispatch.Version)

// A Queue is a connection to one of Temporal's task queues.
type Queue struct {
	client  client.Client
	server  string
	name    string
	standIn worker.Worker
}

// Dial is a [dispatch.Dialer].
func Dial(ctx context.Context, a dispatch.Address, note func(string)) (dispatch.Queue, error) {
	options, err := envconfig.LoadClientOptions(envconfig.LoadClientOptionsRequest{ConfigFileProfile: a.Profile})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", dispatch.ErrSettings, err)
	}
	options.HostPort = cmp.Or(a.HostPort, options.HostPort, client.DefaultHostPort)
	options.Namespace = cmp.Or(a.Namespace, options.Namespace)
	q, err := dial(ctx, options, a.Name, note)
	if err != nil && options.ConnectionOptions.TLS != nil {
		err = fmt.Errorf("%w\nTLS is on, as it is by default with an API key; TEMPORAL_TLS=false turns it off", err)
	}
	if err != nil {
		return nil, err
	}
	return q, nil
}

func dial(ctx context.Context, options client.Options, name string, note func(string)) (q *Queue, err error) {
	options.Logger = &logger{note: note}
	q = &Queue{server: options.HostPort, name: name + versionSuffix}
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	q.client, err = client.DialContext(ctx, options)
	return q, q.explain(err)
}

// Close implements [dispatch.Queue].
func (q *Queue) Close() {
	if q.standIn != nil {
		q.standIn.Stop()
	}
	q.client.Close()
}

// explain puts Temporal's errors in the terms of package dispatch.
func (q *Queue) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case is[*serviceerror.NamespaceNotFound](err):
		return fmt.Errorf("%w: %w", dispatch.ErrSettings, err)
	case is[*serviceerror.NotFound](err):
		return dispatch.ErrNoJob
	case is[*serviceerror.WorkflowExecutionAlreadyStarted](err):
		return dispatch.ErrJobExists
	case is[*serviceerror.Unavailable](err) || is[*serviceerror.ResourceExhausted](err) || timedOut(err):
		return fmt.Errorf("%w at %s: %w", dispatch.ErrNoServer, q.server, err)
	}
	return fmt.Errorf("the Temporal server at %s: %w", q.server, err)
}

func timedOut(err error) bool {
	return is[*serviceerror.DeadlineExceeded](err) || errors.Is(err, context.DeadlineExceeded)
}

func is[Kind error](err error) bool {
	_, ok := errors.AsType[Kind](err)
	return ok
}
