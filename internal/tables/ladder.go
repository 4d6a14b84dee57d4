package tables

// When to climb is a problem of renting or buying. A tier is bought once the
// search expects to spend as much without it as the tier costs, so neither
// choice can be wrong by more than a small factor. Work is counted in nodes,
// which makes the choice the same on a busy machine as on an idle one.

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/sync/semaphore"

	"github.com/tilestar/tilestar/internal/heuristic/costdb"
	"github.com/tilestar/tilestar/internal/platform/memory"
)

const (
	// About what one expansion takes without tables and with them.
	plainExpansion   = 80 * time.Nanosecond
	batchedExpansion = 100 * time.Nanosecond
	// And under other costs.
	generalExpansion = 300 * time.Nanosecond

	// Less work than this is not worth a look at the disk.
	firstReview = 200 * time.Microsecond
	// A few hard boards must not commit a batch to a long build: the work done has to be this part of its cost.
	leastEvidence = 30
	// Builds of at least this many bytes are announced.
	largeBuild = 100 << 20
)

// ErrNoTime reports that tables would take longer to build than the time that is left.
var ErrNoTime = errors.New("the tables would take too long to build")

type ladderKey struct {
	costdb.Goal
	fixed bool
}

// A Ladder is how far the searches for one shape and goal have climbed.
type Ladder struct {
	cache    *Cache
	key      ladderKey
	climbing *semaphore.Weighted
	waiting  atomic.Int64

	// The cache's mutex guards these.
	tiers    []Tier // nil until they are needed
	level    int    // the number of tiers climbed
	set      *Set
	boards   int64 // that have searched at this level
	spent    time.Duration
	reviewAt time.Duration
	target   int       // the level that a review chose
	readyAt  time.Time // about when it will be open
}

// Ladder returns the ladder for a goal. Under the usual costs, that must be upright.
func (c *Cache) Ladder(goal costdb.Goal) *Ladder { return c.ladder(ladderKey{goal, false}) }

func (c *Cache) ladder(key ladderKey) *Ladder {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ladders[key] == nil {
		c.ladders[key] = &Ladder{cache: c, key: key, climbing: semaphore.NewWeighted(1), reviewAt: firstReview}
	}
	return c.ladders[key]
}

// Begin counts a board whose search begins, unless the ladder is nil.
func (l *Ladder) Begin() {
	if l != nil {
		l.cache.mu.Lock()
		defer l.cache.mu.Unlock()
		l.boards++
	}
}

// Expect adds to the number of boards that are queued, unless the ladder is nil.
func (l *Ladder) Expect(boards int64) {
	if l != nil {
		l.waiting.Add(boards)
	}
}

// Hold returns the best set so far, which the caller must release. It is nil at
// the foot of the ladder, and for a nil ladder.
func (l *Ladder) Hold() *Set {
	if l == nil {
		return nil
	}
	l.cache.mu.Lock()
	defer l.cache.mu.Unlock()
	if l.set != nil {
		l.set.users++
	}
	return l.set
}

// Spend records expansions that were made with a set, and reports whether the
// search should stop for a better one. A deadline that is not zero rules out
// the builds that would pass it.
func (l *Ladder) Spend(set *Set, expansions int64, deadline time.Time) (climb bool) {
	l.cache.mu.Lock()
	if set != l.set || l.target > l.level {
		defer l.cache.mu.Unlock()
		return set != l.set || deadline.IsZero() || deadline.After(l.readyAt)
	}
	rate := batchedExpansion
	if !l.key.IsLength() {
		rate = generalExpansion
	} else if set == nil {
		rate = plainExpansion
	}
	l.spent += time.Duration(expansions) * rate
	level, spent := l.level, l.spent
	expected := spent + time.Duration(float64(spent)*float64(l.waiting.Load())/float64(max(l.boards, 1)))
	due := spent >= l.reviewAt
	if due {
		l.reviewAt = spent * 5 / 4
	}
	l.cache.mu.Unlock()
	if !due {
		return false
	}

	target, price := l.review(level, spent, expected, deadline)
	l.cache.mu.Lock()
	defer l.cache.mu.Unlock()
	if l.level == level && target > l.target {
		l.target, l.readyAt = target, time.Now().Add(price.Time)
	}
	return target > level
}

