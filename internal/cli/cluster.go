package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

// A clusterApp is one run of tilestar-cluster.
type clusterApp struct {
	*app
	dial    dispatch.Dialer
	address dispatch.Address
}

// RunCluster is [Run] for tilestar-cluster. The dialer is passed in, so that tilestar does not link Temporal.
func RunCluster(dial dispatch.Dialer, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &clusterApp{app: newApp(stdin, stdout, stderr), dial: dial}
	return a.execute(a.root(), args)
}

func (a *clusterApp) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "tilestar-cluster",
		Short: "Prove one hard board, or a large batch, on many machines",
		Long: `Prove one hard board, or a large batch, on many machines.

It needs a Temporal server, and a worker on each machine. The address, namespace,
TLS and API key come from Temporal's usual temporal.toml and TEMPORAL_* variables.`,
		Example: "  tilestar-cluster worker\n  tilestar-cluster solve boards.txt --format csv",
	}
	flags := root.PersistentFlags()
	flags.StringVar(&a.address.HostPort, "address", "",
		"the server's `HOST:PORT` (default $TEMPORAL_ADDRESS, else localhost:7233)")
	flags.StringVar(&a.address.Namespace, "namespace", "",
		"the `NAME` of Temporal's namespace (default $TEMPORAL_NAMESPACE, else default)")
	flags.StringVar(&a.address.Profile, "profile", "",
		"the `NAME` of a profile in temporal.toml (default $TEMPORAL_PROFILE)")
	flags.StringVar(&a.address.Name, "queue", "tilestar", "the `NAME` that a job and its workers share")
	root.AddCommand(a.workerCommand(), a.submitCommand(), a.statusCommand(), a.cancelCommand())
	return root
}

// The length of a name is checked apart from this pattern. A repeat such as {0,99}
// would copy the Unicode classes a hundred times, whenever any command starts.
var plainName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.-]*$`)

const maxNameLength = 100

func checkName(kind, name string) error {
	if !plainName.MatchString(name) || utf8.RuneCountInString(name) > maxNameLength {
		return badInput("%q cannot be %s: use up to %d letters, digits, dots, dashes and underscores",
			name, kind, maxNameLength)
	}
	return nil
}

// withQueue connects to the queue, and calls do with a context that Ctrl-C cancels.
func (a *clusterApp) withQueue(do func(context.Context, dispatch.Queue) error) error {
	if err := checkName("a queue's name", a.address.Name); err != nil {
		return err
	}
	ctx, stop := a.interruptible()
	defer stop()
	queue, err := a.dial(ctx, a.address, a.console.note)
	if err == nil {
		defer queue.Close()
		err = do(ctx, queue)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return errInterrupted
	case errors.Is(err, dispatch.ErrNoServer):
		return fmt.Errorf("%w\nName another with --address, or start one: "+
			"temporal server start-dev --db-filename jobs.db", err)
	case errors.Is(err, dispatch.ErrNoWorker):
		return fmt.Errorf("%w\nStart a worker there, and try again", err)
	case errors.Is(err, dispatch.ErrSettings):
		return inputError{err}
	}
	return err
}

// withJob is withQueue for a command that is about one job.
func (a *clusterApp) withJob(job string, do func(context.Context, dispatch.Queue) error) error {
	if err := checkName("a job's id", job); err != nil {
		return err
	}
	err := a.withQueue(do)
	switch {
	case errors.Is(err, dispatch.ErrNoJob):
		return badInput("there is no job %s: check its id and --namespace; "+
			"Temporal forgets a job some days after its end", job)
	case errors.Is(err, dispatch.ErrJobExists):
		return badInput("there is already a job %s: follow it with --attach %[1]s, or choose another --id", job)
	}
	return err
}
