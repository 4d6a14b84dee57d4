package network

// scoreChange returns what is added to the scores of some windows when a tile arrives in a cell,
// and its code changes from oldCode to newCode. The plane is as it was before the move, and the
// codes are multiplied by codeBytes, as they are in a plane.
//
// It is scoreChangeGo, or its twin in assembly if the CPU can run that.
var scoreChange = scoreChangeGo

func scoreChangeGo(p *plane, windows []changedWindow, cell int, oldCode, newCode uint32) (score int32) {
	for _, w := range windows {
		before, after := p.hidden(w, cell, oldCode, newCode)
		for c := range channels {
			// This is after² - before².
			score += signOf(c) * int32(after[c]-before[c]) * int32(after[c]+before[c])
		}
	}
	return score
}

// signOf returns the sign of a channel's square in the score. See [roundedVector].
func signOf(channel int) int32 { return int32(1 - channel/8%2*2) }

// codeIn returns the code in a slot of the window that has the given top left cell.
func (p *plane) codeIn(corner, slot int) uint32 {
	return p.codes[corner+slot/windowSide*p.stride+slot%windowSide] / codeBytes
}

// hidden returns the hidden values of a window before a move and after it.
func (p *plane) hidden(w changedWindow, cell int, oldCode, newCode uint32) (before, after roundedVector) {
	corner := cell + int(w.corner)
	embedding := func(slot int) *roundedVector { return &p.layer.embeddings[p.codeIn(corner, slot)][slot] }
	e0, e1, e2 := embedding(0), embedding(1), embedding(2)
	e3, e4, e5 := embedding(3), embedding(4), embedding(5)
	e6, e7, e8 := embedding(6), embedding(7), embedding(8)
	location := &p.layer.locations[p.locations[corner]]
	// The move also moves the blank, but the blank's embedding is zero.
	removed := &p.layer.embeddings[oldCode/codeBytes][w.from]
	added := &p.layer.embeddings[newCode/codeBytes][w.to]
	for c := range channels {
		sum := location[c] + e0[c] + e1[c] + e2[c] + e3[c] + e4[c] + e5[c] + e6[c] + e7[c] + e8[c]
		before[c] = relu(sum)
		after[c] = relu(sum - removed[c] + added[c])
	}
	return before, after
}

// relu returns max(x, 0) without a branch: x>>15 has all bits set if x is negative, and otherwise none.
func relu(x int16) int16 { return x &^ (x >> 15) }
