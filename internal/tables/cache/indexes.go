package cache

import (
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/platform/memory"
)

// Indexes makes the index of each layout once. Checking a pattern database needs its index, and so does searching with it.
type Indexes struct {
	budget   *memory.Budget
	byLayout map[pdb.Layout]*pdb.Index
}

// NewIndexes returns an empty collection. Its memory counts against the budget until [Indexes.Free].
func NewIndexes(budget *memory.Budget) *Indexes {
	return &Indexes{budget: budget, byLayout: map[pdb.Layout]*pdb.Index{}}
}

// Of returns the index of a layout.
func (x *Indexes) Of(layout pdb.Layout) (*pdb.Index, error) {
	if x.byLayout[layout] == nil {
		index, err := pdb.NewIndex(layout, x.budget)
		if err != nil {
			return nil, err
		}
		x.byLayout[layout] = index
	}
	return x.byLayout[layout], nil
}

// Free releases all the indexes.
func (x *Indexes) Free() {
	for _, index := range x.byLayout {
		index.Free()
	}
}
