package cli

// The defaults in which the command differs from the library.

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/internal/platform/memory"
)

const defaultTime = api.SolveTime

// completeOptions fills in what the flags have left out, and sends the library's notes to the console.
func (a *app) completeOptions(c *cobra.Command, options *tilestar.Options) (err error) {
	if options.Optimal && !c.Flags().Changed("time") {
		options.TimeLimit = 0
	}
	if options.CacheDir == "" {
		options.CacheDir = defaultCacheDir()
	}
	if options.CacheLimit == 0 {
		options.CacheLimit, err = defaultCacheLimit()
		if err != nil {
			return err
		}
	}
	a.noteUnlikelyMemory(options.MemoryLimit)
	options.Note = a.console.note
	return nil
}

// defaultCacheDir returns "" if the user has no cache folder.
func defaultCacheDir() string {
	if dir := os.Getenv("TILESTAR_CACHE"); dir != "" {
		return dir
	}
	userDir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(userDir, "tilestar")
}

// defaultCacheLimit returns 0, which stands for the library's default, unless the environment has a limit.
func defaultCacheLimit() (int64, error) {
	text := os.Getenv("TILESTAR_CACHE_LIMIT")
	if text == "" {
		return 0, nil
	}
	limit, err := option.Bytes(text)
	if err != nil {
		return 0, badInput("TILESTAR_CACHE_LIMIT is %q: %v", text, err)
	}
	return limit, nil
}

// noteUnlikelyMemory points out a memory limit that the user has probably not meant.
func (a *app) noteUnlikelyMemory(limit int64) {
	const leastLikely = 100_000
	available := 2 * memory.Default() // The default is half of it.
	switch {
	case limit > available:
		a.console.note("--memory is more than the " + byteSize(available) +
			" that this machine or container has, so the system may end the process")
	case 0 < limit && limit < leastLikely:
		a.console.note("--memory is only " + byteSize(limit) +
			"; a number with no unit is bytes, so write 500MB for megabytes")
	}
}
