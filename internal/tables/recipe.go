package tables

import (
	"context"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/tilestar/tilestar/internal/heuristic/costdb"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/platform/store"
	"github.com/tilestar/tilestar/internal/search/prune"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	tableSuffix     = ".pdb"
	costSuffix      = ".dist"
	automatonSuffix = ".fsm"
	automatonFormat = "%dx%d-d%d" + automatonSuffix

	// formatVersion covers a table as pdb/index.go draws it, one of package costdb, and an automaton
	// as four little-endian 32-bit numbers for each state.
	formatVersion = 1
)

// A recipe says how to make one file's content, and about what that takes.
type recipe struct {
	name      string
	bytes     int64
	workBytes int64
	buildTime time.Duration // on one core
	build     func(context.Context, pdb.BuildPlan) (memory.Block[byte], error)
}

func label(name string) store.Label { return store.Label{Key: name, Version: formatVersion} }

func tableName(p pdb.Pattern) string { return p.String() + tableSuffix }

func automatonName(shape puzzle.Shape, depth int) string {
	return fmt.Sprintf(automatonFormat, shape.Rows, shape.Cols, depth)
}

var estimates sync.Map

// estimate remembers what it returns, as every review of a ladder asks again.
func estimate(l pdb.Layout) pdb.Estimate {
	e, known := estimates.Load(l)
	if !known {
		e, _ = estimates.LoadOrStore(l, l.Estimate())
	}
	return e.(pdb.Estimate)
}

func tableRecipe(p pdb.Pattern) recipe {
	e := estimate(p.Layout)
	build := func(ctx context.Context, plan pdb.BuildPlan) (table memory.Block[byte], err error) {
		x, err := pdb.NewIndex(p.Layout, plan.Budget)
		if err != nil {
			return table, err
		}
		defer x.Free()
		if table, err = memory.Alloc[byte](plan.Budget, int(x.TableBytes())); err != nil {
			return table, err
		}
		if _, err = pdb.Build(ctx, p, x, table.Items, plan); err != nil {
			table.Free()
		}
		return table, err
	}
	return recipe{tableName(p), e.TableBytes, e.WorkBytes, e.BuildTime, build}
}

func costRecipe(p costdb.Pattern) recipe {
	return recipe{p.String() + costSuffix, p.Bytes(), p.WorkBytes(), p.BuildTime(), p.Build}
}

func automatonRecipe(shape puzzle.Shape, depth int) recipe {
	// The strings to try grow faster on a wider board. These figures are fitted to 6x3, 4x4 and 5x5.
	growth := min(1.45+0.17*float64(shape.Cols), 2.3)
	strings := float64(shape.Cells()) * math.Pow(growth, float64(depth))
	r := recipe{
		name:      automatonName(shape, depth),
		bytes:     int64(strings * 1.2),
		workBytes: int64(strings * 40),
		buildTime: time.Duration(strings * 800),
	}
	r.build = func(ctx context.Context, plan pdb.BuildPlan) (content memory.Block[byte], err error) {
		if err := plan.Budget.Reserve(r.workBytes); err != nil {
			return content, err
		}
		defer plan.Budget.Release(r.workBytes)
		automaton, err := prune.Build(ctx, shape, depth, plan.Threads)
		if err != nil {
			return content, err
		}
		content, err = memory.Alloc[byte](plan.Budget, int(memory.SizeOf[[4]int32](len(automaton))))
		copy(content.Items, memory.Cast[byte](automaton))
		return content, err
	}
	return r
}
