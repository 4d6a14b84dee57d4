package pdb

// Here a search spends its time. Looking a move up in one group is a chain of
// two reads that are likely to miss the cache: the link to the next block, then
// the entry. So moves are looked up in batches, and each pass does one read of
// the chain for the whole batch, which lets the misses overlap.
//
// step_amd64.s does the same with prefetching and vectors.

import "encoding/binary"

// A Step is a move on its way through the passes. It fills two cache lines.
type Step struct {
	slack       slack         // after the move
	where       [lanes]uint64 // between passes: the entries, or their addresses
	block, word [lanes]uint32 // the cursors after the move
	bank        *bank
	slide       *slide

	// Parent and Child are indexes into the positions. Child is only needed by Apply.
	Parent, Child uint32
	// Move is 4 times the blank's cell, plus its move.
	Move uint32
	// Credit is the slack that the move leaves, summed over the partitions.
	// The more there is, the likelier that a solution lies ahead.
	Credit uint32
}

// Target returns the blank's cell after a step that has been sifted.
func (s *Step) Target() uint8 { return s.slide.from }

// Sift looks the steps up, and returns the indexes of those that stay within the bound, in room.
func (c *Catalog) Sift(steps []Step, positions []Position, room []uint8) (kept []uint8) {
	passes.aim(c, steps, positions)
	passes.follow(c, steps)
	return room[:passes.sift(steps, positions, room[:len(steps)])]
}

// Apply sets the child and the credit of each step that was kept.
func (c *Catalog) Apply(steps []Step, positions []Position, kept []uint8) {
	passes.apply(steps, positions, kept, len(c.groups)+1)
}

// A passSet is one implementation of the passes.
type passSet struct {
	aim    func(c *Catalog, steps []Step, positions []Position)
	follow func(c *Catalog, steps []Step)
	sift   func(steps []Step, positions []Position, kept []uint8) (count int)
	apply  func(steps []Step, positions []Position, kept []uint8, cursors int)
}

var (
	goPasses = passSet{aimGo, followGo, siftGo, applyGo}
	passes   = goPasses
)

// aimGo moves each cursor as if its distance fell.
func aimGo(c *Catalog, steps []Step, positions []Position) {
	for i := range steps {
		s := &steps[i]
		parent, slide := &positions[s.Parent], &c.slides[s.Move>>2&31][s.Move&3]
		b := &c.banks[parent.tiles[slide.from&31]]
		passed := func(i int) *[lanes]int32 { return &b.passing[parent.tiles[slide.passed[i]&31]&31] }
		p0, p1, p2, p3, sign := passed(0), passed(1), passed(2), passed(3), &b.sign[s.Move&3]
		for lane := range lanes {
			before := parent.cursors[b.cursor[lane]]
			s.word[lane] = before.word - oneMove + uint32(sign[lane]*(p0[lane]+p1[lane]+p2[lane]+p3[lane]))
			s.block[lane] = b.firstLink[lane] + before.block*b.rowLinks[lane] + uint32(slide.columns[b.column[lane]&3])
		}
		s.bank, s.slide = b, slide
	}
}

// followGo takes the links to the new blocks, and fetches the entries.
func followGo(c *Catalog, steps []Step) {
	for i := range steps {
		block, links := &steps[i].block, c.rows
		block[0], block[1], block[2], block[3] = links[block[0]], links[block[1]], links[block[2]], links[block[3]]
	}
	for i := range steps {
		s := &steps[i]
		for lane := range lanes {
			s.where[lane] = uint64(s.bank.table[lane][s.word[lane]&rankMask*s.bank.rowBytes[lane]+s.block[lane]/8])
		}
	}
}

// siftGo charges the partitions. Where an entry's bit is not that of a fall, the distance rose.
func siftGo(steps []Step, positions []Position, kept []uint8) (count int) {
	for i := range steps {
		s, rose := &steps[i], uint32(0)
		for lane := range lanes {
			wrong := (uint32(s.where[lane])>>(s.block[lane]%8) ^ s.word[lane]>>31) & 1
			s.word[lane] ^= wrong << 31
			rose |= wrong << lane
		}
		if kept[count] = uint8(i); s.slack.spend(&positions[s.Parent].slack, &s.bank.charge[rose%(1<<lanes)]) {
			count++
		}
	}
	return count
}

func applyGo(steps []Step, positions []Position, kept []uint8, cursors int) {
	for _, i := range kept {
		s := &steps[i]
		parent, child := &positions[s.Parent], &positions[s.Child]
		child.tiles, child.slack, s.Credit = parent.tiles, s.slack, s.slack.sum()
		child.tiles[s.slide.to&31] = parent.tiles[s.slide.from&31]
		copy(child.cursors[:cursors], parent.cursors[:])
		for lane, i := range &s.bank.cursor {
			child.cursors[i] = cursor{s.block[lane], s.word[lane]}
		}
	}
}

// spend sets s to before less charge, eight partitions at a time, and reports whether none has run out.
func (s *slack) spend(before, charge *slack) bool {
	var all uint64
	for i := 0; i < MaxPartitions; i += 8 {
		left := binary.LittleEndian.Uint64(before[i:]) - binary.LittleEndian.Uint64(charge[i:])
		binary.LittleEndian.PutUint64(s[i:], left)
		all |= left
	}
	return all&0x8080808080808080 == 0
}

func (s *slack) sum() uint32 {
	const evenBytes, everyPair = 0x00ff00ff00ff00ff, 0x0001000100010001
	var pairSums uint64
	for i := 0; i < MaxPartitions; i += 8 {
		eight := binary.LittleEndian.Uint64(s[i:])
		pairSums += eight&evenBytes + eight>>8&evenBytes
	}
	return uint32(pairSums * everyPair >> 48)
}
