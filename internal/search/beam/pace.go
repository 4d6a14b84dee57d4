package beam

import "time"

// The clock is read after this many nodes.
const paceNodes = 2048

// A pace sets the width of each level, so that a pass ends by its deadline.
type pace struct {
	width  int // 0 once the time is up
	levels int // so far

	widest, expected int
	deadline, last   time.Time
	nodes            int     // since the last look at the clock
	perNode          float64 // in nanoseconds, lately
}

func newPace(p Pass) pace {
	return pace{width: p.Width, widest: p.Width, expected: p.Levels, deadline: p.Deadline, last: time.Now()}
}

// next counts a level that is about to be expanded, and reports whether there is time for it.
func (p *pace) next(nodes, distance int) bool {
	if p.nodes >= paceNodes && !p.deadline.IsZero() {
		now := time.Now()
		perNode, left := float64(now.Sub(p.last))/float64(p.nodes), p.deadline.Sub(now)
		if p.perNode == 0 {
			p.perNode = perNode
		}
		p.perNode, p.last, p.nodes = (3*p.perNode+perNode)/4, now, 0
		if left <= 0 {
			p.width = 0
		} else if p.expected > 0 {
			levels := max(p.expected-p.levels, distance+10)
			p.width = min(max(int(float64(left)/p.perNode)/levels, min(p.widest, 4)), p.widest)
		}
	}
	p.levels, p.nodes = p.levels+1, p.nodes+nodes
	return p.width > 0
}
