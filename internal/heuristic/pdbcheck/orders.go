package pdbcheck

// An order lists the labels of a group's tiles as they stand on the board, row by row. See pdb/order.go.

import (
	"slices"

	"github.com/tilestar/tilestar/internal/heuristic/pdb"
)

var factorial = [pdb.MaxTiles + 1]uint32{1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880}

// A rankTable gives, at [from][to][rank], the rank after a label has gone from one place to another.
// It is nil where the two places are equal.
type rankTable [pdb.MaxTiles][pdb.MaxTiles][]uint32

// newRankTable tries, in every order of the tiles, each change of place that passes at most maxPassed others.
func newRankTable(tiles, maxPassed int) (table rankTable) {
	var moved []uint8
	eachOrder(nil, tiles, func(order []uint8) {
		before := rankOf(order)
		for from, label := range order {
			for to := max(from-maxPassed, 0); to <= min(from+maxPassed, tiles-1); to++ {
				if to == from {
					continue
				}
				if table[from][to] == nil {
					table[from][to] = make([]uint32, factorial[tiles])
				}
				moved = append(moved[:0], order...)
				moved = slices.Delete(moved, from, from+1)
				moved = slices.Insert(moved, to, label)
				table[from][to][before] = rankOf(moved)
			}
		}
	})
	return table
}

// eachOrder visits every order of the tiles that can be made by inserting the labels that order still lacks.
func eachOrder(order []uint8, tiles int, visit func([]uint8)) {
	if len(order) == tiles {
		visit(order)
		return
	}
	label := uint8(len(order))
	for place := range len(order) + 1 {
		eachOrder(slices.Insert(slices.Clone(order), place, label), tiles, visit)
	}
}

// rankOf adds up t! for each pair of a label t and a smaller label after it.
func rankOf(order []uint8) (rank uint32) {
	for i, label := range order {
		for _, later := range order[i+1:] {
			if later < label {
				rank += factorial[label]
			}
		}
	}
	return rank
}
