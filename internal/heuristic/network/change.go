package network

// scoreChange returns what is added to the scores of some windows when a tile arrives in a cell,
// and its code changes from oldCode to newCode. The plane is as it was before the move, and the
// codes are multiplied by codeBytes, as they are in a plane.
//
// It is scoreChangeGo, or its twin in assembly if the CPU can run that.
var scoreChange = scoreChangeGo

func scoreChangeGo(p *plane, windows []changedWindow, cell int, oldCode, newCode uint32) int32 {
	// All windows have the same output vector. So the changes of their hidden values
	// are added up first, and multiplied by it only once.
	var total roundedVector
	for _, w := range windows {
		corner := cell + int(w.corner)
		embedding := func(slot int) *roundedVector {
			return &p.layer.embeddings[p.codes[corner+slot/3*p.stride+slot%3]/codeBytes][slot]
		}
		e0, e1, e2 := embedding(0), embedding(1), embedding(2)
		e3, e4, e5 := embedding(3), embedding(4), embedding(5)
		e6, e7, e8 := embedding(6), embedding(7), embedding(8)
		location := &p.layer.locations[p.locations[corner]]
		// The move also moves the blank, but the blank's embedding is zero.
		removed := &p.layer.embeddings[oldCode/codeBytes][w.from]
		added := &p.layer.embeddings[newCode/codeBytes][w.to]
		for c := range total {
			before := location[c] + e0[c] + e1[c] + e2[c] + e3[c] + e4[c] + e5[c] + e6[c] + e7[c] + e8[c]
			after := before - removed[c] + added[c]
			total[c] += relu(after) - relu(before)
		}
	}
	var score int32
	for c, x := range &total {
		score += int32(x) * int32(p.layer.output[c])
	}
	return score
}

// relu returns max(x, 0) without a branch: x>>15 has all bits set if x is negative, and otherwise none.
func relu(x int16) int16 { return x &^ (x >> 15) }
