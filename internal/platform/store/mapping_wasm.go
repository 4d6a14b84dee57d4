package store

import (
	"os"

	"github.com/tilestar/tilestar/internal/platform/memory"
)

// mapFile reads the file into memory, since WebAssembly cannot map it.
func mapFile(file *os.File, size int64) (content []byte, unmap func(), err error) {
	// The block gets a budget of its own, because the caller counts a mapping against the real one.
	block, err := memory.Alloc[byte](memory.NewBudget(size), int(size))
	if err != nil {
		return nil, nil, err
	}
	if _, err := file.ReadAt(block.Items, 0); err != nil {
		block.Free()
		return nil, nil, err
	}
	return block.Items, block.Free, nil
}
