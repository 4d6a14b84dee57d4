package render

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/notation"
)

// DOT returns the tree of a trace for Graphviz, with a tree for each iteration. Nodes that
// were expanded are grey, the path to the goal is yellow, and duplicates are left out.
func DOT(steps []tilestar.TraceStep, style notation.Style) []byte {
	var nodes []tilestar.TraceNode
	byID, order, onPath := map[int64]tilestar.TraceNode{}, map[int64]int{}, map[int64]bool{}
	for _, s := range steps {
		if order[s.Taken.ID] = s.Number; s.Taken.ParentID == 0 {
			nodes, byID[s.Taken.ID] = append(nodes, s.Taken), s.Taken
		}
		for _, n := range s.Children {
			if n.Fate != tilestar.Duplicate {
				nodes, byID[n.ID] = append(nodes, n), n
			}
		}
		for id := s.Taken.ID; s.IsGoal && id != 0; id = byID[id].ParentID {
			onPath[id] = true
		}
	}

	var file bytes.Buffer
	fmt.Fprintln(&file, "digraph search {\n  ordering=out;\n  node [shape=box, style=\"rounded,filled\", fontname=Courier];\n  edge [fontname=Courier];")
	for _, n := range nodes {
		label, fill, dashes := fmt.Sprintf("#%d", n.ID), paper, ""
		if order[n.ID] > 0 {
			label, fill = fmt.Sprintf("#%d, step %d", n.ID, order[n.ID]), tray
		}
		if onPath[n.ID] {
			fill = lastTile
		}
		if n.Fate == tilestar.CutOff {
			dashes = `, style="rounded,dashed"`
		}
		label += fmt.Sprintf(`\n%sg=%d h=%d f=%d`, strings.ReplaceAll(notation.Grid(n.Board), "\n", `\n`), n.G, n.H, n.G+n.H)
		if fmt.Fprintf(&file, "  n%d [label=\"%s\", fillcolor=%q%s];\n", n.ID, label, hex(fill), dashes); n.ParentID != 0 {
			fmt.Fprintf(&file, "  n%d -> n%d [label=\" %s\"];\n", n.ParentID, n.ID, style.Format(byID[n.ParentID].Board, n.Moves))
		}
	}
	fmt.Fprintln(&file, "}")
	return file.Bytes()
}
