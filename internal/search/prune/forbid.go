package prune

// This file turns a list of sequences into an automaton that notices any of them at the end of a path.
// That is the problem of finding keywords in a text, and the method is from Alfred Aho and Margaret
// Corasick, "Efficient String Matching: An Aid to Bibliographic Search", 1975.
//
//  1. Put the sequences in a trie. Each node is a state, and stands for the beginning of a sequence.
//  2. Give each state the moves that the trie lacks. Such a move leads to the state of the longest
//     suffix of the path that is still the beginning of a sequence.
//
// A sequence belongs to the cell where it starts, so the trie has a root for each cell.
// Both steps take time in proportion to the total length of the sequences.

// noChild marks a move that the trie lacks. State 0 is a root, so it is never a child.
const noChild = 0

// forbid returns the automaton that forbids the sequences, none of which may contain another.
// The neighbours of each cell are as grid.Steps gives them.
func forbid(neighbours [][4]int32, sequences []sequence) Automaton {
	automaton := newTrie(len(neighbours), sequences)
	addMissingMoves(automaton, neighbours)
	return automaton
}

// newTrie returns the trie of the sequences, in which the last move of each is [Forbidden].
func newTrie(cells int, sequences []sequence) Automaton {
	trie := make(Automaton, cells)
	for _, s := range sequences {
		state := s.start
		for i := range s.length - 1 {
			move := s.move(i)
			if trie[state][move] == noChild {
				trie[state][move] = int32(len(trie))
				trie = append(trie, [4]int32{})
			}
			state = trie[state][move]
		}
		trie[state][s.move(s.length-1)] = Forbidden
	}
	return trie
}

// addMissingMoves copies each move that a state lacks from its fallback: the state of its longest
// proper suffix that is in the trie. It goes breadth first, so a fallback is complete before it is read.
func addMissingMoves(trie Automaton, neighbours [][4]int32) {
	type visit struct {
		state    int32
		fallback *[4]int32 // the fallback's row
	}
	queue := make([]visit, 0, len(trie))

	// A root has no suffix. A move that it lacks leads to the root of the next cell, which has that cell's number.
	for cell := range neighbours {
		queue = append(queue, visit{state: int32(cell), fallback: &neighbours[cell]})
	}
	for i := 0; i < len(queue); i++ {
		row := &trie[queue[i].state]
		fallback := queue[i].fallback
		for move, child := range row {
			if child == noChild {
				row[move] = fallback[move]
			} else if child != Forbidden {
				queue = append(queue, visit{state: child, fallback: &trie[fallback[move]]})
			}
		}
	}
}
