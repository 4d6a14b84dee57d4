package ida

import (
	"slices"

	"github.com/tilestar/tilestar/puzzle"
)

// A Unit is a range of subtrees. Nodes are named by the moves from the start,
// and ordered as those are, U, D, L, R. The range begins with the subtree at
// Path and runs to the end of the subtree at Path[:Fixed]. The zero Unit is the
// whole tree.
type Unit struct {
	Path  puzzle.Path `json:"path"`
	Fixed int         `json:"fixed"`
}

// split cuts a range in two at its shallowest point, if it has more than one subtree.
func (u Unit) split() (first, rest Unit, ok bool) {
	for i := u.Fixed; i < len(u.Path); i++ {
		if u.Path[i] != puzzle.Right {
			return Unit{u.Path, i + 1}, Unit{append(slices.Clone(u.Path[:i]), u.Path[i]+1), i}, true
		}
	}
	return u, Unit{}, false
}
