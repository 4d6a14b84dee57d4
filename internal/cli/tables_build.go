package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/heuristic/costdb"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/tables"
	"github.com/tilestar/tilestar/puzzle"
)

func (a *app) buildTables(ctx context.Context, cache *tables.Cache, shape puzzle.Shape, goalFlag string, costs puzzle.Costs) error {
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
	upright := grid.Upright(shape, goal.Blank())
	plan := cache.Plan(costdb.NewGoal(upright.Shape(shape), upright.Cell(shape, goal.Blank()), canonical.NewCosts(costs, goal, upright)))
	switch {
	case plan.Tiers == 0 && plan.LeftOut == "":
		fmt.Fprintf(a.console, "A %v board needs no tables.\n", shape)
		return nil
	case plan.Tiers == 0:
		return badInput("no tables for %v fit: %s", shape, plan.LeftOut)
	case plan.LeftOut != "":
		a.console.note("there are better tables, but " + plan.LeftOut)
	}
	fmt.Fprintf(a.console, "Tables for %v, goal %s, in %s\nExpect %s more on disk, %s of memory and about %v.\n",
		shape, describeGoal(goal), printable(cache.Dir), size(plan.Built), size(plan.Memory), max(plan.Time, time.Second).Round(time.Second))
	began := time.Now()
	if err := cache.Build(ctx, plan); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	fmt.Fprintf(a.console, "Ready after %s.\n", seconds(time.Since(began)))
	return nil
}
