package ida

import (
	"math/rand/v2"
	"slices"

	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/puzzle"
)

// Tailoring looks at this many nodes. Four times as many choose groups that are 2% better.
const sampleSize = 2000

// WantsTailoring reports whether [Batched.Tailor] will pay, after the given
// number of expansions: they have taken about half as long as it does.
func (b *Batched) WantsTailoring(expanded int64) bool {
	lookups := int64(b.catalog.Spares()) * sampleSize
	return !b.tailored && lookups > 0 && expanded > 2*lookups
}

// Tailor chooses the groups that suit the search under a job's bound. No search may be running.
func (b *Batched) Tailor(job *Job, meter *search.Meter, cores *search.Cores) {
	b.tailored = true
	// The sample comes from the next bound, so that it has nodes which only the present groups cut off.
	bound := search.One.Bound(job.Bound)
	var samples []pdb.Sample
	for _, path := range b.sample(bound+2, sampleSize) {
		tiles, blank := slices.Clone(b.problem.Tiles), b.problem.Blank
		for _, m := range path {
			next, _ := b.problem.Shape.Step(blank, m)
			tiles[blank], tiles[next], blank = tiles[next], tiles[blank], next
		}
		samples = append(samples, pdb.Sample{Tiles: tiles, Blank: blank, Room: bound - len(path)})
	}
	b.use(b.catalog.Tailored(samples, func(count int, do func(int)) bool { return cores.ForEach(meter, count, do) }))
}

// sample returns about count nodes of the tree under a bound, each as likely as
// any other. It goes down level by level, keeps a random few of each, and lets
// those stand for the rest.
func (b *Batched) sample(bound, count int) (paths []puzzle.Path) {
	s := b.tables.sweeps.Get().(*sweep)
	defer b.tables.sweeps.Put(s)
	type level struct {
		size  float64
		paths []puzzle.Path
	}
	var levels []level
	source, total, weight := rand.New(rand.NewPCG(0, 0)), 0.0, 1.0
	for s.begin(b, bound); len(s.stack) > 0 && s.stack[0].depth() < bound; {
		nodes := slices.Clone(s.stack)
		source.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
		l, kept := level{size: weight * float64(len(nodes))}, min(len(nodes), count/3)
		for _, n := range nodes[:min(kept, count/6)] { // no level holds more of the tree
			l.paths = append(l.paths, s.trail(n).moves())
		}
		levels, total, weight = append(levels, l), total+l.size, l.size/float64(kept)

		s.free, s.stack = append(s.free, nodes[kept:]...), s.stack[:0]
		for batch := range slices.Chunk(nodes[:kept], wideBatch) {
			s.stack = append(s.stack, batch...)
			s.expand(len(batch))
		}
	}
	for _, l := range levels {
		paths = append(paths, l.paths[:min(len(l.paths), int(l.size/total*float64(count)+source.Float64()))]...)
	}
	return paths
}
