package cli

import (
	"context"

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
solution. This needs no worker. A cancelled job cannot go on.`,
		Example: "  tilestar-cluster cancel fifty --format csv",
		Args:    arguments(1, 1, "a job's id"),
		RunE: func(_ *cobra.Command, args []string) error {
			defer func() { a.status = exitSolved }()
			return a.withJob(args[0], func(ctx context.Context, queue dispatch.Queue) error {
				if err := queue.Cancel(ctx, args[0]); err != nil {
					return err
				}
				if err := queue.StandIn(ctx, args[0]); err != nil {
					return err
				}
				return a.follow(ctx, queue, args[0], output)
			})
		},
	}
	output.add(c)
	return c
}
