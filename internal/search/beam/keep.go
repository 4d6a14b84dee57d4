package beam

// The best children are not found by sorting, which would be slower, and would lose the order
// that keeps the cursor's trips short. Their scores are counted in a histogram instead.
// With space for 9 children beside the very best one:
//
//	bin        0   1   2   3   4
//	children   1   2   4   7   9
//	kept       1   2   4   2   0
//	                       ^ the cutoff, whose first 2 children are kept

import (
	"math"
	"math/bits"

	"github.com/tilestar/tilestar/internal/platform/memory"
)

const (
	// A histogram has about two bins for each node of the level, up to this many.
	maxBins = 1 << 12
	// A table of states seen that has more entries than this is not in the core's cache, so they are fetched some children ahead.
	mostCachedSeen, prefetchAhead = 1 << 16, 24
)

// A cutoff says which children are kept. A score is in the bin (score-lowest)>>shift.
type cutoff struct {
	shift int
	bin   int   // all the children in lower bins are kept, and none in higher bins
	space int32 // the number of children in that bin that are kept
}

// keepBest makes the next level from up to width of the best children, in the order in which
// they were generated. It reports whether there are any.
func (b *beam) keepBest(chunks []chunk, width int) bool {
	best, highest := b.dropDuplicates(chunks)
	if best == nil {
		return false
	}
	lowest := best.score
	cut := b.findCutoff(chunks, width, lowest, highest)

	next := b.levels[(b.depth+1)%2].Items[:0]
	for i := range chunks {
		for k := range chunks[i].children {
			c := &chunks[i].children[k]
			bin := int((c.score - lowest) >> cut.shift)
			if c != best && bin >= cut.bin {
				if bin > cut.bin || cut.space == 0 {
					continue
				}
				cut.space--
			}
			next = next[:len(next)+1]
			n := &next[len(next)-1]
			parent := &b.nodes[c.parent]
			n.History.setAfter(&parent.History, c.move)
			n.Score = c.score
			n.Parent = c.parent
			n.hash = c.hash
			n.Distance = parent.Distance + int32(c.distanceChange)
			if c == best {
				b.best = n
			}
		}
	}
	b.nodes = next
	return true
}

// findCutoff returns the cutoff that keeps up to width children, whose scores are from lowest to highest.
func (b *beam) findCutoff(chunks []chunk, width int, lowest, highest int64) cutoff {
	counts := b.histogram[:min(2*len(b.nodes)+8, maxBins)]
	clear(counts)
	// The bins are as narrow as a power of two allows, with the highest score still in one of them.
	shift := bits.Len64(uint64(highest-lowest) / uint64(len(counts)))
	for i := range chunks {
		children := chunks[i].children
		for k := range children {
			counts[(children[k].score-lowest)>>shift]++
		}
	}

	// The best child is always kept, so it is left out of both the counts and the space.
	counts[0]--
	space := int32(width - 1)
	for bin, count := range counts {
		if count > space {
			return cutoff{shift: shift, bin: bin, space: space}
		}
		space -= count
	}
	return cutoff{shift: shift, bin: len(counts)} // there is space for all
}

// dropDuplicates removes the children whose states were seen lately. It returns the best
// of the others, or nil if there are none, and their highest score.
//
// The lowest bits of a state's hash choose its entry of b.seen, and the entry stores the upper 32
// bits. A newer state replaces an older one. So a duplicate may be missed, and very rarely a new
// state is taken for an old one. Neither can make a solution wrong.
func (b *beam) dropDuplicates(chunks []chunk) (best *child, highest int64) {
	seen := b.seen.Items // its length is a power of two
	isWide := len(seen) > mostCachedSeen
	lowest := int64(math.MaxInt64)
	highest = math.MinInt64
	for i := range chunks {
		children := chunks[i].children
		kept := 0
		for k, c := range children {
			if isWide && k+prefetchAhead < len(children) {
				memory.Prefetch(&seen[children[k+prefetchAhead].hash&uint64(len(seen)-1)])
			}
			entry := &seen[c.hash&uint64(len(seen)-1)]
			upperHalf := uint32(c.hash >> 32)
			children[kept] = c // if it is a duplicate, the next child overwrites it
			if *entry == upperHalf {
				continue
			}
			*entry = upperHalf
			highest = max(highest, c.score)
			if c.score < lowest {
				best = &children[kept]
				lowest = c.score
			}
			kept++
		}
		chunks[i].children = children[:kept]
	}
	return best, highest
}
