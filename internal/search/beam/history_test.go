package beam

import (
	"math/rand/v2"
	"testing"

	"github.com/tilestar/tilestar/puzzle"
)

func TestAHistoryHoldsEveryMoveThatIsNotCommitted(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	var one, other History
	one.setAfter(&one, puzzle.Left)
	other.setAfter(&other, puzzle.Right)
	for age := range lateCommitAge + 1 {
		if one.At(age) != puzzle.Left || other.At(age) != puzzle.Right {
			t.Fatalf("at age %d, the first moves are %v and %v", age, one.At(age), other.At(age))
		}
		if got := one.movesSinceCommonAncestor(&other); got != age+1 {
			t.Fatalf("the paths parted %d moves ago, want %d", got, age+1)
		}
		m := puzzle.Move(source.IntN(4))
		one.setAfter(&one, m)
		other.setAfter(&other, m)
	}
}
