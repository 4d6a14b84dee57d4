package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar/internal/cli/bench"
)

func (a *app) benchCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "bench",
		Short: "Time a fixed set of searches, and print their node signature",
		Long: `Time a fixed set of searches, and print their node signature.

The boards are seeded, the tables are built in memory and each search has one
thread. The signature is the sum of the nodes expanded: it is the same on every
machine, and changes only when the searches do.`,
		Example: "  tilestar bench",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return a.runBench() },
	}
}

func (a *app) runBench() error {
	ctx, stop := a.interruptible()
	defer stop()
	const row = "%-22s %6v %7v %11v %9v %11v %12v\n"
	fmt.Fprintf(a.console, row, "work", "boards", "moves", "expanded", "tables", "search", "expanded/s")
	var signature int64
	for _, c := range bench.Cases() {
		if err := a.console.failure(); err != nil {
			return err
		}
		r, err := c.Run(ctx)
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
		signature += r.Expanded
		perSecond := int64(float64(r.Expanded) / r.SearchTime.Seconds())
		fmt.Fprintf(a.console, row, c.Name, c.Boards, r.Moves, humanize.Comma(r.Expanded),
			r.TableTime.Round(time.Millisecond), duration(r.SearchTime), humanize.Comma(perSecond))
	}
	fmt.Fprintf(a.console, "signature: %d\n", signature)
	return nil
}
