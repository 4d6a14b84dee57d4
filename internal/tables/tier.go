package tables

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tilestar/tilestar/internal/grid"
	"github.com/tilestar/tilestar/internal/pdb"
	"github.com/tilestar/tilestar/puzzle"
)

// All the tiers of one shape and goal stay within these, by estimate.
const (
	largestLadder = 7900 << 20
	longestLadder = 17 * time.Minute // on one core
)

// A Tier is a set of tables, and the automaton that goes with them.
type Tier struct {
	Views []pdb.View
	Depth int // of the automaton; 0 for none
}

func (t Tier) shape() puzzle.Shape { return t.Views[0].Shape }

func (t Tier) task() string { return fmt.Sprintf("tables for %v", t.shape()) }

// recipes lists the tier's files, the largest first: its build needs the most memory beside the others.
func (t Tier) recipes() []recipe {
	var recipes []recipe
	for _, v := range t.Views {
		recipes = append(recipes, tableRecipe(v.Pattern))
	}
	if t.Depth > 0 {
		recipes = append(recipes, automatonRecipe(t.shape(), t.Depth))
	}
	slices.SortStableFunc(recipes, func(a, b recipe) int { return cmp.Compare(b.bytes, a.bytes) })
	return distinct(recipes)
}

func distinct(recipes []recipe) []recipe {
	seen := map[string]bool{}
	return slices.DeleteFunc(recipes, func(r recipe) bool {
		repeat := seen[r.name]
		seen[r.name] = true
		return repeat
	})
}

// indexBytes returns the memory that the tier needs beside its files.
func (t Tier) indexBytes() (bytes int64) {
	for i, v := range t.Views {
		if !slices.ContainsFunc(t.Views[:i], func(earlier pdb.View) bool { return earlier.Layout == v.Layout }) {
			bytes += estimate(v.Layout).IndexBytes
		}
	}
	return bytes
}

func totals(recipes []recipe) (bytes int64, buildTime time.Duration) {
	for _, r := range recipes {
		bytes, buildTime = bytes+r.bytes, buildTime+r.buildTime
	}
	return bytes, buildTime
}

// Tiers returns the tiers for an upright shape whose goal has the blank in the
// given cell, the cheapest first. A line or a board of more than 25 cells has none.
func Tiers(shape puzzle.Shape, blank int) []Tier {
	if shape.Cols == 1 || shape.Cells() > pdb.MaxCells {
		return nil
	}
	designs, tuned := tunedDesigns[shape]
	if !tuned {
		designs = bandDesigns(shape)
	}
	var tiers []Tier
	var all []recipe
	for _, d := range designs {
		// A goal that has no mirror image needs more tables for the same design, so the last pictures may not fit.
		for count := len(d.pictures); count > 0; count-- {
			tier := design{d.depth, d.pictures[:count]}.tier(shape, blank)
			with := distinct(append(slices.Clone(all), tier.recipes()...))
			if bytes, buildTime := totals(with); bytes > largestLadder || buildTime > longestLadder {
				continue
			}
			if len(tiers) == 0 || strength(tier) > strength(tiers[len(tiers)-1]) {
				tiers, all = append(tiers, tier), with
			}
			break
		}
	}
	return tiers
}

// strength ranks tiers, by the size of their files.
func strength(t Tier) int64 {
	bytes, _ := totals(t.recipes())
	return bytes
}

// A design is a tier drawn for the goal with the blank in cell 0.
//
// A picture has a letter for each tile, in its goal cell, and "/" after each
// row. Tiles with the same letter are a group. A picture that begins with "*"
// is of one group that counts all moves. On a square board each picture also
// stands for its mirror image. The order is that in which a search looks them up.
type design struct {
	depth    int
	pictures []string
}

func (d design) tier(shape puzzle.Shape, blank int) Tier {
	t := Tier{Depth: d.depth}
	mirror := func(homes pdb.CellSet) pdb.CellSet { return homes.Transformed(shape, grid.Transpose) }
	for _, picture := range d.pictures {
		var views, images []pdb.View
		allMoves := strings.HasPrefix(picture, "*")
		for _, homes := range groupsOf(picture) {
			views = append(views, pdb.NewView(shape, slide(shape, homes, blank), blank, allMoves))
			switch {
			case shape.Rows != shape.Cols:
			case grid.Transpose.Cell(shape, blank) == blank: // the image has the same table
				images = append(images, pdb.NewView(shape, mirror(slide(shape, homes, blank)), blank, allMoves))
			default:
				images = append(images, pdb.NewView(shape, slide(shape, mirror(homes), blank), blank, allMoves))
			}
		}
		with := slices.Clone(t.Views)
		for _, v := range append(views, images...) {
			if !slices.Contains(with, v) {
				with = append(with, v)
			}
		}
		if pdb.Fits(with) {
			t.Views = with
		}
	}
	return t
}

func groupsOf(picture string) []pdb.CellSet {
	var groups ['Z' - 'A' + 1]pdb.CellSet
	for cell, letter := range strings.NewReplacer("*", "", "/", "").Replace(picture) {
		if letter != '.' {
			groups[letter-'A'] |= 1 << cell
		}
	}
	return slices.DeleteFunc(groups[:], func(homes pdb.CellSet) bool { return homes == 0 })
}

// slide returns where a group's tiles are after the blank has gone from cell 0
// to another cell. Each tile moves at most one step, so the group stays compact.
func slide(shape puzzle.Shape, homes pdb.CellSet, blank int) pdb.CellSet {
	for cell := 0; cell != blank; {
		next := cell + 1
		if cell/shape.Cols < blank/shape.Cols {
			next = cell + shape.Cols
		}
		if homes.Has(next) {
			homes ^= 1<<cell | 1<<next
		}
		cell = next
	}
	return homes
}

// textbookTier returns one partition, into groups that are quick to build.
func textbookTier(shape puzzle.Shape, blank int) Tier {
	picture, drawn := textbookPictures[shape]
	if !drawn {
		picture = bands(shape, min(shape.Cells()/2, 5), shape.Cols, 0)
	}
	var t Tier
	for _, homes := range groupsOf(picture) {
		t.Views = append(t.Views, pdb.NewView(shape, slide(shape, homes, blank), blank, false))
	}
	return t
}
