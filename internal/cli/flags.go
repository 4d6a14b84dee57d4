package cli

// The flags that commands share.

import (
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/tables"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

const defaultTime = 30 * time.Second

// addSearchFlags adds the flags that solve and hw1 share.
func addSearchFlags(c *cobra.Command, o *tilestar.Options, algorithms []tilestar.Algorithm) {
	c.Flags().SortFlags = false
	choiceFlag(c, &o.Algorithm, "algorithm", algorithms, "the search")
	addHeuristicFlag(c, o)
	addWeightFlag(c, o)
	c.Flags().BoolVar(&o.Optimal, "optimal", false, "accept only a proven shortest solution, and lift the default time limit")
	c.Flags().StringVar(&o.Checkpoint, "checkpoint", "", "save the search in `FILE`, and resume from it")
	addCostFlags(c, &o.Costs)
	addLimitFlags(c, o, defaultTime)
}

func addHeuristicFlag(c *cobra.Command, o *tilestar.Options) {
	choiceFlag(c, &o.Heuristic, "heuristic", tilestar.Heuristics(), "the estimate (default manhattan; auto chooses its own)")
}

func addWeightFlag(c *cobra.Command, o *tilestar.Options) {
	parsedFlag(c, &o.Weight, "weight", "W", option.Weight, "weighted astar or idastar: at most W times the shortest length")
}

func addLimitFlags(c *cobra.Command, o *tilestar.Options, limit time.Duration) {
	o.TimeLimit = limit
	parsedFlag(c, &o.TimeLimit, "time", "TIME", option.Time, "limit for each board, such as 500ms or 2h; 0 is none (default "+limit.String()+")")
	parsedFlag(c, &o.NodeLimit, "nodes", "N", option.Count, "limit on the nodes expanded for each board (default none)")
	addResourceFlags(c, o)
	addCacheFlag(c, o)
	addCacheLimitFlag(c, o)
}

func addCostFlags(c *cobra.Command, costs *puzzle.Costs) {
	parse := func(text string) (puzzle.Costs, error) {
		parsed, err := notation.ParseCosts(text)
		parsed.Metric = costs.Metric
		return parsed, err
	}
	parsedFlag(c, costs, "cost", "COSTS", parse, `what moving a tile costs: "tile" for its number, or ranges such as 1-6=1,7-16=3,17=15`)
	complete(c, "cost", []string{"tile"}, cobra.ShellCompDirectiveNoFileComp)
	costs.Metric = puzzle.SingleTile
	choiceFlag(c, &costs.Metric, "metric", puzzle.Metrics(), "whether a slide of several tiles is one move")
}

// boardFlags say how to read boards.
type boardFlags struct {
	goal    string
	reading notation.Options
}

func (f *boardFlags) add(c *cobra.Command) {
	addGoalFlag(c, &f.goal)
	addSizeFlag(c, &f.reading.Shape)
	c.Flags().BoolVar(&f.reading.Pairs, "pairs", false, "the file's boards alternate start, goal")
}

func addGoalFlag(c *cobra.Command, goal *string) {
	c.Flags().StringVar(goal, "goal", "", "last, first, snail, or a `BOARD` or file (default last)")
	complete(c, "goal", puzzle.Goals(), cobra.ShellCompDirectiveDefault)
}

func addSizeFlag(c *cobra.Command, shape *puzzle.Shape) {
	parsedFlag(c, shape, "size", "ROWSxCOLS", notation.ParseShape, "the shape of a flat list")
	complete(c, "size", []string{"3x3", "4x4", "5x5", "6x3"}, cobra.ShellCompDirectiveNoFileComp)
}

func addResourceFlags(c *cobra.Command, o *tilestar.Options) {
	parsedFlag(c, &o.MemoryLimit, "memory", "SIZE", option.Bytes, "limit for the whole process, such as 500MB or 4GiB (default half of the memory)")
	parsedFlag(c, &o.Threads, "threads", "N", option.Threads, "cores to use (default all)")
}

func addCacheFlag(c *cobra.Command, o *tilestar.Options) {
	c.Flags().StringVar(&o.CacheDir, "cache", "", "keep tables in `DIR` (default $TILESTAR_CACHE, else the user's cache folder)")
}

func addCacheLimitFlag(c *cobra.Command, o *tilestar.Options) {
	parsedFlag(c, &o.CacheLimit, "cache-limit", "SIZE", option.Bytes,
		"most disk for tables (default $TILESTAR_CACHE_LIMIT, else "+size(tables.DefaultDiskLimit)+")")
}

// completeOptions fills in the defaults in which the command differs from the library.
func (a *app) completeOptions(c *cobra.Command, o *tilestar.Options) (err error) {
	if !c.Flags().Changed("time") && o.Optimal {
		o.TimeLimit = 0
	}
	if o.CacheDir == "" {
		o.CacheDir = os.Getenv("TILESTAR_CACHE")
	}
	if dir, err := os.UserCacheDir(); o.CacheDir == "" && err == nil {
		o.CacheDir = filepath.Join(dir, "tilestar")
	}
	if limit := os.Getenv("TILESTAR_CACHE_LIMIT"); o.CacheLimit == 0 && limit != "" {
		if o.CacheLimit, err = option.Bytes(limit); err != nil {
			return badInput("TILESTAR_CACHE_LIMIT is %q: %v", limit, err)
		}
	}
	if available := 2 * memory.Default(); o.MemoryLimit > available {
		a.console.note("--memory is more than the " + size(available) + " that this machine or container has, so the system may end the process")
	} else if 0 < o.MemoryLimit && o.MemoryLimit < 100_000 {
		a.console.note("--memory is only " + size(o.MemoryLimit) + "; a number with no unit is bytes, so write 500MB for megabytes")
	}
	o.Note = a.console.note
	return nil
}
