package pdb

// A partition is a list of groups that have each tile exactly once, so that their distances add up to a
// lower bound. A group that counts all moves is a lower bound by itself, and is treated as a partition too.

import "slices"

func viewsOf(groups []Group) []View {
	views := make([]View, len(groups))
	for i, g := range groups {
		views[i] = g.View
	}
	return views
}

// lookupCounts holds, for each tile, the number of groups in which its moves have to be looked up.
type lookupCounts [MaxCells]int

func (c *lookupCounts) add(v *View) {
	for tile := range c {
		if v.isAffectedBy(tile) {
			c[tile]++
		}
	}
}

func (c *lookupCounts) fitInLanes() bool { return slices.Max(c[:]) <= lanes }

// Fits reports whether one catalog has room for the views.
func Fits(views []View) bool {
	var lookups lookupCounts
	for i := range views {
		lookups.add(&views[i])
	}
	return len(views) <= MaxGroups && lookups.fitInLanes()
}

// Partitions returns up to [MaxPartitions] partitions that can be made of the views, as indexes into them.
// It returns none unless some additive groups cover all the tiles. A search needs one such partition,
// because only there does a sum of 0 mean that the board is the goal.
func Partitions(views []View) [][]int {
	all := allPartitions(views)
	if len(all) == 0 {
		return nil
	}
	if first := views[all[0][0]]; first.AllMoves { // the additive ones would come first
		return nil
	}
	return all[:min(len(all), MaxPartitions)]
}

// allPartitions returns every exact cover of the tiles by additive views, and then each view that counts all moves.
func allPartitions(views []View) [][]int {
	if len(views) == 0 {
		return nil
	}
	var singles [][]int
	var byFirstTile [MaxCells][]int
	for i, v := range views {
		if v.AllMoves {
			singles = append(singles, []int{i})
		} else {
			tile := v.Members.first()
			byFirstTile[tile] = append(byFirstTile[tile], i)
		}
	}

	// Some view must cover the first tile that is still uncovered. Try each, and backtrack.
	var covers [][]int
	var extend func(chosen []int, uncovered CellSet)
	extend = func(chosen []int, uncovered CellSet) {
		if uncovered == 0 {
			covers = append(covers, slices.Clone(chosen))
			return
		}
		for _, i := range byFirstTile[uncovered.first()] {
			members := views[i].Members
			if overlaps := members&^uncovered != 0; !overlaps {
				extend(append(chosen, i), uncovered&^members)
			}
		}
	}
	extend(nil, views[0].allTiles)
	return append(covers, singles...)
}
