//go:build !wasm

package store

import (
	"os"

	"github.com/edsrzf/mmap-go"

	"github.com/tilestar/tilestar/internal/platform/memory"
)

func mapFile(file *os.File, size int64) (content []byte, unmap func(), err error) {
	mapping, err := mmap.MapRegion(file, int(size), mmap.RDONLY, 0, 0)
	if err != nil {
		return nil, nil, err
	}
	memory.AdviseHugePages(mapping)
	return mapping, func() {
		_ = mapping.Unmap() // It fails only for memory that is not mapped.
	}, nil
}
