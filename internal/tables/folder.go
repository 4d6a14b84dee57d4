package tables

// The jobs of "tilestar tables": fill the cache folder, list it, check it and empty it.

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/tilestar/tilestar/internal/costdb"
	"github.com/tilestar/tilestar/internal/pdb"
	"github.com/tilestar/tilestar/internal/pdbcheck"
	"github.com/tilestar/tilestar/internal/store"
	"github.com/tilestar/tilestar/puzzle"
)

// A Plan is the files of the best tiers that fit the limits.
type Plan struct {
	Price          // of the files that are missing
	Bytes   int64  // of all its files
	Tiers   int    // how many fit
	LeftOut string // why the next tier does not, if there is one
	task    string
	recipes []recipe
}

// Plan chooses the tables to build for a goal. The small
// tiers are among them, since one easy board cannot repay loading a large one.
// So are the tables of the textbook searches.
func (c *Cache) Plan(goal costdb.Goal) Plan {
	var plan Plan
	tiers := tiersOf(goal)
	if tiers != nil {
		plan.recipes = textbookTierOf(goal).recipes
	}
	used := c.diskUsed("")
	for _, tier := range tiers {
		next := Plan{Tiers: plan.Tiers + 1, task: tier.task(), recipes: distinct(append(slices.Clone(plan.recipes), tier.recipes...))}
		for _, r := range next.recipes {
			price := c.price([]recipe{r}, 0)
			next.Time, next.Built, next.Bytes = next.Time+price.Time, next.Built+price.Built, next.Bytes+r.bytes
			next.Memory = max(next.Memory, price.Memory)
		}
		switch need := max(next.Memory, tier.fileBytes+tier.indexBytes); {
		case need > c.Budget.Limit():
			plan.LeftOut = fmt.Sprintf("they need about %s of --memory", humanize.IBytes(uint64(need)))
		case next.Built > 0 && used+next.Built > c.DiskLimit:
			plan.LeftOut = fmt.Sprintf("they need a --cache-limit of about %s", humanize.IBytes(uint64(used+next.Built)))
		default:
			plan = next
			continue
		}
		break
	}
	if plan.Tiers == 0 {
		plan.recipes = nil
	}
	return plan
}

// Build makes the files of a plan that are missing or unfit, one at a time.
func (c *Cache) Build(ctx context.Context, plan Plan) error {
	for step, r := range c.inSteps(plan.task, plan.recipes) {
		if err := c.buildFile(ctx, r, step); err != nil {
			return fmt.Errorf("%s: %w", c.path(r.name), store.Cause(err))
		}
	}
	return nil
}

func (c *Cache) buildFile(ctx context.Context, r recipe, progress func(float64)) error {
	unlock, err := c.lock(ctx, r.name)
	if err != nil {
		return err
	}
	defer unlock()
	if _, free, err := c.load(ctx, r.name); err != errUnfit {
		if err == nil {
			free()
		}
		return err
	}
	content, err := r.build(ctx, pdb.BuildPlan{Threads: c.Threads, Budget: c.Budget, Progress: progress})
	if err != nil {
		return err
	}
	defer content.Free()
	return c.save(ctx, r.name, content)
}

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
	return os.Remove(c.path(f.Name))
}
