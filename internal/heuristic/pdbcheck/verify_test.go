package pdbcheck

import (
	"math/rand/v2"
	"testing"

	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/platform/memory"
)

var options = pdb.BuildOptions{Threads: 2, Budget: memory.NewBudget(1 << 30)}

func buildTable(t *testing.T, name string) (pdb.Pattern, []byte) {
	t.Helper()
	p, ok := pdb.ParsePattern(name)
	if !ok {
		t.Fatalf("%s is not a pattern", name)
	}
	index, err := pdb.NewIndex(p.Layout, options.Budget)
	if err != nil {
		t.Fatal(err)
	}
	defer index.Free()
	table := make([]byte, index.TableBytes())
	if _, err := pdb.Build(t.Context(), p, index, table, options); err != nil {
		t.Fatal(err)
	}
	return p, table
}

func TestVerifyAcceptsOnlyTheRightTable(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	names := []string{
		"2x2-k3-000000e-b0", "3x2-k1-0000010-b0", "3x3-k7-00000fe-b0",
		"4x3-m5-0000f20-b4", "4x4-k5-0008cc0-b0", "5x5-k3-0000046-b0",
	}
	for _, name := range names {
		p, table := buildTable(t, name)
		if err := Verify(t.Context(), p, table, options); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		for range 8 {
			offset := source.IntN(len(table))
			bit := byte(1) << source.IntN(8)
			table[offset] ^= bit
			if Verify(t.Context(), p, table, options) == nil {
				t.Errorf("%s: a wrong bit in byte %d is not noticed", name, offset)
			}
			table[offset] ^= bit
		}
	}
}

func TestVerifyRefusesATableOfTheWrongSize(t *testing.T) {
	p, table := buildTable(t, "3x3-k4-000001e-b0")
	for _, wrong := range [][]byte{nil, table[:len(table)-1], append(table, 0)} {
		if Verify(t.Context(), p, wrong, options) == nil {
			t.Errorf("%d bytes are accepted in place of %d", len(wrong), len(table))
		}
	}
}
