package tables

// Building tables ahead of any search.

import (
	"context"
	"fmt"
	"slices"

	"github.com/tilestar/tilestar/internal/heuristic/costdb"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/platform/store"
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
			plan.LeftOut = fmt.Sprintf("they need --memory %dMiB", need>>20+1)
		case next.Built > 0 && used+next.Built > c.DiskLimit:
			plan.LeftOut = fmt.Sprintf("they need --cache-limit %dMiB", (used+next.Built)>>20+1)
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
			return fmt.Errorf("%s: %w%s", c.path(r.name), store.Cause(err), remedy(err))
		}
	}
	return nil
}

func (c *Cache) buildFile(ctx context.Context, r recipe, progress func(float64)) error {
	look := func() error {
		_, free, err := c.load(ctx, r.name)
		if err == nil {
			free()
		}
		return err
	}
	if err := look(); err != errUnfit { // before the lock, which a read-only folder refuses
		return err
	}
	unlock, err := c.lock(ctx, r.name)
	if err != nil {
		return err
	}
	defer unlock()
	if err := look(); err != errUnfit {
		return err
	}
	content, err := r.build(ctx, pdb.BuildPlan{Threads: c.Threads, Budget: c.Budget, Progress: progress})
	if err != nil {
		return err
	}
	defer content.Free()
	return c.save(ctx, r.name, content)
}
