package cli

// The flags that commands share.

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

const defaultTime = api.SolveTime

// addOptions adds a flag for each option in some groups, but for those that are named.
// A time limit or an algorithm that the options have already is shown as the default.
func addOptions(c *cobra.Command, options *tilestar.Options, groups option.Group, except ...string) {
	for _, o := range option.All {
		if o.Group&groups != 0 && !slices.Contains(except, o.Name) {
			addOption(c, options, o)
		}
	}
}

func addOption(c *cobra.Command, options *tilestar.Options, o option.Option) {
	usage := o.Help
	switch o.Name {
	case "time":
		usage += " (default " + describeTimeLimit(options.TimeLimit) + ")"
	case "algorithm":
		o.Default = string(options.Algorithm)
	}
	if o.Choices != nil {
		usage += ": " + strings.Join(o.Choices, ", ")
	}
	flag := c.Flags().VarPF(optionValue{Option: o, options: options}, o.Name, "", usage)
	if o.Kind == option.FlagKind {
		flag.NoOptDefVal = "true"
	}
	if words := slices.Concat(o.Choices, o.Examples); words != nil {
		complete(c, o.Name, words, cobra.ShellCompDirectiveNoFileComp)
	}
}

func describeTimeLimit(limit time.Duration) string {
	if limit == 0 {
		return "none"
	}
	return limit.String()
}

// An optionValue is an option as a flag.
type optionValue struct {
	option.Option
	options *tilestar.Options
}

func (v optionValue) Set(text string) error { return v.Option.Set(v.options, text) }
func (v optionValue) Type() string          { return v.Kind }
func (v optionValue) IsBoolFlag() bool      { return v.Kind == option.FlagKind }

// String is asked only for the default.
func (v optionValue) String() string {
	if v.IsBoolFlag() {
		return "false"
	}
	return v.Default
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
