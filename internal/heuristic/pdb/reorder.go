package pdb

// This file lets the builder apply a move to 24 entries at a time.
//
// The builder keeps a bit for each rank of a block, 24 to a word: rank = word×24 + bit. By the
// formula in order.go, the bit is then the order of the low labels, 0 to 3, among themselves, and
// the word says where the other labels stand.
//
// A vertical move takes a label from one place in the order to another. Which word that leads to does
// not depend on the bit. Among the four low labels, it takes at most one from one position to another,
// so it permutes the bits of the word in one of 16 ways. Two small tables therefore replace a table of
// k! ranks for each pair of places: one of words, and one of those permutations.

const (
	lowLabels = 4
	wordBits  = 24 // the number of orders of the low labels
	wordBytes = wordBits / 8

	// Permutation number i×4 + j takes the low label in position i among them to position j.
	permutationCount = lowLabels * lowLabels
	noPermutation    = 0
)

// wordsPerBlock returns the number of words that hold the ranks of a group: tiles!/24, and at least 1.
func wordsPerBlock(tiles int) int {
	words := 1
	for t := lowLabels + 1; t <= tiles; t++ {
		words *= t
	}
	return words
}

// permutedBit[permutation][bit] is the bit of a word to which a permutation takes a bit.
var permutedBit = func() (table [permutationCount][wordBits]uint8) {
	for permutation := range permutationCount {
		for bit := range wordBits {
			order := unrankOrder(bit, lowLabels)
			moveLabel(order, permutation/lowLabels, permutation%lowLabels)
			table[permutation][bit] = uint8(rankOrder(order))
		}
	}
	return table
}()

// A reorderer applies moves to the words of a block.
type reorderer struct {
	tiles int
	// wordMoves[from×tiles + to] says what becomes of the words when a label goes between those places.
	wordMoves [][]wordMoves
	// permutedByte[permutation][i][value] is what a permutation makes of a word that has only that value, in byte i.
	permutedByte [permutationCount][wordBytes][256]uint32
}

// A wordMoves lists the words whose bits a move permutes in the same way.
type wordMoves struct {
	permutation uint16
	words       []wordMove
}

type wordMove struct{ from, to uint16 }

// init fills the tables for a layout.
func (r *reorderer) init(layout Layout) {
	r.tiles = layout.Tiles
	r.wordMoves = make([][]wordMoves, r.tiles*r.tiles)
	maxPassed := layout.Shape.Cols - 1 // the cells between the two ends of a vertical move
	for from := range r.tiles {
		for to := max(from-maxPassed, 0); to <= min(from+maxPassed, r.tiles-1); to++ {
			if to != from {
				r.wordMoves[from*r.tiles+to] = listWordMoves(r.tiles, from, to)
			}
		}
	}

	for permutation := range r.permutedByte {
		for bit := range wordBits {
			// The values whose highest bit is this one follow from the lower values.
			byValue := &r.permutedByte[permutation][bit/8]
			highest := 1 << (bit % 8)
			for lower := range highest {
				byValue[highest|lower] = byValue[lower] | 1<<permutedBit[permutation][bit]
			}
		}
	}
}

// listWordMoves returns what becomes of each word when a label goes from one place to another.
func listWordMoves(tiles, from, to int) (lists []wordMoves) {
	var byPermutation [permutationCount][]wordMove
	for word := range wordsPerBlock(tiles) {
		order := unrankOrder(word*wordBits, tiles)
		moverIsLow := order[from] < lowLabels
		positionBefore := countLowLabels(order[:from])
		moveLabel(order, from, to)
		positionAfter := countLowLabels(order[:to])

		permutation := noPermutation
		if moverIsLow && positionAfter != positionBefore {
			permutation = positionBefore*lowLabels + positionAfter
		}
		move := wordMove{from: uint16(word), to: uint16(rankOrder(order) / wordBits)}
		byPermutation[permutation] = append(byPermutation[permutation], move)
	}

	for permutation, words := range byPermutation {
		if words != nil {
			lists = append(lists, wordMoves{permutation: uint16(permutation), words: words})
		}
	}
	return lists
}

func countLowLabels(labels []uint8) int {
	count := 0
	for _, label := range labels {
		if label < lowLabels {
			count++
		}
	}
	return count
}

// addMoved sets, in the words of target, the rank that each rank of source has after a label has gone
// from one place to another.
func (r *reorderer) addMoved(target, source []uint32, from, to uint8) {
	if from == to {
		for i, word := range source[:len(target)] {
			target[i] |= word
		}
		return
	}
	for _, list := range r.wordMoves[int(from)*r.tiles+int(to)] {
		if list.permutation == noPermutation {
			for _, move := range list.words {
				target[move.to] |= source[move.from]
			}
			continue
		}
		permuted := &r.permutedByte[list.permutation]
		for _, move := range list.words {
			word := source[move.from]
			target[move.to] |= permuted[0][uint8(word)] | permuted[1][uint8(word>>8)] | permuted[2][uint8(word>>16)]
		}
	}
}
