package pdb

// The most groups and partitions that a catalog can have.
const (
	MaxGroups     = 32
	MaxPartitions = 16
)

// A Catalog is several partitions of the tiles into groups. Each partition's sum
// is a lower bound, and the catalog's estimate is the greatest of them.
// Partitions may share groups, which costs fewer lookups than it seems.
type Catalog struct {
	Groups     []Group
	Partitions [][]int // indexes into Groups
}

// Sum is one partition's sum, as a heuristic for the textbook searches.
// It serves one thread.
type Sum struct {
	groups  []Group
	blank   int
	groupOf [MaxCells]uint8 // by tile
	cellOf  [MaxCells]uint8
}

// NewSum returns the sum of disjoint groups, for a goal with the blank in the given cell.
func NewSum(groups []Group, blank int) *Sum {
	s := &Sum{groups: groups, blank: blank}
	for i := range groups {
		for _, tile := range groups[i].members {
			s.groupOf[tile] = uint8(i)
		}
	}
	return s
}

// Estimate returns the sum of the groups' distances.
func (s *Sum) Estimate(tiles []uint16) int {
	if len(s.groups) == 0 {
		return 0
	}
	s.place(tiles)
	cursors := make([]Cursor, len(s.groups))
	NewDescender(s.groups).Locate(cursors, s.cellOf[:], int(s.cellOf[s.blank]))
	h := 0
	for _, c := range cursors {
		h += int(c.Distance)
	}
	return h
}

// Change returns 1 or -1, as the distance of the moved tile's group rises or falls.
func (s *Sum) Change(tiles []uint16, from, to int) int {
	s.place(tiles)
	group := s.groupOf[tiles[from]]
	lookup := [1]Lookup{{Cursor: s.groups[group].Locate(s.cellOf[:], to), Group: group, From: uint8(from), To: uint8(to)}}
	Advance(s.groups, lookup[:])
	return 2*int(lookup[0].Rose) - 1
}

func (s *Sum) place(tiles []uint16) {
	for cell, tile := range tiles {
		s.cellOf[tile] = uint8(cell)
	}
}
