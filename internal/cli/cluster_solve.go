package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/internal/cluster/dispatch"
	"github.com/tilestar/tilestar/puzzle"
)

func (a *clusterApp) submitCommand() *cobra.Command {
	var boards boardFlags
	var output outputFlags
	var options tilestar.Options
	var job, attach string
	var detach bool
	c := &cobra.Command{
		Use:   "solve [START [GOAL]]",
		Short: "Submit a board or a file of them, and print the proven solutions",
		Long: `Submit a board or a file of them, and print the proven solutions.

The input, the output and the exit status are those of "tilestar solve --optimal".
The job goes on when this command ends: --attach prints its results from the first.`,
		Example: `  tilestar-cluster solve "8 6 7/2 5 4/3 0 1"
  tilestar-cluster solve boards.txt --id fifty --detach
  tilestar-cluster solve --attach fifty --format csv`,
		RunE: func(c *cobra.Command, args []string) error {
			if c.Flags().Changed("attach") {
				if len(args) > 0 {
					return badInput("--attach takes no boards: the job has its own")
				}
				return a.withJob(attach, func(ctx context.Context, queue dispatch.Queue) error {
					return a.attach(ctx, queue, attach, output)
				})
			}
			chunks, err := a.readChunks(args, boards, options.Costs)
			if err != nil {
				return err
			}
			if !c.Flags().Changed("id") {
				job = "job-" + strings.ToLower(rand.Text()[:8])
			}
			return a.withJob(job, func(ctx context.Context, queue dispatch.Queue) error {
				if len(chunks) > 1 {
					// If this command is killed while it sends them, the user needs the id to cancel the job.
					a.console.note(fmt.Sprintf("sending job %s in %d chunks", job, len(chunks)))
				}
				if err := queue.Submit(ctx, job, chunks); err != nil {
					return err
				}
				if detach {
					return a.detach(ctx, queue, job)
				}
				a.console.note(fmt.Sprintf("job %s has %s", job, plural(chunks[0].JobBoards, "board")))
				return a.attach(ctx, queue, job, output)
			})
		},
	}
	c.Flags().SortFlags = false
	boards.add(c)
	output.add(c)
	addOptions(c, &options, option.Costs)
	c.Flags().Bool("optimal", true, "always on; accepted as tilestar solve does")
	c.Flags().StringVar(&job, "id", "", "the job's `ID` (default a random one)")
	c.Flags().BoolVar(&detach, "detach", false, "print the job's id, and leave it running")
	c.Flags().StringVar(&attach, "attach", "", "print the results of the job with this `ID`")
	for _, flag := range []string{"goal", "size", "pairs", "cost", "metric", "id", "detach"} {
		c.MarkFlagsMutuallyExclusive("attach", flag)
	}
	return c
}

func (a *clusterApp) readChunks(args []string, boards boardFlags, costs puzzle.Costs) ([]*dispatch.Chunk, error) {
	if err := costs.Validate(); err != nil {
		return nil, inputError{err}
	}
	in, err := a.openInput(args, boards.goal, boards.reading)
	if err != nil {
		return nil, err
	}
	defer in.close()
	chunks, err := dispatch.Split(in.problems(), costs)
	if err != nil {
		return nil, inputError{err}
	}
	// As in "tilestar solve", an invalid board is an error if it is the only one, and otherwise a result.
	first := chunks[0].Entries[0]
	if chunks[0].JobBoards == 1 && first.Invalid != "" {
		return nil, inputError{errors.New(first.Invalid)}
	}
	return chunks, nil
}

func (a *clusterApp) attach(ctx context.Context, queue dispatch.Queue, job string, output outputFlags) error {
	err := a.follow(ctx, queue, job, output)
	if errors.Is(err, errInterrupted) {
		a.console.note(fmt.Sprintf(`the job goes on; "tilestar-cluster solve --attach %s" follows it, `+
			`and "tilestar-cluster cancel %[1]s" stops it`, job))
	}
	return err
}

func (a *clusterApp) detach(ctx context.Context, queue dispatch.Queue, job string) error {
	fmt.Fprintln(a.console, job)
	if _, err := queue.View(ctx, job); errors.Is(err, dispatch.ErrNoWorker) {
		a.console.note(noWorkerNote(err))
	}
	return nil
}
