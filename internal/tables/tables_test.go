package tables

import (
	"bytes"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/heuristic/costdb"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

func TestEveryShapeAndGoalHasSoundTiers(t *testing.T) {
	for cols := 2; cols <= 5; cols++ {
		for rows := cols; rows*cols <= pdb.MaxCells; rows++ {
			shape := puzzle.Shape{Rows: rows, Cols: cols}
			for blank := range shape.Cells() {
				if grid.Upright(shape, blank).Cell(shape, blank) == blank {
					checkTiers(t, shape, blank)
				}
			}
		}
	}
}

func checkTiers(t *testing.T, shape puzzle.Shape, blank int) {
	tiers := append(Tiers(shape, blank), textbookTier(shape, blank))
	var recipes []recipe
	for _, tier := range tiers {
		var covered pdb.CellSet
		for _, group := range pdb.Partitions(tier.views)[0] {
			covered += tier.views[group].Members
		}
		if covered != 1<<shape.Cells()-1-1<<blank || !pdb.Fits(tier.views) {
			t.Errorf("%v, blank %d: the first partition covers %x", shape, blank, covered)
		}
		for _, v := range slices.Concat(tier.views, tier.spares) {
			if p, ok := pdb.ParsePattern(v.Pattern.String()); !ok || p != v.Pattern || estimate(v.Layout).TableBytes >= 1<<32 {
				t.Errorf("%v cannot be a table", v.Pattern)
			}
		}
		recipes = append(recipes, tier.recipes...)
	}
	var all int64
	for _, r := range distinct(recipes) {
		all += r.bytes
	}
	if first := tiers[0].fileBytes; len(tiers) < 2 || all > 8<<30 || first > 8<<20 {
		t.Errorf("%v, blank %d: %d tiers of %d bytes, of which the first has %d", shape, blank, len(tiers)-1, all, first)
	}
}

func newCache(dir string, notes *[]string) *Cache {
	return New(Config{
		Dir: dir, DiskLimit: DefaultDiskLimit, Budget: memory.NewBudget(1 << 30), Threads: 1,
		Note: func(text string) { *notes = append(*notes, text) }, Progress: func(string, float64) {},
	})
}

var twelve = puzzle.Shape{Rows: 4, Cols: 3}

// sums opens the first tier in a new cache, and looks up some boards.
func sums(t *testing.T, dir string) (sums []int, notes []string) {
	t.Helper()
	c := newCache(dir, &notes)
	set, err := c.Open(t.Context(), Tiers(twelve, 0)[0])
	if err != nil {
		t.Fatal(err)
	}
	goal, _ := puzzle.First.Board(twelve)
	source := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		p := canonical.NewProblem(puzzletest.Walk(source, goal, 60), goal, 0)
		sums = append(sums, set.Catalog.NewRoot(p.Tiles, p.Blank).Sums()...)
	}
	if set.Release(); c.Budget.Left() != c.Budget.Limit() {
		t.Errorf("%d bytes were not released", c.Budget.Limit()-c.Budget.Left())
	}
	return sums, notes
}

func TestUnfitFilesAreReportedAndNeverUsed(t *testing.T) {
	dir := t.TempDir()
	want, _ := sums(t, dir)
	for _, r := range Tiers(twelve, 0)[0].recipes {
		path := dir + string(os.PathSeparator) + r.name
		whole, _ := os.ReadFile(path)
		overwritten, newer := slices.Clone(whole), slices.Clone(whole)
		overwritten[len(whole)/2] ^= 0xff
		newer[8]++
		for _, unfit := range [][]byte{nil, whole[:len(whole)/2], overwritten, []byte(strings.Repeat("foreign ", 99)), newer} {
			if err := os.WriteFile(path, unfit, 0o666); err != nil {
				t.Fatal(err)
			}
			got, notes := sums(t, dir)
			after, _ := os.ReadFile(path)
			wantAfter := whole
			if bytes.Equal(unfit, newer) {
				wantAfter = newer
			}
			if !slices.Equal(got, want) || len(notes) == 0 || !strings.Contains(notes[0], r.name) || !bytes.Equal(after, wantAfter) {
				t.Errorf("%s with %d bytes: the notes are %q", r.name, len(unfit), notes)
			}
		}
		if err := os.WriteFile(path, whole, 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestALongBatchLoadsTheBestTablesThatFit(t *testing.T) {
	var notes []string
	dir, tiers := t.TempDir(), Tiers(twelve, 0)
	builder := newCache(dir, &notes)
	if err := builder.Build(t.Context(), builder.Plan(costdb.Goal{Shape: twelve})); err != nil {
		t.Fatal(err)
	}
	top := builder.priceOf(tiers[len(tiers)-1]).Memory
	for limit, want := range map[int64]int{2 * top: len(tiers), top - 1: len(tiers) - 1} {
		c := newCache(dir, &notes)
		c.Budget = memory.NewBudget(limit)
		ladder := c.Ladder(costdb.Goal{Shape: twelve})
		ladder.Expect(1_000_000)
		if ladder.Spend(ladder.Hold(), 10_000, time.Time{}) {
			ladder.Climb(t.Context(), time.Time{})
		}
		if ladder.level != want || notes != nil {
			t.Errorf("with %d bytes: level %d, want %d; notes %q", limit, ladder.level, want, notes)
		}
		c.Close()
	}
}
