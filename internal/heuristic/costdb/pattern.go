// Package costdb holds the pattern databases for costs by tile and for the multi-tile metric.
//
// The tables of package pdb rest on every move changing a distance by 1, and on a move
// belonging to one group. Neither holds here, so these have a byte for each entry.
// weights.go and slides.go explain the two kinds.
package costdb

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/puzzle"
)

// A Pattern is all that a table depends on.
type Pattern struct {
	Shape  puzzle.Shape
	Slides bool
	// Labels has a character for each goal cell: the blank, or a digit. Under Slides
	// that is the tile's colour. Otherwise it is its cost, or 0 if it is not in the group.
	Labels string
}

const (
	blankLabel = '_'
	digits     = "0123456789abcdefghijklmno"
	// No table, nor the scratch of its build, has more entries than this.
	mostEntries = 200 << 20
)

// String returns a name such as "2x3-multi-_11222" or "2x3-cost-_00345".
func (p Pattern) String() string {
	kind := "cost"
	if p.Slides {
		kind = "multi"
	}
	return fmt.Sprintf("%v-%s-%s", p.Shape, kind, p.Labels)
}

// ParsePattern is the inverse of [Pattern.String].
func ParsePattern(name string) (p Pattern, ok bool) {
	var kind string
	_, err := fmt.Sscanf(strings.ReplaceAll(name, "-", " "), "%dx%d %s %s", &p.Shape.Rows, &p.Shape.Cols, &kind, &p.Labels)
	p.Slides = kind == "multi"
	ok = err == nil && p.String() == name && p.Shape.Validate() == nil && min(p.Shape.Rows, p.Shape.Cols) > 1 &&
		len(p.Labels) == p.Shape.Cells() && len(p.Labels) <= pdb.MaxCells &&
		strings.Count(p.Labels, string(blankLabel)) == 1 && strings.Trim(p.Labels, digits+string(blankLabel)) == ""
	return p, ok && p.fits()
}

func (p Pattern) home() int { return strings.IndexByte(p.Labels, blankLabel) }

func (p Pattern) label(cell int) int { return max(strings.IndexByte(digits, p.Labels[cell]), 0) }

// classes returns the goal cells of the tiles that the table tells apart, as sets. Those
// of a class are alike. One class more is left out, since it fills the cells that remain.
func (p Pattern) classes() (classes []cellSet) {
	var byLabel [len(digits)]cellSet
	for cell := range p.Labels {
		if cell != p.home() && p.Slides {
			byLabel[p.label(cell)] |= 1 << cell
		} else if p.label(cell) > 0 {
			classes = append(classes, 1<<cell)
		}
	}
	if !p.Slides {
		return classes
	}
	classes = slices.DeleteFunc(byLabel[:], func(s cellSet) bool { return s == 0 })
	slices.SortStableFunc(classes, func(a, b cellSet) int { return a.len() - b.len() })
	return classes[:len(classes)-1]
}

func (p Pattern) ranker() ranker {
	if p.Slides {
		return newRanker(len(p.Labels)-1, p.classes())
	}
	return newRanker(len(p.Labels), p.classes())
}

func (p Pattern) fits() bool {
	return len(p.classes()) <= mostClasses && p.ranker().size <= mostEntries && p.Bytes()+p.WorkBytes() <= mostEntries
}

// Bytes returns the size of the table.
func (p Pattern) Bytes() int64 {
	if p.Slides {
		return (p.ranker().size*int64(p.Shape.Rows+p.Shape.Cols) + 3) &^ 3
	}
	return p.ranker().size
}

// WorkBytes returns what its build takes beside it.
func (p Pattern) WorkBytes() int64 {
	if p.Slides {
		return 0
	}
	return p.Bytes() * int64(len(p.Labels))
}

// BuildTime returns about how long that takes one core.
func (p Pattern) BuildTime() time.Duration {
	if p.Slides {
		return time.Duration(p.Bytes()) * 300 * time.Nanosecond
	}
	return time.Duration(p.Bytes()) * 2500 * time.Nanosecond
}

// Build returns the table.
func (p Pattern) Build(ctx context.Context, plan pdb.BuildPlan) (table memory.Block[byte], err error) {
	if table, err = memory.Alloc[byte](plan.Budget, int(p.Bytes())); err != nil {
		return table, err
	}
	if p.Slides {
		err = buildSlides(ctx, p, table.Items, plan)
	} else {
		err = buildWeights(ctx, p, table.Items, plan)
	}
	if err != nil {
		table.Free()
	}
	return table, err
}

// A view is a table as one board sees it.
type view struct {
	Pattern
	symmetry grid.Symmetry // from the board to the table
	unit     int           // what 1 in the labels costs
}

// newView turns labelled cells so that their name is least. So mirror images share a
// table, but only where their costs are mirrored too.
func newView(shape puzzle.Shape, slides bool, labels []byte, unit int) (best view) {
	for s := range grid.Symmetries {
		turned := make([]byte, len(labels))
		for cell, label := range labels {
			turned[s.Cell(shape, cell)] = label
		}
		if slides { // colours have no order but that of their first tiles
			order := []byte{blankLabel}
			for cell, label := range turned {
				if !slices.Contains(order, label) {
					order = append(order, label)
				}
				if label != blankLabel {
					turned[cell] = digits[slices.Index(order, label)]
				}
			}
		}
		p := Pattern{s.Shape(shape), slides, string(turned)}
		if p.Shape.Rows >= p.Shape.Cols && (best.Labels == "" || p.Labels < best.Labels) {
			best = view{p, s, unit}
		}
	}
	return best
}
