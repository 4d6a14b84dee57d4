package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

func (a *clusterApp) cancelCommand() *cobra.Command {
	var output outputFlags
	c := &cobra.Command{
		Use:   "cancel ID",
		Short: "Stop a job, and print what it has proved",
		Long: `Stop a job, and print what it has proved.

A board that was not done is printed as stopped, with its proven bound and its best
solution. This needs no worker. A cancelled job cannot go on. If solve was killed
while it sent the job, this removes the part that was sent.`,
		Example: "  tilestar-cluster cancel fifty --format csv",
		Args:    arguments(1, 1, "a job's id"),
		RunE: func(_ *cobra.Command, args []string) error {
			job := args[0]
			err := a.withJob(job, func(ctx context.Context, queue dispatch.Queue) error {
				return a.cancel(ctx, queue, job, output)
			})
			a.status = exitSolved // Stopped boards are what was asked for, and no failure.
			return err
		},
	}
	output.add(c)
	return c
}

func (a *clusterApp) cancel(ctx context.Context, queue dispatch.Queue, job string, output outputFlags) error {
	err := queue.Cancel(ctx, job)
	if errors.Is(err, dispatch.ErrPartialJob) {
		a.console.note(err.Error())
		return nil
	}
	if err != nil {
		return err
	}
	if err := queue.RunWorkflows(ctx, job); err != nil {
		return err
	}
	return a.follow(ctx, queue, job, output)
}
