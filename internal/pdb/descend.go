package pdb

// A table holds each distance only modulo 4, but that shows which moves lead
// downhill. The whole distance is the length of a walk down to the goal.

// A descent is one group's walk.
type descent struct {
	group  uint8
	steps  uint8
	blank  uint8
	label  uint8 // of the tile whose move is being looked up
	cursor Cursor
	cellOf [MaxTiles]uint8   // by label
	tried  [MaxTiles]CellSet // by label: the cells to which it would go uphill
	set    CellSet
	region CellSet
}

// A Descender finds the distances of whole boards. It is not safe for concurrent use.
type Descender struct {
	groups  []Group
	floor   floor
	closer  [MaxCells][MaxCells]CellSet // by tile and cell: the neighbours nearer to its home
	walks   []descent
	lookups []Lookup
}

// NewDescender returns a Descender for groups of one shape.
func NewDescender(groups []Group) *Descender {
	shape := groups[0].shape
	d := &Descender{groups: groups, floor: newFloor(shape)}
	for tile := range shape.Cells() {
		for cell := range shape.Cells() {
			for next := d.floor.neighbours(1 << cell); next != 0; next &= next - 1 {
				if shape.Distance(next.lowest(), tile) < shape.Distance(cell, tile) {
					d.closer[tile][cell] |= 1 << next.lowest()
				}
			}
		}
	}
	return d
}

// Locate sets each group's cursor, with its whole distance, for a board on
// which each tile is in cellOf[tile] and the blank is in the cell blank.
// The groups walk in step, so that their cache misses overlap.
func (d *Descender) Locate(cursors []Cursor, cellOf []uint8, blank int) {
	d.walks = d.walks[:0]
	for i := range d.groups {
		g := &d.groups[i]
		cursors[i] = g.Locate(cellOf, blank)
		w := descent{group: uint8(i), cursor: cursors[i]}
		for label, tile := range g.members {
			w.cellOf[label] = cellOf[tile]
			w.set |= 1 << cellOf[tile]
		}
		w.enter(d.floor, uint8(blank))
		d.walks = append(d.walks, w)
	}
	for len(d.walks) > 0 {
		d.lookups = d.lookups[:0]
		for i := 0; i < len(d.walks); {
			w := &d.walks[i]
			if !w.arrived(&d.groups[w.group]) {
				d.lookups = append(d.lookups, d.propose(w))
				i++
				continue
			}
			cursors[w.group].Distance = w.steps
			*w, d.walks = d.walks[len(d.walks)-1], d.walks[:len(d.walks)-1]
		}
		Advance(d.groups, d.lookups)
		for i := range d.lookups {
			d.walks[i].follow(d.floor, &d.lookups[i])
		}
	}
}

func (w *descent) enter(f floor, blank uint8) {
	w.blank, w.region, w.tried = blank, f.region(w.set, int(blank)), [MaxTiles]CellSet{}
}

func (w *descent) arrived(g *Group) bool {
	c := w.cursor
	if c.set != g.pattern.Homes || c.outer != 0 || c.inner != 0 {
		return false
	}
	rank := g.rank(c.set)
	return g.block(rank, g.cell[w.blank]) == g.block(rank, uint8(g.pattern.Blank))
}

// propose returns a move that has not been tried. Moves towards a tile's home
// come first: most of them lead downhill.
func (d *Descender) propose(w *descent) Lookup {
	members := d.groups[w.group].members
	for _, anyWay := range [2]bool{false, true} {
		for label, tile := range members {
			cell := w.cellOf[label]
			targets := d.closer[tile][cell]
			if anyWay {
				targets = d.floor.neighbours(1 << cell)
			}
			if targets &= w.region &^ w.tried[label]; targets != 0 {
				w.label = uint8(label)
				return Lookup{Cursor: w.cursor, Group: w.group, From: cell, To: uint8(targets.lowest())}
			}
		}
	}
	panic("pdb: no move leads downhill in table " + d.groups[w.group].pattern.String())
}

func (w *descent) follow(f floor, l *Lookup) {
	if l.Rose != 0 {
		w.tried[w.label] |= 1 << l.To
		return
	}
	w.cursor, w.cellOf[w.label] = l.Cursor, l.To
	w.set ^= 1<<l.From | 1<<l.To
	w.steps++
	w.enter(f, l.From)
}
