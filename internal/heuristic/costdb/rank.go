package costdb

import "math/bits"

// A cellSet has a bit for each cell.
type cellSet uint32

func (s cellSet) len() int    { return bits.OnesCount32(uint32(s)) }
func (s cellSet) lowest() int { return bits.TrailingZeros32(uint32(s)) }

const mostClasses = 8

// A placement has the cells of each class of tiles.
type placement [mostClasses]cellSet

// choose[k][n] is the number of ways to take k of n.
var choose = func() (c [32][32]int32) {
	for n := range c {
		c[0][n] = 1
		for k := 1; k <= n; k++ {
			c[k][n] = c[k-1][n-1] + c[k][n-1]
		}
	}
	return c
}()

// A ranker numbers the placements. Each class in turn is a combination of the cells that the earlier ones left free.
type ranker struct {
	cells int
	sizes []int
	ways  []int // by class
	size  int64 // the number of placements, or some number beyond any table
}

func newRanker(cells int, classes []cellSet) ranker {
	r := ranker{cells: cells, size: 1}
	for _, class := range classes {
		ways := int(choose[class.len()][cells])
		r.sizes, r.ways, cells = append(r.sizes, class.len()), append(r.ways, ways), cells-class.len()
		r.size = min(r.size*int64(ways), 1<<36)
	}
	return r
}

// rank passes over the cells that are taken, as if they were not there.
func (r *ranker) rank(p *placement, taken cellSet) (rank int) {
	for i, ways := range r.ways {
		class, combination := p[i%mostClasses], int32(0)
		for k, rest := 1, class; rest != 0; k, rest = k+1, rest&(rest-1) {
			combination += choose[k&31][((rest&-rest-1)&^taken).len()&31]
		}
		rank, taken = rank*ways+int(combination), taken|class
	}
	return rank
}

// unrank is the inverse of rank, with no cell taken.
func (r *ranker) unrank(rank int) (p placement) {
	var combinations [mostClasses]int32
	for i := len(r.ways) - 1; i >= 0; i-- {
		rank, combinations[i] = int(uint32(rank)/uint32(r.ways[i])), int32(uint32(rank)%uint32(r.ways[i]))
	}
	free := cellSet(1)<<r.cells - 1
	for i, k := range r.sizes {
		for n, rest := free.len()-1, free; k > 0; n-- {
			highest := cellSet(1) << (bits.Len32(uint32(rest)) - 1)
			if below := choose[k&31][n&31]; below <= combinations[i] {
				p[i], combinations[i], k = p[i]|highest, combinations[i]-below, k-1
			}
			rest ^= highest
		}
		free ^= p[i]
	}
	return p
}
