package cluster

import (
	"slices"
	"testing"

	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

func TestBundlesAreSmallAndOfOneKind(t *testing.T) {
	explore := []dispatch.Task{{Kind: dispatch.Explore}}
	shorten := []dispatch.Task{{Kind: dispatch.Shorten}}
	for _, c := range []struct {
		name       string
		tasks      []dispatch.Task
		room, want int
	}{
		{name: "an even share", tasks: slices.Repeat(explore, 10), room: 4, want: 3},
		{name: "the greatest size", tasks: slices.Repeat(explore, 1000), room: 1, want: maxBundleSize},
		{name: "a long task first", tasks: slices.Concat(shorten, explore, explore), room: 1, want: 1},
		{name: "a long task between", tasks: slices.Concat(explore, shorten, explore), room: 1, want: 2},
	} {
		bundle, rest := takeBundle(c.tasks, c.room)
		if len(bundle) != c.want || len(bundle)+len(rest) != len(c.tasks) {
			t.Errorf("%s: the bundle has %d tasks, and leaves %d", c.name, len(bundle), len(rest))
		}
	}
}
