package pdb

// A group's tiles are labelled 0, 1, ... in the order of their goal cells. Their
// order on a board is the list of their labels, read row by row. Its rank is
//
//	the sum over labels t of t! × (the number of smaller labels after t)
//
// so the goal has rank 0. Write the rank as outer×24 + inner. Then inner is the
// order of labels 0 to 3 among themselves, and outer says where the others are.
//
// A sideways move keeps the order. A vertical move takes one label from place i
// to place j. What that does to outer does not depend on inner, and what it does
// to inner is one of 16 turns. So two small tables replace one of k! entries for
// each i and j, and the builder can move 24 entries at a time.

import "slices"

const (
	innerLabels = 4
	wordBits    = 24 // the orders of the inner labels
	wordBytes   = wordBits / 8
	turnCount   = innerLabels * innerLabels
)

// A hop is the effect on the outer rank of taking a label from one place to another.
type hop struct {
	outer uint16
	turn  uint16 // a row of turns; 0 changes nothing
}

// turns[i*4+j][inner] is the inner rank after the inner label in place i goes to place j.
var turns = func() (table [turnCount][32]uint8) {
	for inner := range wordBits {
		for turn := range turnCount {
			order := unrankOrder(inner, innerLabels)
			moveLabel(order, turn/innerLabels, turn%innerLabels)
			table[turn][inner] = uint8(rankOrder(order))
		}
	}
	return table
}()

// wordsFor returns the number of outer ranks of a group of the given size.
func wordsFor(tiles int) int {
	words := 1
	for t := innerLabels + 1; t <= tiles; t++ {
		words *= t
	}
	return words
}

var factorial = [MaxTiles + 1]int{1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880}

// passing returns what is added to the rank when label a goes from just before label b to just after it.
func passing(a, b uint8) int32 {
	if a < b {
		return int32(factorial[b])
	}
	return -int32(factorial[a])
}

func rankOrder(order []uint8) int {
	rank, after := 0, CellSet(0)
	for _, label := range slices.Backward(order) {
		rank += factorial[label] * after.ordinal(label)
		after |= 1 << label
	}
	return rank
}

func unrankOrder(rank, tiles int) []uint8 {
	order := make([]uint8, 0, tiles)
	for label := range tiles {
		order = slices.Insert(order, label-rank%(label+1), uint8(label))
		rank /= label + 1
	}
	return order
}

func moveLabel(order []uint8, from, to int) {
	for ; from < to; from++ {
		order[from], order[from+1] = order[from+1], order[from]
	}
	for ; from > to; from-- {
		order[from], order[from-1] = order[from-1], order[from]
	}
}

// hops returns, at [i×tiles + j][outer], the hops between all places i and j at most reach apart.
func hops(tiles, reach int) [][]hop {
	table := make([][]hop, tiles*tiles)
	for outer := range wordsFor(tiles) {
		order := unrankOrder(outer*wordBits, tiles)
		for i := range tiles {
			for j := max(i-reach, 0); j <= min(i+reach, tiles-1); j++ {
				before := innerBefore(order, i)
				moveLabel(order, i, j)
				h := hop{outer: uint16(rankOrder(order) / wordBits)}
				if after := innerBefore(order, j); order[j] < innerLabels && after != before {
					h.turn = uint16(before*innerLabels + after)
				}
				moveLabel(order, j, i)
				table[i*tiles+j] = append(table[i*tiles+j], h)
			}
		}
	}
	return table
}

// innerBefore counts the inner labels in the places before place.
func innerBefore(order []uint8, place int) int {
	count := 0
	for _, label := range order[:place] {
		if label < innerLabels {
			count++
		}
	}
	return count
}
