package cli

import (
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
		RunE: func(*cobra.Command, []string) error {
			ctx, stop := interruptible()
			defer stop()
			const columns = "%-22s %6v %7v %11v %9v %11v %12v\n"
			fmt.Fprintf(a.console, columns, "work", "boards", "moves", "expanded", "tables", "search", "expanded/s")
			var signature int64
			for _, c := range bench.Cases() {
				r, err := c.Run(ctx)
				if err != nil {
					return err
				}
				signature += r.Expanded
				fmt.Fprintf(a.console, columns, c.Name, c.Boards, r.Moves, humanize.Comma(r.Expanded),
					r.Tables.Round(time.Millisecond), seconds(r.Search), humanize.Comma(int64(float64(r.Expanded)/r.Search.Seconds())))
			}
			fmt.Fprintf(a.console, "signature: %d\n", signature)
			return nil
		},
	}
}
