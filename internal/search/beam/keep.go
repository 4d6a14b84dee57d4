package beam

import (
	"math"
	"math/bits"
)

// keepBest makes the next level of the best children, in their order, and reports
// whether there are any. It finds the cut by counting scores in bins, not by sorting.
func (b *beam) keepBest(parts []part, width int) bool {
	best, worst := b.dropDuplicates(parts)
	if best == nil {
		return false
	}
	bins, least := b.counts[:min(2*len(b.nodes)+8, len(b.counts))], best.score
	shift := bits.Len64(uint64(worst-least) / uint64(len(bins)))
	clear(bins)
	for i := range parts {
		for _, c := range parts[i].children {
			bins[(c.score-least)>>shift]++
		}
	}
	cut, spare := 0, int32(width-1) // the best child has a place of its own
	for bins[0]--; cut < len(bins) && bins[cut] <= spare; cut++ {
		spare -= bins[cut]
	}

	next := b.rooms[(b.depth+1)%2].Items[:0]
	for i := range parts {
		for k := range parts[i].children {
			c := &parts[i].children[k]
			if bin := int((c.score - least) >> shift); c != best && bin >= cut {
				if bin > cut || spare == 0 {
					continue
				}
				spare--
			}
			next = next[:len(next)+1]
			n, parent := &next[len(next)-1], &b.nodes[c.parent]
			n.History.setAfter(&parent.History, c.move)
			if n.score, n.hash, n.Distance = c.score, c.hash, parent.Distance+int32(c.distance); c == best {
				b.best = n
			}
		}
	}
	b.nodes = next
	return true
}

// dropDuplicates removes the children whose states were seen lately. It returns the
// best of the others, and the worst score.
func (b *beam) dropDuplicates(parts []part) (best *child, worst int64) {
	seen, least := b.seen.Items, int64(math.MaxInt64)
	worst = math.MinInt64
	for i := range parts {
		children, kept := parts[i].children, 0
		for _, c := range children {
			slot, check := &seen[c.hash&uint64(len(seen)-1)], uint32(c.hash>>32)
			if children[kept] = c; *slot == check {
				continue
			}
			if *slot, worst = check, max(worst, c.score); c.score < least {
				best, least = &children[kept], c.score
			}
			kept++
		}
		parts[i].children = children[:kept]
	}
	return best, worst
}
