package cli

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/tables"
)

const defaultTime = 30 * time.Second

// A value is a flag that a function parses.
type value[T any] struct {
	target *T
	kind   string
	parse  func(string) (T, error)
	shown  string
}

func (v *value[T]) String() string { return v.shown }
func (v *value[T]) Type() string   { return v.kind }

func (v *value[T]) Set(text string) (err error) {
	*v.target, err = v.parse(strings.TrimSpace(text))
	return err
}

func parsedFlag[T any](c *cobra.Command, target *T, name, kind string, parse func(string) (T, error), usage string) {
	c.Flags().Var(&value[T]{target: target, kind: kind, parse: parse}, name, usage)
}

// choiceFlag adds a flag that takes one of a few names. Its default is the target's value.
func choiceFlag[Name ~string](c *cobra.Command, target *Name, name string, choices []Name, usage string) {
	var words []string
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	list := strings.Join(words, ", ")
	parse := func(text string) (Name, error) {
		if i := slices.Index(words, strings.ToLower(text)); i >= 0 {
			return choices[i], nil
		}
		return "", errors.New("use one of " + list)
	}
	c.Flags().Var(&value[Name]{target, "NAME", parse, string(*target)}, name, usage+": "+list)
	_ = c.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// parseTime takes a bare number as seconds.
func parseTime(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	limit, err := time.ParseDuration(text)
	if err != nil || limit < 0 {
		return 0, errors.New("write a time such as 500ms, 30s or 2h, or 0 for no limit")
	}
	return limit, nil
}

func parseCount(text string) (int64, error) {
	count, err := strconv.ParseFloat(text, 64)
	if err != nil || count < 0 || count >= math.MaxInt64 || count != math.Trunc(count) {
		return 0, errors.New("write a whole number such as 5000 or 1e9, or 0 for no limit")
	}
	return int64(count), nil
}

// parseBytes refuses commas, since "1,5G" would read as 15 GB.
func parseBytes(text string) (int64, error) {
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes == 0 || bytes > math.MaxInt64/2 || strings.Contains(text, ",") {
		return 0, errors.New("write a size above 0, such as 500MB or 1.5GiB, with no comma")
	}
	return int64(bytes), nil
}

func parseWeight(text string) (float64, error) {
	weight, err := strconv.ParseFloat(text, 64)
	if err != nil || !(1 <= weight && weight <= tilestar.MaxWeight) {
		return 0, fmt.Errorf("write a number from 1 to %d", tilestar.MaxWeight)
	}
	return weight, nil
}

func parseThreads(text string) (int, error) {
	threads, err := strconv.Atoi(text)
	if err != nil || threads < 0 || threads > tilestar.MaxThreads {
		return 0, fmt.Errorf("write a whole number from 1 to %d", tilestar.MaxThreads)
	}
	return threads, nil
}

// addSearchFlags adds the flags that solve and hw1 share.
func addSearchFlags(c *cobra.Command, o *tilestar.Options, algorithms []tilestar.Algorithm) {
	c.Flags().SortFlags = false
	choiceFlag(c, &o.Algorithm, "algorithm", algorithms, "the search")
	choiceFlag(c, &o.Heuristic, "heuristic", tilestar.Heuristics(), "the estimate")
	parsedFlag(c, &o.Weight, "weight", "W", parseWeight, "weighted astar or idastar: at most W times the shortest length")
	c.Flags().BoolVar(&o.Optimal, "optimal", false, "accept only a proven shortest solution, and lift the default time limit")
	parsedFlag(c, &o.Time, "time", "TIME", parseTime, "limit for each board; 0 is none (default 30s)")
	parsedFlag(c, &o.Nodes, "nodes", "N", parseCount, "limit on the nodes expanded for each board (default none)")
	c.Flags().StringVar(&o.Checkpoint, "checkpoint", "", "save the search in `FILE`, and resume from it")
	addResourceFlags(c, o)
	addCacheFlag(c, o)
	addCacheLimitFlag(c, o)
}

func addResourceFlags(c *cobra.Command, o *tilestar.Options) {
	parsedFlag(c, &o.Memory, "memory", "SIZE", parseBytes, "limit for the whole process (default half of the memory)")
	parsedFlag(c, &o.Threads, "threads", "N", parseThreads, "cores to use (default all)")
}

func addCacheFlag(c *cobra.Command, o *tilestar.Options) {
	c.Flags().StringVar(&o.CacheDir, "cache", "", "keep tables in `DIR` (default $TILESTAR_CACHE, else the user's cache folder)")
}

func addCacheLimitFlag(c *cobra.Command, o *tilestar.Options) {
	parsedFlag(c, &o.CacheLimit, "cache-limit", "SIZE", parseBytes,
		"most disk for tables (default $TILESTAR_CACHE_LIMIT, else "+humanize.IBytes(tables.DefaultDiskLimit)+")")
}

// completeOptions fills in the defaults in which the command differs from the library.
func (a *app) completeOptions(c *cobra.Command, o *tilestar.Options) (err error) {
	if !c.Flags().Changed("time") && !o.Optimal {
		o.Time = defaultTime
	}
	if o.CacheDir == "" {
		o.CacheDir = os.Getenv("TILESTAR_CACHE")
	}
	if dir, err := os.UserCacheDir(); o.CacheDir == "" && err == nil {
		o.CacheDir = filepath.Join(dir, "tilestar")
	}
	if limit := os.Getenv("TILESTAR_CACHE_LIMIT"); o.CacheLimit == 0 && limit != "" {
		if o.CacheLimit, err = parseBytes(limit); err != nil {
			return badInput("TILESTAR_CACHE_LIMIT is %q: %v", limit, err)
		}
	}
	o.Note = a.console.note
	return nil
}
