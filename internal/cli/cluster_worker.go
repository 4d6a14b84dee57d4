package cli

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

func (a *clusterApp) workerCommand() *cobra.Command {
	var options tilestar.Options
	c := &cobra.Command{
		Use:   "worker",
		Short: "Take work, with all cores and this machine's tables",
		Long: `Take work, with all cores and this machine's tables.

A worker builds tables once they will save more time than they take. Run
"tilestar tables build" first to have the best ones at once. Ctrl-C reports the
work done so far, and ends the worker.`,
		Example: "  tilestar-cluster worker --address temporal.example.com:7233",
		Args:    cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			if err := a.completeOptions(c, &options); err != nil {
				return err
			}
			limitHeap(options.MemoryLimit)
			machine := a.newMachine(options)
			worker := dispatch.NewWorker(newWorkerName(), machine)
			return a.withQueue(func(ctx context.Context, queue dispatch.Queue) error {
				return queue.Work(ctx, worker, func() {
					fmt.Fprintf(a.console, "Worker %s takes work from the queue %s, on %s\n",
						printable(worker.Name), a.address.Name, plural(machine.Cores.Count(), "thread"))
				})
			})
		},
	}
	c.Flags().SortFlags = false
	addOptions(c, &options, option.Resources|option.CacheDir|option.CacheLimit)
	return c
}

// newWorkerName returns a name that no other worker has.
func newWorkerName() string {
	host, _ := os.Hostname() // Without it, the random part still tells workers apart.
	return fmt.Sprintf("%d@%s-%s", os.Getpid(), host, rand.Text()[:4])
}
