package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/platform/store"
	"github.com/tilestar/tilestar/internal/tables/cache"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

func (a *app) tablesCommand() *cobra.Command {
	var options tilestar.Options
	var goal string
	command := func(use, short string, args cobra.PositionalArgs, run func(context.Context, *cache.Cache, puzzle.Shape) error) *cobra.Command {
		c := &cobra.Command{Use: use, Short: short, Args: args, RunE: func(c *cobra.Command, args []string) (err error) {
			var shape puzzle.Shape
			if len(args) > 0 {
				if shape, err = notation.ParseShape(args[0]); err != nil {
					return inputError{err}
				}
			}
			folder, err := a.openCache(c, options)
			if err != nil {
				return err
			}
			ctx, stop := interruptible()
			defer stop()
			return run(ctx, folder, shape)
		}}
		c.Example = "  tilestar tables " + c.Name() + " 3x4"
		addOptions(c, &options, option.CacheDir)
		return c
	}
	build := command("build ROWSxCOLS", "Build the best tables that fit the limits", arguments(1, 1, "a shape"),
		func(ctx context.Context, folder *cache.Cache, shape puzzle.Shape) error {
			return a.buildTables(ctx, folder, shape, cmp.Or(goal, string(puzzle.Last)), options.Costs)
		})
	addGoalFlag(build, &goal)
	addOptions(build, &options, option.Costs|option.Resources|option.CacheLimit)
	list := command("list [ROWSxCOLS]", "List the tables in the cache", arguments(0, 1, "one shape or none"), a.listTables)
	verify := command("verify [ROWSxCOLS]", "Check every entry of the tables in the cache", arguments(0, 1, "one shape or none"), a.verifyTables)
	addOptions(verify, &options, option.Resources)
	clean := command("clean [ROWSxCOLS]", "Remove tilestar's files from the cache", arguments(0, 1, "one shape or none"), a.cleanTables)

	c := &cobra.Command{
		Use:   "tables",
		Short: "Build, list, verify and remove pattern databases",
		Long: `Build, list, verify and remove pattern databases.

"solve" builds tables by itself once they will pay. Build them ahead to have the
best ones from the first board on.`,
		Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error { return c.Help() },
	}
	c.AddCommand(build, list, verify, clean)
	return c
}

func (a *app) openCache(c *cobra.Command, o tilestar.Options) (*cache.Cache, error) {
	if err := a.completeOptions(c, &o); err != nil {
		return nil, err
	}
	if o.CacheDir == "" {
		return nil, badInput("there is no cache folder: give one with --cache")
	}
	return a.newMachine(o).Tables.Cache, nil
}

// filesOf returns the cache's files for a shape, either way round, or for the zero shape all of them.
func filesOf(folder *cache.Cache, shape puzzle.Shape) ([]cache.File, error) {
	files, err := folder.List()
	return slices.DeleteFunc(files, func(f cache.File) bool {
		return shape != puzzle.Shape{} && f.Shape != shape && f.Shape != shape.Transposed()
	}), err
}

func (a *app) listTables(_ context.Context, folder *cache.Cache, shape puzzle.Shape) error {
	files, err := filesOf(folder, shape)
	if err != nil {
		return err
	}
	var total int64
	out := tabwriter.NewWriter(a.console, 0, 0, 2, ' ', 0)
	for _, f := range files {
		what := plural(f.Pattern.Tiles, "tile") + ", additive"
		switch {
		case f.Leftover:
			what = "of a build that is running or was killed"
		case f.Err != nil:
			what = "unfit: " + store.Cause(f.Err).Error()
		case f.Costs.Slides:
			what = "for the metric multi"
		case f.Costs.Labels != "":
			what = "for costs by tile"
		case f.Depth > 0:
			what = fmt.Sprintf("pruning automaton of depth %d", f.Depth)
		case f.Pattern.AllMoves:
			what = plural(f.Pattern.Tiles, "tile") + ", all moves"
		}
		fmt.Fprintf(out, "%s\t%s\t%s\n", f.Name, size(f.Bytes), what)
		total += f.Bytes
	}
	fmt.Fprintf(out, "%s, %s, in %s\n", plural(len(files), "file"), size(total), printable(folder.Dir))
	return out.Flush()
}

func (a *app) verifyTables(ctx context.Context, folder *cache.Cache, shape puzzle.Shape) error {
	files, err := filesOf(folder, shape)
	if err != nil {
		return err
	}
	good, bad, unchecked := 0, 0, 0
	for _, f := range slices.DeleteFunc(files, func(f cache.File) bool { return f.Leftover }) {
		switch err := folder.Verify(ctx, f); {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.Is(err, fs.ErrNotExist): // another process has removed it
		case errors.Is(err, memory.ErrSystem):
			fmt.Fprintf(a.console, "%s: not checked; %v\n", f.Name, err)
			unchecked++
		case errors.Is(err, memory.ErrLimit):
			fmt.Fprintf(a.console, "%s: not checked; it needs about %s of --memory\n", f.Name, size(5*f.Bytes))
			unchecked++
		case errors.Is(err, store.ErrNewer):
			fmt.Fprintf(a.console, "%s: not checked; %v\n", f.Name, err)
		case err != nil:
			fmt.Fprintf(a.console, "%s: bad: %v\n", f.Name, store.Cause(err))
			bad++
		default:
			fmt.Fprintf(a.console, "%s: ok\n", f.Name)
			good++
		}
	}
	fmt.Fprintf(a.console, "%s verified in %s\n", plural(good, "file"), printable(folder.Dir))
	if bad > 0 {
		return fmt.Errorf("%s failed: run \"tilestar tables clean\", and build again", plural(bad, "file"))
	}
	if unchecked > 0 {
		a.status = exitStopped
	}
	return nil
}

func (a *app) cleanTables(_ context.Context, folder *cache.Cache, shape puzzle.Shape) error {
	files, err := filesOf(folder, shape)
	var removed int
	var bytes int64
	for _, f := range files {
		switch failure := folder.Remove(f); {
		case errors.Is(failure, store.ErrForeign) || errors.Is(failure, store.ErrLocked):
			a.console.note(fmt.Sprintf("%s is kept: %v", f.Name, failure))
		case failure != nil:
			err = cmp.Or(err, failure)
		default:
			removed, bytes = removed+1, bytes+f.Bytes
		}
	}
	fmt.Fprintf(a.console, "Removed %s, %s, from %s\n", plural(removed, "file"), size(bytes), printable(folder.Dir))
	return err
}
