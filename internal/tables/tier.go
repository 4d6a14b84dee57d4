package tables

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/tilestar/tilestar/internal/heuristic/costdb"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/puzzle"
)

// All the tiers of one shape and goal stay within these, by estimate.
const (
	largestLadder = 7700 << 20
	longestLadder = 14 * time.Minute // on one core; a slow one takes 40% longer
)

// A Tier is a set of tables, and the automaton that goes with them.
type Tier struct {
	views  []pdb.View
	spares []pdb.View     // for a long search to choose from
	depth  int            // of the automaton; 0 for none
	design *costdb.Design // in place of those, under other costs

	recipes    []recipe // the largest first, since its build needs the most room
	fileBytes  int64
	indexBytes int64 // the memory that it needs beside its files
}

func newTier(views, spares []pdb.View, depth int) Tier {
	t := Tier{views: views, spares: spares, depth: depth}
	var layouts []pdb.Layout
	for _, v := range slices.Concat(views, spares) {
		t.recipes = append(t.recipes, tableRecipe(v.Pattern))
		if !slices.Contains(layouts, v.Layout) {
			layouts, t.indexBytes = append(layouts, v.Layout), t.indexBytes+estimate(v.Layout).IndexBytes
		}
	}
	if depth > 0 {
		t.recipes = append(t.recipes, automatonRecipe(t.shape(), depth))
	}
	return t.complete()
}

// complete puts the recipes in order, and adds up their sizes.
func (t Tier) complete() Tier {
	t.recipes = distinct(t.recipes)
	slices.SortStableFunc(t.recipes, func(a, b recipe) int { return cmp.Compare(b.bytes, a.bytes) })
	for _, r := range t.recipes {
		t.fileBytes += r.bytes
	}
	return t
}

func (t Tier) shape() puzzle.Shape {
	if t.design != nil {
		return t.design.Patterns()[0].Shape
	}
	return t.views[0].Shape
}

func (t Tier) task() string { return fmt.Sprintf("tables for %v", t.shape()) }

func distinct(recipes []recipe) []recipe {
	seen := map[string]bool{}
	return slices.DeleteFunc(recipes, func(r recipe) bool {
		repeat := seen[r.name]
		seen[r.name] = true
		return repeat
	})
}

// Tiers returns the tiers for an upright shape whose goal has the blank in the
// given cell, the cheapest first. A line or a board of more than 25 cells has none.
func Tiers(shape puzzle.Shape, blank int) (tiers []Tier) {
	if min(shape.Rows, shape.Cols) == 1 || shape.Cells() > pdb.MaxCells {
		return nil
	}
	designs, tuned := tunedDesigns[shape]
	if !tuned {
		designs = bandDesigns(shape)
	}
	// A goal that is not its own mirror image needs more tables for a design, so some pictures may not fit.
	room := allowance{patterns: map[pdb.Pattern]bool{}}
	for _, d := range designs {
		var views, spares []pdb.View
		for _, picture := range d.pictures {
			more := without(viewsOf(picture, shape, blank), views)
			if pdb.Fits(slices.Concat(views, more)) && room.take(more) {
				views = append(views, more...)
			}
		}
		for _, picture := range d.spares {
			if more := without(without(viewsOf(picture, shape, blank), views), spares); room.take(more) {
				spares = append(spares, more...)
			}
		}
		if pdb.Partitions(views) == nil {
			continue
		}
		if t := newTier(views, spares, d.depth); tiers == nil || t.fileBytes > tiers[len(tiers)-1].fileBytes {
			tiers = append(tiers, t)
		}
	}
	return tiers
}

// tiersOf returns the tiers for a goal under any costs.
func tiersOf(goal costdb.Goal) (tiers []Tier) {
	if goal.IsLength() || min(goal.Shape.Rows, goal.Shape.Cols) == 1 {
		return Tiers(goal.Shape, goal.Home)
	}
	for _, d := range costdb.Designs(goal) {
		t := Tier{design: &d}
		for _, p := range d.Patterns() {
			t.recipes = append(t.recipes, costRecipe(p))
		}
		tiers = append(tiers, t.complete())
	}
	return tiers
}

// textbookTierOf returns, under other costs, the last tier but one.
func textbookTierOf(goal costdb.Goal) Tier {
	if goal.IsLength() {
		return textbookTier(goal.Shape, goal.Home)
	}
	tiers := tiersOf(goal)
	return tiers[max(len(tiers)-2, 0)]
}

func without(views, known []pdb.View) []pdb.View {
	return slices.DeleteFunc(views, func(v pdb.View) bool {
		return slices.ContainsFunc(known, func(k pdb.View) bool { return k.Members == v.Members && k.AllMoves == v.AllMoves })
	})
}

// An allowance keeps a ladder's tables within its limits.
type allowance struct {
	patterns  map[pdb.Pattern]bool
	bytes     int64
	buildTime time.Duration
}

// take counts the views' tables if all of them fit, and reports whether they do.
func (a *allowance) take(views []pdb.View) bool {
	var fresh []pdb.Pattern
	bytes, buildTime := a.bytes, a.buildTime
	for _, v := range views {
		if e := estimate(v.Layout); !a.patterns[v.Pattern] && !slices.Contains(fresh, v.Pattern) {
			fresh, bytes, buildTime = append(fresh, v.Pattern), bytes+e.TableBytes, buildTime+e.BuildTime
		}
	}
	if bytes > largestLadder || buildTime > longestLadder {
		return false
	}
	for _, p := range fresh {
		a.patterns[p] = true
	}
	a.bytes, a.buildTime = bytes, buildTime
	return true
}

// textbookTier returns one partition, into groups that are quick to build.
func textbookTier(shape puzzle.Shape, blank int) Tier {
	picture, drawn := textbookPictures[shape]
	if !drawn {
		picture = bands(shape, min(shape.Cells()/2, 5), shape.Cols, 0)
	}
	return newTier(viewsOf(picture, shape, blank)[:len(groupsOf(picture))], nil, 0)
}
