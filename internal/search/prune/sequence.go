package prune

// A sequence is up to 32 moves of the blank from a given cell. The moves are packed with the first lowest:
//
//	| ... | move 2: 2 bits | move 1: 2 bits | move 0: 2 bits |
type sequence struct {
	moves  uint64
	start  int32 // the blank's cell before the first move
	length int32
}

// move returns move number i, counted from 0.
func (s sequence) move(i int32) int { return int(s.moves >> (2 * i) & 3) }

// followedBy returns the sequence with one more move at its end.
func (s sequence) followedBy(move int) sequence {
	s.moves |= uint64(move) << (2 * s.length)
	s.length++
	return s
}
