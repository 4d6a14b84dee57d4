package pdb

// Which partitions are strong depends on the board: those that keep the tiles
// which get in each other's way in one group. So a long search stops to choose
// its own from many spare groups, by trying all of them on a sample of its nodes.

import (
	"math/bits"
	"slices"
)

// A Sample is a node of a search.
type Sample struct {
	Tiles []uint16
	Blank int
	Room  int // the node is cut off by an estimate above this
}

// Spares returns the number of groups that [Catalog.Tailored] chooses from. It is 0 if there is no choice.
func (c *Catalog) Spares() int { return len(c.spares) }

// Tailored returns a catalog that cuts off as many of the samples as it can. It
// shares c's memory, and is not to be freed. The caller's forEach must call do
// for each number below count, on any threads; if it gives up, the result is c.
func (c *Catalog) Tailored(samples []Sample, forEach func(count int, do func(int)) bool) *Catalog {
	distances := make([][]uint16, len(c.spares))
	finished := forEach(len(c.spares), func(i int) {
		var walks [8]walk
		for some := range slices.Chunk(samples, len(walks)) {
			for k, s := range some {
				walks[k].begin(&c.spares[i], c.links, s.Tiles, s.Blank)
			}
			finish(walks[:len(some)])
			for k := range some {
				distances[i] = append(distances[i], uint16(walks[k].distance))
			}
		}
	})
	if !finished {
		return c
	}

	t := tailor{views: viewsOf(c.spares)}
	t.partitions = partitions(t.views)
	for _, partition := range t.partitions {
		cuts := make([]uint64, (len(samples)+63)/64)
		for k, s := range samples {
			sum := 0
			for _, g := range partition {
				sum += int(distances[g][k])
			}
			if sum > s.Room {
				cuts[k/64] |= 1 << (k % 64)
			}
		}
		t.cuts = append(t.cuts, cuts)
	}

	var groups []Group
	for _, g := range t.choose() {
		groups = append(groups, c.spares[g])
	}
	if len(Partitions(viewsOf(groups))) == 0 {
		return c
	}
	tailored := &Catalog{spares: c.spares, links: c.links, slides: c.slides}
	tailored.consult(groups)
	return tailored
}

type tailor struct {
	views      []View
	partitions [][]int
	cuts       [][]uint64 // by partition: a bit for each sample that it cuts off
}

// choose returns groups. It adds one partition after another: the one that cuts
// off the most samples for the lookups that it adds.
func (t *tailor) choose() (chosen []int) {
	has, cut := make([]bool, len(t.views)), make([]uint64, len(t.cuts[0]))
	var lookups [MaxCells]int
	for {
		best, bestWorth := -1, 0.0
		for p, partition := range t.partitions {
			added, with := 0, lookups
			for _, g := range partition {
				if !has[g] {
					added++
					t.views[g].addLookups(&with)
				}
			}
			gain := 0
			for i, word := range t.cuts[p] {
				gain += bits.OnesCount64(word &^ cut[i])
			}
			// The 2 keeps a small gain from winning merely because it is cheap.
			if worth := float64(gain) / float64(added+2); worth > bestWorth && slices.Max(with[:]) <= lanes && len(chosen)+added <= MaxGroups {
				best, bestWorth = p, worth
			}
		}
		if best < 0 {
			return chosen
		}
		for _, g := range t.partitions[best] {
			if !has[g] {
				has[g], chosen = true, append(chosen, g)
				t.views[g].addLookups(&lookups)
			}
		}
		for i, word := range t.cuts[best] {
			cut[i] |= word
		}
	}
}
