package tables

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/dustin/go-humanize"
	"golang.org/x/sync/semaphore"

	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/platform/store"
)

// An asset is one table or automaton. Sets share it, and the last to go frees it.
type asset struct {
	fetching *semaphore.Weighted

	// The cache's mutex guards these.
	users   int
	content []byte
	free    func()
	unfit   error // why its file cannot be used
}

func (c *Cache) asset(name string) *asset {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.assets[name] == nil {
		c.assets[name] = &asset{fetching: semaphore.NewWeighted(1)}
	}
	return c.assets[name]
}

func (a *asset) release() {
	if a.users--; a.users == 0 {
		a.free()
		a.content, a.free = nil, nil
	}
}

type whereabouts int

const (
	nowhere whereabouts = iota
	onDisk
	inMemory
)

func (c *Cache) path(name string) string { return filepath.Join(c.Dir, name) }

func (c *Cache) whereIs(r recipe) whereabouts {
	a := c.asset(r.name)
	c.mu.Lock()
	held, unfit := a.users > 0, a.unfit
	c.mu.Unlock()
	switch {
	case held:
		return inMemory
	case unfit != nil || c.Dir == "":
		return nowhere
	}
	file, err := store.Open(c.path(r.name), label(r.name))
	if err != nil {
		c.reject(r.name, err)
		return nowhere
	}
	file.Close()
	return onDisk
}

// reject reports why a file could not be opened, unless there simply is none.
func (c *Cache) reject(name string, err error) {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return
	}
	a := c.asset(name)
	c.mu.Lock()
	a.unfit = err
	c.mu.Unlock()
	if _, folderErr := os.Stat(c.Dir + "/."); folderErr != nil {
		c.noteOnce(fmt.Sprintf("the cache folder %s cannot be read: %v%s", c.Dir, store.Cause(folderErr), remedy(folderErr)))
		return
	}
	fate := "it will be rebuilt when it is needed"
	if errors.Is(err, store.ErrNewer) {
		fate = "it is left as it is"
	}
	c.noteOnce(fmt.Sprintf("the table %s cannot be used: %v; %s", c.path(name), store.Cause(err), fate))
}

// hold makes the caller a user of the asset, which it loads or builds if it is the first.
func (c *Cache) hold(ctx context.Context, a *asset, r recipe, mayBuild bool, progress func(float64)) error {
	if err := a.fetching.Acquire(ctx, 1); err != nil {
		return err
	}
	defer a.fetching.Release(1)
	c.mu.Lock()
	held := a.users > 0
	if held {
		a.users++
	}
	c.mu.Unlock()
	if held {
		return nil
	}

	content, free, err := c.load(ctx, r.name)
	if err == errUnfit && mayBuild {
		content, free, err = c.build(ctx, r, progress)
	}
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	a.users, a.content, a.free = 1, content, free
	return nil
}

// load maps a file and checks it. It returns errUnfit if there is no good one.
func (c *Cache) load(ctx context.Context, name string) (content []byte, free func(), err error) {
	if c.Dir == "" {
		return nil, nil, errUnfit
	}
	file, err := store.Open(c.path(name), label(name))
	if err != nil {
		c.reject(name, err)
		return nil, nil, errUnfit
	}
	defer file.Close()
	size := file.Payload.Size()
	if err := c.Budget.Reserve(size); err != nil {
		return nil, nil, err
	}
	mapping, err := file.Map(ctx)
	if err != nil {
		if c.Budget.Release(size); ctx.Err() != nil {
			return nil, nil, err
		}
		c.reject(name, err)
		return nil, nil, errUnfit
	}
	return mapping.Payload, func() { mapping.Close(); c.Budget.Release(size) }, nil
}

// build makes a file's content, and saves it if it can. Of several processes
// that want the same file, one builds it and the others wait.
func (c *Cache) build(ctx context.Context, r recipe, progress func(float64)) (content []byte, free func(), err error) {
	unlock, saveErr := c.lock(ctx, r.name)
	if saveErr == nil {
		defer unlock()
		if content, free, err := c.load(ctx, r.name); err != errUnfit {
			return content, free, err
		}
	}
	block, err := r.build(ctx, pdb.BuildPlan{Threads: c.Threads, Budget: c.Budget, Progress: progress})
	if err != nil {
		return nil, nil, err
	}
	if saveErr == nil {
		saveErr = c.save(ctx, r.name, block)
	}
	if saveErr != nil && c.Dir != "" && ctx.Err() == nil {
		c.noteOnce(fmt.Sprintf("tables cannot be saved in %s, so they are kept for this run only: %v%s", c.Dir, store.Cause(saveErr), remedy(saveErr)))
	}
	return block.Items, block.Free, nil
}

// remedy returns what to add to the message of an error from the disk.
func remedy(err error) string {
	if _, fromDisk := errors.AsType[*fs.PathError](err); !fromDisk {
		return ""
	} else if errors.Is(err, syscall.ENOSPC) {
		return `; make room, as with "tilestar tables clean", or name another folder with --cache`
	}
	return "; name another folder with --cache"
}

var errNoFolder = errors.New("there is no cache folder")

func (c *Cache) lock(ctx context.Context, name string) (unlock func(), err error) {
	if c.Dir == "" {
		return nil, errNoFolder
	}
	if err := os.MkdirAll(c.Dir, 0o777); err != nil {
		return nil, err
	}
	return store.Lock(ctx, c.path(name), func() { c.noteOnce("waiting for another process, which is building the same tables") })
}

// save writes a file, whose lock the caller holds.
func (c *Cache) save(ctx context.Context, name string, content memory.Block[byte]) error {
	a := c.asset(name)
	c.mu.Lock()
	unfit := a.unfit
	c.mu.Unlock()
	if errors.Is(unfit, store.ErrNewer) {
		return errors.New("a newer version of tilestar has tables of the same name there")
	}
	if used := c.diskUsed(name); used+int64(len(content.Items)) > c.DiskLimit {
		return fmt.Errorf("the cache would pass its limit of %s; raise --cache-limit, or run \"tilestar tables clean\"",
			humanize.IBytes(uint64(c.DiskLimit)))
	}
	err := store.Write(c.path(name), label(name), func(w io.Writer) error {
		const piece = 64 << 20 // between looks at the context
		for rest := content.Items; len(rest) > 0 && ctx.Err() == nil; rest = rest[min(piece, len(rest)):] {
			if _, err := w.Write(rest[:min(piece, len(rest))]); err != nil {
				return err
			}
		}
		return context.Cause(ctx)
	})
	if err == nil {
		c.mu.Lock()
		a.unfit = nil
		c.mu.Unlock()
	}
	return err
}
