package tilestar_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// A package imports only from the rows above its own. docs/architecture.md has the same rows.
var layers = [][]string{
	{"puzzle", "internal/memory", "internal/release"},
	{"notation", "internal/grid", "internal/store", "internal/puzzletest"},
	{"internal/search", "internal/heuristic", "internal/pdb", "internal/prune"},
	{"internal/astar", "internal/ida", "internal/pdbcheck", "internal/network", "internal/costdb"},
	{"internal/tables", "internal/checkpoint", "internal/reduce", "internal/shorten"},
	{"internal/beam"},
	{"internal/solve"},
	{"", "internal/bench", "internal/trainer"},
	{"internal/course", "internal/render", "internal/option", "internal/share"},
	{"internal/web", "internal/cluster"},
	{"internal/cli"},
	{"cmd/tilestar", "cmd/tilestar-cluster"},
}

func TestImportsPointOneWay(t *testing.T) {
	const module = "github.com/tilestar/tilestar"
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	layerOf := func(path string) int {
		name := strings.TrimPrefix(strings.TrimPrefix(path, module), "/")
		return slices.IndexFunc(layers, func(row []string) bool { return slices.Contains(row, name) })
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if layerOf(paths[0]) < 0 || strings.HasPrefix(imported, module) && layerOf(imported) >= layerOf(paths[0]) {
				t.Errorf("%s has no layer, or may not import %s", paths[0], imported)
			}
		}
	}
}

func TestOnlyTheClusterLinksTemporal(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		path, deps, _ := strings.Cut(line, " ")
		if links := strings.Contains(deps, "go.temporal.io") || strings.Contains(deps, "grpc"); links != strings.HasSuffix(path, "cluster") {
			t.Errorf("%s links Temporal: %v", path, links)
		}
	}
}
