package pdb

// Here a search spends its time. Looking a move up in one group is a chain of
// two reads that are likely to miss the cache: the link to the next block, then
// the entry. So moves are looked up in batches, and each pass does one read of
// the chain for the whole batch, which lets the misses overlap.
//
// step_amd64.s does the same with prefetching and vectors.

import "encoding/binary"

// A Step is a move from a position, on its way through [Catalog.Sift] and [Catalog.Apply].
type Step struct {
	slack slack
	after [maxBanks]struct{ block, word [lanes]uint32 }
	where [lanes]uint64 // between passes: where to read
	bank  *bank

	Parent *Position
	Child  *Position // where Apply puts the result
	Slide  *Slide
	// Credit is the slack that the move leaves, summed over the partitions.
	// The more there is, the likelier that a solution lies ahead.
	Credit int32
	// Tag is the caller's own.
	Tag uint32
}

// Slides returns the slides by the blank's cell and its move.
func (c *Catalog) Slides() *[32][4]Slide { return &c.slides }

// Sift looks the steps up, and returns those that stay within the bound, in
// place. Later groups are consulted only for steps that the earlier ones let by.
func (c *Catalog) Sift(steps []*Step) []*Step {
	for round := range c.banks {
		steps = steps[:sift(steps, &c.banks[round], round, c.links.rows.Items)]
	}
	return steps
}

// Apply sets the child of each step that Sift returned.
func (c *Catalog) Apply(steps []*Step) { apply(steps, c.banks, len(c.groups)+1) }

func siftGo(steps []*Step, banks *[MaxCells]bank, round int, links []uint32) (kept int) {
	// Move each cursor as if its distance fell.
	for _, s := range steps {
		tiles, slide, after := &s.Parent.tiles, s.Slide, &s.after[round]
		b := &banks[tiles[slide.from&31]]
		passed := func(i int) *[lanes]int32 { return &b.passing[tiles[slide.passed[i]&31]&31] }
		p0, p1, p2, p3, sign := passed(0), passed(1), passed(2), passed(3), &b.sign[slide.move&3]
		for lane := range lanes {
			c := s.Parent.cursors[b.cursor[lane]]
			after.word[lane] = c.word - oneMove + uint32(sign[lane]*(p0[lane]+p1[lane]+p2[lane]+p3[lane]))
			after.block[lane] = b.firstLink[lane] + c.block*b.rowLinks[lane] + uint32(slide.columns[b.column[lane]&3])
		}
		s.bank = b
	}
	// Follow the links.
	for _, s := range steps {
		block := &s.after[round].block
		block[0], block[1], block[2], block[3] = links[block[0]], links[block[1]], links[block[2]], links[block[3]]
	}
	// Read the entries.
	for _, s := range steps {
		b, after := s.bank, &s.after[round]
		for lane := range lanes {
			s.where[lane] = uint64(b.table[lane][after.word[lane]&rankMask*b.rowBytes[lane]+after.block[lane]/8])
		}
	}
	// Where an entry's bit is not that of a fall, the distance rose.
	for _, s := range steps {
		after, rose := &s.after[round], uint32(0)
		for lane := range lanes {
			wrong := (uint32(s.where[lane])>>(after.block[lane]%8) ^ after.word[lane]>>31) & 1
			after.word[lane] ^= wrong << 31
			rose |= wrong << lane
		}
		before := &s.slack
		if round == 0 {
			before = &s.Parent.slack
		}
		steps[kept] = s
		if s.spend(before, &s.bank.charge[rose%(1<<lanes)]) {
			kept++
		}
	}
	return kept
}

// spend sets the step's slack to before less charge, eight partitions at a time,
// and reports whether none has run out.
func (s *Step) spend(before, charge *slack) bool {
	const signs, evenBytes, everyPair = 0x8080808080808080, 0x00ff00ff00ff00ff, 0x0001000100010001
	var negative, pairSums uint64
	for i := 0; i < MaxPartitions; i += 8 {
		left := binary.LittleEndian.Uint64(before[i:]) - binary.LittleEndian.Uint64(charge[i:])
		binary.LittleEndian.PutUint64(s.slack[i:], left)
		negative |= left & signs
		pairSums += left&evenBytes + left>>8&evenBytes
	}
	s.Credit = int32(pairSums * everyPair >> 48)
	return negative == 0
}

func applyGo(steps []*Step, banks [][MaxCells]bank, cursors int) {
	for _, s := range steps {
		child, tile := s.Child, s.Parent.tiles[s.Slide.from&31]
		child.tiles, child.slack = s.Parent.tiles, s.slack
		child.tiles[s.Slide.to&31] = tile
		copy(child.cursors[:cursors], s.Parent.cursors[:])
		for round := range banks {
			b, after := &banks[round][tile], &s.after[round]
			for lane, i := range &b.cursor {
				child.cursors[i] = cursor{after.block[lane], after.word[lane]}
			}
		}
	}
}
