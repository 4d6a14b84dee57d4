package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/solve"
	"github.com/tilestar/tilestar/internal/tables"
	"github.com/tilestar/tilestar/internal/tables/cache"
	"github.com/tilestar/tilestar/puzzle"
)

func (a *app) buildTables(ctx context.Context, folder *cache.Cache, shape puzzle.Shape, goalFlag string, costs puzzle.Costs) error {
	if err := costs.Validate(); err != nil {
		return inputError{err}
	}
	if shape.Cells() > pdb.MaxCells {
		return badInput("tables serve boards of up to %d cells, and %v has %d", pdb.MaxCells, shape, shape.Cells())
	}
	spec, err := a.readGoal(goalFlag)
	if err != nil {
		return err
	}
	goal, err := spec.board(shape)
	if err != nil {
		return inputError{err}
	}
	build := tables.NewBuild(folder, solve.TableGoal(goal, costs, grid.Upright(shape, goal.Blank())))
	switch {
	case build.Tiers == 0 && build.LeftOut == "":
		fmt.Fprintf(a.console, "A %v board needs no tables.\n", shape)
		return nil
	case build.Tiers == 0:
		return badInput("no tables for %v fit: %s", shape, build.LeftOut)
	case build.LeftOut != "":
		a.console.note("there are better tables, but " + build.LeftOut)
	}
	fmt.Fprintf(a.console, "Tables for %v, goal %s, in %s\nExpect %s more on disk, %s of memory and about %v.\n",
		shape, describeGoal(goal), printable(folder.Dir), size(build.Built), size(build.Memory), max(build.Time, time.Second).Round(time.Second))
	began := time.Now()
	if err := build.Run(ctx); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	fmt.Fprintf(a.console, "Ready after %s.\n", seconds(time.Since(began)))
	return nil
}
