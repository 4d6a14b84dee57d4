package pdb

// This file numbers the orders in which a group's tiles can stand.
//
// The tiles are labelled 0, 1, ... in the order of their goal cells. Their order on a board is the
// list of their labels, read row by row, and an index into that list is a place. The rank of an order is
//
//	the sum over the labels t of t! × (the number of smaller labels after t)
//
// For example, the order 2 0 3 1 has the rank 2!×2 + 3!×1 = 10. The goal has rank 0.
//
// A sideways move keeps the order. A vertical move takes one label past those on the cells between:
//
//	. 2 0        3 2 0
//	3 . 1   ->   . . 1      2 0 3 1 becomes 3 2 0 1
//
// Each label that is passed changes one term of the sum, whatever the rest of the order is. So a search
// updates a rank with one addition for each cell between.

import "slices"

var factorial = [MaxTiles + 1]int{1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880}

// rankChangeOnPassing returns what is added to the rank when the label mover goes from just before
// the label passed to just after it.
func rankChangeOnPassing(mover, passed uint8) int32 {
	if mover < passed {
		return int32(factorial[passed])
	}
	return -int32(factorial[mover])
}

func rankOrder(order []uint8) int {
	rank := 0
	var laterLabels CellSet
	for _, label := range slices.Backward(order) {
		rank += factorial[label] * laterLabels.countBefore(label)
		laterLabels |= 1 << label
	}
	return rank
}

// unrankOrder is the inverse of rankOrder, for a group with the given number of tiles.
func unrankOrder(rank, tiles int) []uint8 {
	order := make([]uint8, 0, tiles)
	for label := range tiles {
		smallerAfter := rank % (label + 1)
		rank /= label + 1
		order = slices.Insert(order, label-smallerAfter, uint8(label))
	}
	return order
}

// moveLabel takes the label in one place to another. Those between shift by one place.
func moveLabel(order []uint8, from, to int) {
	for ; from < to; from++ {
		order[from], order[from+1] = order[from+1], order[from]
	}
	for ; from > to; from-- {
		order[from], order[from-1] = order[from-1], order[from]
	}
}
