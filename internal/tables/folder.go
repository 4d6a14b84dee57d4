package tables

// The cache folder's files: how they are listed, checked and removed.

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/tilestar/tilestar/internal/heuristic/costdb"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/heuristic/pdbcheck"
	"github.com/tilestar/tilestar/internal/platform/store"
	"github.com/tilestar/tilestar/puzzle"
)

// A File is a file in the cache folder that has the name of one of ours.
type File struct {
	Name  string
	Shape puzzle.Shape
	Bytes int64
	// Pattern is what a table is about. It is zero for an automaton, which has a Depth,
	// and for a table under other costs.
	Pattern pdb.Pattern
	Costs   costdb.Pattern
	Depth   int
	// Leftover marks a lock or a part of a file, of a build that is running or was killed.
	Leftover bool
	// Err says why the file is unfit, as far as its first and last bytes show.
	Err error
}

// parseName reads a name that this package gives to files.
func parseName(name string) (f File, ok bool) {
	stem := strings.TrimSuffix(strings.TrimSuffix(name, store.LockSuffix), store.TempSuffix)
	f = File{Name: name, Leftover: stem != name}
	if pattern, isTable := strings.CutSuffix(stem, tableSuffix); isTable {
		f.Pattern, ok = pdb.ParsePattern(pattern)
		f.Shape = f.Pattern.Shape
		return f, ok
	}
	if pattern, isTable := strings.CutSuffix(stem, costSuffix); isTable {
		f.Costs, ok = costdb.ParsePattern(pattern)
		f.Shape = f.Costs.Shape
		return f, ok
	}
	_, err := fmt.Sscanf(stem, automatonFormat, &f.Shape.Rows, &f.Shape.Cols, &f.Depth)
	return f, err == nil && automatonName(f.Shape, f.Depth) == stem &&
		f.Shape.Validate() == nil && f.Shape.Cells() <= pdb.MaxCells && 0 < f.Depth && f.Depth < 32
}

func (c *Cache) files() ([]File, error) {
	entries, err := os.ReadDir(c.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var files []File
	for _, entry := range entries {
		f, ok := parseName(entry.Name())
		if info, err := entry.Info(); ok && err == nil && !info.IsDir() {
			f.Bytes = info.Size()
			files = append(files, f)
		}
	}
	return files, err
}

// diskUsed returns the size of the cache without one file, which is about to be replaced.
func (c *Cache) diskUsed(without string) (used int64) {
	files, _ := c.files() // a folder that cannot be read cannot be written either
	for _, f := range files {
		if strings.TrimSuffix(f.Name, store.TempSuffix) != without {
			used += f.Bytes
		}
	}
	return used
}

// List returns the cache's files, by name.
func (c *Cache) List() ([]File, error) {
	files, err := c.files()
	for i, f := range files {
		if f.Leftover {
			continue
		}
		var file *store.File
		if file, files[i].Err = store.Open(c.path(f.Name), label(f.Name)); file != nil {
			file.Close()
		}
	}
	return files, err
}

// Verify checks a file's checksum, and then its content: a table by the rules
// of distances, an automaton or a table for other costs against a new one.
func (c *Cache) Verify(ctx context.Context, f File) error {
	file, err := store.Open(c.path(f.Name), label(f.Name))
	if err != nil {
		return err
	}
	defer file.Close()
	if err := c.Budget.Reserve(f.Bytes); err != nil {
		return err
	}
	defer c.Budget.Release(f.Bytes)
	mapping, err := file.Map(ctx)
	if err != nil {
		return err
	}
	defer mapping.Close()

	progress := func(done float64) { c.Progress("verifying "+f.Name, done) }
	defer progress(1)
	plan := pdb.BuildPlan{Threads: c.Threads, Budget: c.Budget, Progress: progress}
	var again recipe
	switch {
	case f.Depth > 0:
		again = automatonRecipe(f.Shape, f.Depth)
	case f.Costs.Labels != "":
		again = costRecipe(f.Costs)
	default:
		return pdbcheck.Verify(ctx, f.Pattern, mapping.Payload, plan)
	}
	fresh, err := again.build(ctx, plan)
	defer fresh.Free()
	if err == nil && !bytes.Equal(fresh.Items, mapping.Payload) {
		return errors.New("it differs from a newly built one")
	}
	return err
}

// Remove deletes a file, unless a build is using it or its content is not ours.
func (c *Cache) Remove(f File) error {
	if errors.Is(f.Err, store.ErrForeign) {
		return f.Err
	}
	stem := strings.TrimSuffix(strings.TrimSuffix(f.Name, store.LockSuffix), store.TempSuffix)
	unlock, err := store.TryLock(c.path(stem))
	if err != nil {
		return err
	}
	defer unlock() // which removes the lock's own file
	if strings.HasSuffix(f.Name, store.LockSuffix) {
		return nil
	}
	if err := os.Remove(c.path(f.Name)); !errors.Is(err, fs.ErrNotExist) { // another process was first
		return err
	}
	return nil
}
