// Package tables decides which pattern databases and automata a search gets,
// and keeps them: in memory while they are in use, and in a folder between runs.
//
// Each shape and goal has a [Ladder] of tiers, from tables that take
// milliseconds to build to ones that take minutes. Searches start with none, and
// climb when the work that they have done shows that a tier will pay.
package tables

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/heuristic/costdb"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search/ida"
	"github.com/tilestar/tilestar/internal/search/prune"
)

// DefaultDiskLimit has room for the best tables of two large shapes.
const DefaultDiskLimit = 20 << 30

// A Config says where tables live and what they may use.
type Config struct {
	Dir       string // empty: memory only
	DiskLimit int64
	Budget    *memory.Budget
	Threads   int
	// Note is told of what a user should know, once. Progress is told how far a
	// task is, from 0 to 1. Both must be set, and safe for concurrent use.
	Note     func(text string)
	Progress func(task string, done float64)
}

// A Cache shares tables among searches. It is safe for concurrent use.
type Cache struct {
	Config
	noted sync.Map

	mu      sync.Mutex
	assets  map[string]*asset
	ladders map[ladderKey]*Ladder
}

// New returns an empty cache. It does not touch the disk.
func New(config Config) *Cache {
	return &Cache{Config: config, assets: map[string]*asset{}, ladders: map[ladderKey]*Ladder{}}
}

// Close frees every table that no search holds.
func (c *Cache) Close() { c.evictIdle(nil) }

func (c *Cache) noteOnce(text string) {
	if _, said := c.noted.LoadOrStore(text, true); !said {
		c.Note(text)
	}
}

// A Set is a tier in memory.
type Set struct {
	Catalog *pdb.Catalog
	Tables  *ida.Tables
	// NewGuide is in place of those, under other costs.
	NewGuide func() heuristic.Guide

	cache   *Cache
	users   int // guarded by the cache's mutex
	assets  []*asset
	indexes map[pdb.Layout]*pdb.Index
}

// Release ends one use of the set. A nil set has nothing to release.
func (s *Set) Release() {
	if s != nil {
		s.cache.mu.Lock()
		defer s.cache.mu.Unlock()
		s.release()
	}
}

func (s *Set) release() {
	if s.users--; s.users > 0 {
		return
	}
	if s.Catalog != nil {
		s.Catalog.Free()
	}
	for _, x := range s.indexes {
		x.Free()
	}
	for _, a := range s.assets {
		a.release()
	}
}

// errUnfit reports that a file which looked whole turned out not to be.
var errUnfit = errors.New("a table cannot be used")

// Open brings a tier into memory, whatever that takes. The caller must release it.
func (c *Cache) Open(ctx context.Context, t Tier) (*Set, error) { return c.open(ctx, t, true) }

// open brings a tier into memory. With no leave to build, it fails if a file is unfit.
func (c *Cache) open(ctx context.Context, t Tier, mayBuild bool) (_ *Set, err error) {
	s := &Set{cache: c, users: 1, indexes: map[pdb.Layout]*pdb.Index{}}
	defer func() {
		if err != nil {
			s.Release()
		}
	}()
	contents := map[string][]byte{}
	for step, r := range c.inSteps(t.task(), t.recipes) {
		a := c.asset(r.name)
		if err := c.hold(ctx, a, r, mayBuild, step); err != nil {
			return nil, err
		}
		s.assets, contents[r.name] = append(s.assets, a), a.content
	}

	if t.design != nil {
		s.NewGuide = t.design.Guides(func(p costdb.Pattern) []byte { return contents[p.String()+costSuffix] })
		return s, nil
	}
	var groups []pdb.Group
	for _, v := range slices.Concat(t.views, t.spares) {
		if s.indexes[v.Layout] == nil {
			x, err := pdb.NewIndex(v.Layout, c.Budget)
			if err != nil {
				return nil, err
			}
			s.indexes[v.Layout] = x
		}
		groups = append(groups, pdb.Group{View: v, Index: s.indexes[v.Layout], Bits: contents[tableName(v.Pattern)]})
	}
	if s.Catalog, err = pdb.NewCatalog(groups[:len(t.views)], groups[len(t.views):], c.Budget); err != nil {
		return nil, err
	}
	if t.depth > 0 {
		s.Tables = ida.NewTables(s.Catalog, prune.Automaton(memory.Cast[[4]int32](contents[automatonName(t.shape(), t.depth)])))
	}
	return s, nil
}

// inSteps yields each recipe with a function that reports its progress as part of the whole task.
func (c *Cache) inSteps(task string, recipes []recipe) func(func(func(done float64), recipe) bool) {
	return func(yield func(func(done float64), recipe) bool) {
		costs := make([]time.Duration, len(recipes))
		var before, total time.Duration
		for i, r := range recipes {
			costs[i] = c.price([]recipe{r}, 0).Time + 1
			total += costs[i]
		}
		defer c.Progress(task, 1)
		for i, r := range recipes {
			step := func(done float64) { c.Progress(task, (float64(before)+done*float64(costs[i]))/float64(total+1)) }
			if step(0); !yield(step, r) {
				return
			}
			before += costs[i]
		}
	}
}

// evictIdle frees the sets that no search holds, but for one ladder's.
func (c *Cache) evictIdle(keep *Ladder) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, l := range c.ladders {
		if l != keep && l.set != nil && l.set.users == 1 {
			l.install(0, nil)
		}
	}
}
