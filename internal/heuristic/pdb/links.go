package pdb

// Finding a block from its set and the blank's cell takes a chain of three
// reads. A search always comes from a neighbouring block, so links make it one:
// each block has a row that gives the block after each move.

import (
	"slices"

	"github.com/tilestar/tilestar/internal/platform/memory"
)

// The links begin with this many zeros, which keep the idle group in block 0.
const idleLinks = 64

// links joins the blocks of several layouts.
type links struct {
	rows    memory.Block[uint32]
	layouts []layoutLinks
}

type layoutLinks struct {
	*Index
	first int               // in the rows
	ways  memory.Block[way] // by block
}

// A way is the first move of a shortest walk to block 0.
type way struct {
	block    uint32 // after the move
	from, to uint8  // the tile's cells
}

func newLinks(groups []Group, slides *[32][4]slide, budget *memory.Budget) (l *links, err error) {
	l = &links{}
	count := idleLinks
	for _, g := range groups {
		if l.of(g.Layout) == nil {
			l.layouts = append(l.layouts, layoutLinks{Index: g.Index, first: count})
			count += g.Index.blocks * g.rowLinks()
		}
	}
	l.rows, err = memory.Alloc[uint32](budget, count)
	for i := 0; i < len(l.layouts) && err == nil; i++ {
		err = l.layouts[i].fill(l.rows.Items[l.layouts[i].first:], slides, budget)
	}
	if err != nil {
		l.free()
		return nil, err
	}
	return l, nil
}

func (l *links) of(layout Layout) *layoutLinks {
	if i := slices.IndexFunc(l.layouts, func(x layoutLinks) bool { return x.Layout == layout }); i >= 0 {
		return &l.layouts[i]
	}
	return nil
}

// fill visits the blocks breadth first from block 0, and so finds the ways back too.
func (l *layoutLinks) fill(rows []uint32, slides *[32][4]slide, budget *memory.Budget) (err error) {
	if l.ways, err = memory.Alloc[way](budget, l.blocks); err != nil {
		return err
	}
	type visit struct {
		set   CellSet
		blank uint8
	}
	room, err := memory.Alloc[visit](budget, l.blocks)
	if err != nil {
		return err
	}
	defer room.Free()

	var columns [MaxCells][MaxCells]uint8
	for _, byMove := range slides {
		for _, s := range byMove {
			columns[s.to][s.from] = s.columns[columnFor(l.AllMoves, false)]
		}
	}
	queue := append(room.Items[:0], visit{1<<l.Tiles - 1, uint8(l.Tiles)})
	var exits []exit
	for i := 0; i < len(queue); i++ {
		set, blank := queue[i].set, int(queue[i].blank)
		block := l.block(set, blank)
		row := rows[int(block)*l.rowLinks():]
		exits = l.exits(set, l.region(l.floor, set, blank), exits[:0])
		for _, e := range exits {
			next := l.block(e.set, int(e.to))
			row[columns[e.from][e.to]] = next
			if back := &l.ways.Items[next]; next != 0 && back.from == back.to {
				*back, queue = way{block, e.from, e.to}, append(queue, visit{e.set, e.to})
			}
		}
	}
	return nil
}

func (l *links) free() {
	l.rows.Free()
	for i := range l.layouts {
		l.layouts[i].ways.Free()
	}
}
