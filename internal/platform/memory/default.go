//go:build !wasm

package memory

import (
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// A machine that does not tell its memory is taken to have this much.
const assumedMemory = 4 << 30

// Default returns half of the machine's memory, or of its container's if that is less.
var Default = sync.OnceValue(func() int64 {
	available, err := memlimit.FromSystem()
	if err != nil {
		available = assumedMemory
	}
	if container, err := memlimit.FromCgroup(); err == nil {
		available = min(available, container)
	}
	return int64(available / 2)
})