// review returns the level that pays: the highest that only has to be loaded, or else the next.
func (l *Ladder) review(level int, spent, expected time.Duration, deadline time.Time) (int, Price) {
	tiers, threads := l.allTiers(), time.Duration(l.cache.Threads)
	var held int64
	if level > 0 {
		held = tiers[level-1].fileBytes
	}
	for target := len(tiers); target > level; target-- {
		if loadTime(tiers[target-1].fileBytes-held) > 2*expected {
			continue // without a look at its files
		}
		price := l.cache.priceOf(tiers[target-1])
		if price.Built == 0 && price.Time <= 2*expected && l.fits(price) && l.inTime(price, deadline) {
			return target, price
		}
		if target > level+1 || price.Time*threads > min(2*expected, leastEvidence*spent) || !l.fits(price) {
			continue
		}
		if l.inTime(price, deadline) {
			return target, price
		}
	}
	return level, Price{}
}

func (l *Ladder) allTiers() []Tier {
	l.cache.mu.Lock()
	defer l.cache.mu.Unlock()
	switch {
	case l.tiers != nil:
	case l.key.fixed:
		l.tiers = []Tier{textbookTierOf(l.key.Goal)}
	default:
		l.tiers = tiersOf(l.key.Goal)
	}
	return l.tiers
}

func (l *Ladder) fits(price Price) bool {
	budget := l.cache.Budget
	if price.Memory > budget.Left() && price.Memory <= budget.Limit() {
		l.cache.evictIdle(l)
	}
	return price.Memory <= budget.Left()
}

func (l *Ladder) inTime(price Price, deadline time.Time) bool {
	if deadline.IsZero() || price.Time < time.Until(deadline) {
		return true
	}
	if price.Built > 0 {
		l.cache.noteOnce(fmt.Sprintf("there is no time left to build the tables that this search could use; "+
			"build them once with \"tilestar tables build %v\" and the same --goal, --cost and --metric", l.key.Shape))
	}
	return false
}

// Climb opens the tier that [Ladder.Spend] chose, or waits for the search that
// is opening it. If that fails, searches go on with the set that they have.
func (l *Ladder) Climb(ctx context.Context, deadline time.Time) {
	l.cache.mu.Lock()
	tooLate := !deadline.IsZero() && deadline.Before(l.readyAt)
	l.cache.mu.Unlock()
	if tooLate || l.climbing.Acquire(ctx, 1) != nil {
		return
	}
	defer l.climbing.Release(1)
	l.cache.mu.Lock()
	level, target := l.level, l.target
	l.cache.mu.Unlock()
	if target > level && l.open(ctx, target) != nil {
		l.cache.mu.Lock()
		defer l.cache.mu.Unlock()
		l.target = l.level
	}
}

func (l *Ladder) open(ctx context.Context, level int) error {
	c, tier := l.cache, l.allTiers()[level-1]
	price := c.priceOf(tier)
	if price.Built >= largeBuild {
		place := "in memory"
		if c.Dir != "" {
			place = "in " + c.Dir
		}
		c.Note(fmt.Sprintf("building %s of tables for %v boards %s, which takes about %v",
			humanize.IBytes(uint64(price.Built)), l.key.Shape, place, max(price.Time, time.Second).Round(time.Second)))
	}
	set, err := c.open(ctx, tier, price.Built > 0)
	if err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		l.install(level, set)
	}
	return err
}

// install makes a set the current one. The caller holds the cache's mutex.
func (l *Ladder) install(level int, set *Set) {
	if l.set != nil {
		l.set.release()
	}
	l.level, l.target, l.set, l.boards, l.spent, l.reviewAt = level, level, set, 1, 0, firstReview
}

// Textbook returns the fixed tables that the textbook searches use for a
// goal, as a set that the caller must release.
func (c *Cache) Textbook(ctx context.Context, goal costdb.Goal, deadline time.Time) (*Set, error) {
	l := c.ladder(ladderKey{goal, true})
	if err := l.climbing.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer l.climbing.Release(1)
	for {
		if set := l.Hold(); set != nil {
			return set, nil
		}
		switch price := c.priceOf(l.allTiers()[0]); {
		case !l.fits(price):
			return nil, memory.ErrLimit
		case !l.inTime(price, deadline):
			return nil, ErrNoTime
		}
		if err := l.open(ctx, 1); err != nil && err != errUnfit {
			return nil, err
		}
	}
}
