package pdbcheck

import (
	"math/rand/v2"
	"testing"

	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/platform/memory"
)

func TestVerifyAcceptsOnlyTheRightTable(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	plan := pdb.BuildPlan{Threads: 2, Budget: memory.NewBudget(1 << 30)}
	for _, name := range []string{"2x2-k3-000000e-b0", "3x2-k1-0000010-b0", "3x3-k7-00000fe-b0", "4x3-m5-0000f20-b4", "4x4-k5-0008cc0-b0", "5x5-k3-0000046-b0"} {
		p, ok := pdb.ParsePattern(name)
		if !ok {
			t.Fatalf("%s is not a pattern", name)
		}
		x, err := pdb.NewIndex(p.Layout, plan.Budget)
		if err != nil {
			t.Fatal(err)
		}
		table := make([]byte, x.TableBytes())
		if _, err := pdb.Build(t.Context(), p, x, table, plan); err != nil {
			t.Fatal(err)
		}
		x.Free()
		if err := Verify(t.Context(), p, table, plan); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		for range 8 {
			at, bit := source.IntN(len(table)), byte(1)<<source.IntN(8)
			table[at] ^= bit
			if Verify(t.Context(), p, table, plan) == nil {
				t.Errorf("%s: a wrong bit in byte %d is not noticed", name, at)
			}
			table[at] ^= bit
		}
	}
}
