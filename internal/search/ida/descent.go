package ida

import (
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// What a level of the recursion takes while the stack is being copied to one of twice the size.
	levelBytes = 640
	// Go ends the process if a stack grows past 1 GB.
	largestStack = 512 << 20
	// This much is within the allowance of any memory limit.
	smallestStack = 4 << 20
)

// A descent is what the recursive engines share: one thread's way through a unit, and why it ended.
type descent struct {
	*worker
	stackBytes int64
	found      bool
	idleCore   bool
}

// cover searches a unit with a recursion, which returns the path to the node at
// which it ended early, if it did. Whenever a core is idle, it gets a part of the unit.
func (d *descent) cover(u Unit, recurse func(Unit) (at puzzle.Path, early bool)) {
	for {
		var early bool
		if u.Path, early = recurse(u); !early {
			return
		}
		if d.found {
			d.solve(u.Path)
		}
		if !d.idleCore {
			d.leave(Unit{append(puzzle.Path{}, u.Path...), u.Fixed})
			return
		}
		first, rest, ok := u.split()
		if u, d.idleCore = first, false; ok {
			d.share(rest)
		} else {
			d.team.cores.Release()
		}
	}
}

// interrupted draws more expansions, and reports whether the recursion must end early.
func (d *descent) interrupted(depth int) bool {
	if int64(depth)*levelBytes > min(max(d.stackBytes, smallestStack), largestStack) {
		d.team.meter.Stop(memory.ErrLimit)
	}
	if !d.draw() {
		return true
	}
	d.idleCore = d.findsIdleCore()
	return d.idleCore
}
