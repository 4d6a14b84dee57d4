package ida

// The best tables of a large shape have more groups than a search can afford to look up. Tailoring
// samples the nodes of one board's search, and keeps the groups that cut off most of those.

import (
	"math/rand/v2"
	"slices"

	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/puzzle"
)

// Tailoring looks at this many nodes. Four times as many choose groups that are 2% better.
const sampleSize = 2000

// TailorAfter returns the number of expansions after which [Batched.Tailor] will pay: those take
// about half as long as it does. It returns 0 if there is nothing left to tailor.
func (b *Batched) TailorAfter() int64 {
	if b.isTailored {
		return 0
	}
	lookups := int64(b.catalog.Candidates()) * sampleSize
	return 2 * lookups
}

// Tailor chooses the groups that suit the search under a job's bound. The job must not be running.
func (b *Batched) Tailor(job *Job, meter *search.Meter, cores *search.Cores) {
	b.isTailored = true
	// The sample comes from the next bound, so that it has nodes which only the present groups cut off.
	bound := search.One.Bound(job.Bound)
	if b.root.CheckBound(bound+2) != nil {
		return // the search reports it on coming to that bound
	}
	var samples []pdb.Sample
	for _, path := range b.sample(bound+2, sampleSize) {
		tiles := slices.Clone(b.problem.Tiles)
		blank := b.problem.Blank
		for _, m := range path {
			next, _ := b.problem.Shape.Step(blank, m)
			tiles[blank], tiles[next] = tiles[next], tiles[blank]
			blank = next
		}
		samples = append(samples, pdb.Sample{Tiles: tiles, Blank: blank, MaxH: bound - len(path)})
	}
	forEach := func(count int, do func(int)) bool { return cores.ForEach(meter, count, do) }
	b.use(b.catalog.Tailored(samples, forEach))
}

// A level is the nodes of a tree that have one depth.
type level struct {
	size  float64       // estimated
	paths []puzzle.Path // to some of them, in random order
}

// sample returns about count nodes of the tree under a bound, each as likely as any other.
func (b *Batched) sample(bound, count int) (paths []puzzle.Path) {
	source := rand.New(rand.NewPCG(0, 0))
	levels := b.sampleLevels(source, bound, count)
	total := 0.0
	for _, l := range levels {
		total += l.size
	}
	for _, l := range levels {
		share := int(l.size/total*float64(count) + source.Float64()) // rounded up or down at random
		paths = append(paths, l.paths[:min(len(l.paths), share)]...)
	}
	return paths
}

// sampleLevels goes down the tree level by level. It expands a random few of each, which stand for the rest.
func (b *Batched) sampleLevels(source *rand.Rand, bound, count int) (levels []level) {
	mostExpanded := count / 3
	mostSampled := count / 6 // no level has a larger share of the tree
	s := spareStacks.Get().(*nodeStack)
	defer spareStacks.Put(s)
	s.begin(b, bound)
	standsFor := 1.0 // how many nodes of the tree each node on the stack stands for
	for len(s.entries) > 0 && s.entries[0].depth() < bound {
		nodes := slices.Clone(s.entries)
		source.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
		l := level{size: standsFor * float64(len(nodes))}
		for _, n := range nodes[:min(len(nodes), mostSampled)] {
			l.paths = append(l.paths, s.routeOf(n).moves())
		}
		levels = append(levels, l)

		kept := min(len(nodes), mostExpanded)
		standsFor = l.size / float64(kept)
		s.unused = append(s.unused, nodes[kept:]...)
		s.entries = s.entries[:0]
		for batch := range slices.Chunk(nodes[:kept], wideBatch) {
			s.entries = append(s.entries, batch...)
			s.expand(len(batch))
		}
	}
	return levels
}
