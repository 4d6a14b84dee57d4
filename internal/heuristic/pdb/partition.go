package pdb

import "slices"

func viewsOf(groups []Group) []View {
	views := make([]View, len(groups))
	for i, g := range groups {
		views[i] = g.View
	}
	return views
}

// sees reports whether a tile's moves change the view's distance.
func (v *View) sees(tile int) bool { return v.AllMoves || v.Members.Has(tile) }

// addLookups counts the view for each tile that it sees.
func (v *View) addLookups(byTile *[MaxCells]int) {
	for tile := range byTile {
		if v.sees(tile) {
			byTile[tile]++
		}
	}
}

// Fits reports whether one catalog has room for the views.
func Fits(views []View) bool {
	var lookups [MaxCells]int
	for _, v := range views {
		v.addLookups(&lookups)
	}
	return len(views) <= MaxGroups && slices.Max(lookups[:]) <= lanes
}

// Partitions returns up to [MaxPartitions] lists of views whose distances add up
// to a lower bound: exact covers of the tiles, and each view that counts all moves.
// It returns none unless there is a cover, since only a cover's sum of 0 marks the goal.
func Partitions(views []View) [][]int {
	all := partitions(views)
	if len(all) == 0 || views[all[0][0]].AllMoves {
		return nil
	}
	return all[:min(len(all), MaxPartitions)]
}

func partitions(views []View) (found [][]int) {
	if len(views) == 0 {
		return nil
	}
	var alone [][]int
	var byFirstTile [MaxCells][]int
	for i, v := range views {
		if v.AllMoves {
			alone = append(alone, []int{i})
		} else {
			byFirstTile[v.Members.lowest()] = append(byFirstTile[v.Members.lowest()], i)
		}
	}
	var extend func(chosen []int, rest CellSet)
	extend = func(chosen []int, rest CellSet) {
		if rest == 0 {
			found = append(found, slices.Clone(chosen))
			return
		}
		for _, i := range byFirstTile[rest.lowest()] {
			if members := views[i].Members; members&^rest == 0 {
				extend(append(chosen, i), rest&^members)
			}
		}
	}
	extend(nil, views[0].tiles)
	return append(found, alone...)
}
