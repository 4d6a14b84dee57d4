package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/internal/api/option"
)

func (a *app) engineCommand() *cobra.Command {
	var limits tilestar.Options
	c := &cobra.Command{
		Use:   "engine",
		Short: "Answer another program's requests, as lines of JSON",
		Long: `Answer another program's requests, as lines of JSON.

Each line of standard input is a request, and each line of standard output has the
id of the request that it belongs to:

  {"id": 1, "method": "solve", "params": {"start": "8 6 7/2 5 4/3 0 1"}}
  {"id": 1, "method": "cancel"}

A request can lower the limits below, but not raise them. The engine ends when its
input does: once a second passes with no request finished, the rest are cancelled.`,
		Example: "  tilestar engine --memory 1GiB",
		Args:    cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			if err := a.completeOptions(c, &limits); err != nil {
				return err
			}
			return a.engine(limits)
		},
	}
	c.Flags().SortFlags = false
	addOptions(c, &limits, option.AllLimits)
	return c
}

func (a *app) engine(limits tilestar.Options) error {
	limitHeap(limits.MemoryLimit)
	service, err := api.New(api.Config{Limits: limits, DefaultTime: api.SolveTime, AllowsCheckpoints: true})
	if err != nil {
		return inputError{err}
	}
	defer service.Close()
	ctx, stop := a.interruptible()
	defer stop()
	if err := service.ServeLines(ctx, a.stdin, a.console); err != nil {
		return err
	}
	return context.Cause(ctx)
}
