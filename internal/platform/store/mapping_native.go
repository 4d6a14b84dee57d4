//go:build !wasm

package store

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/edsrzf/mmap-go"

	"github.com/tilestar/tilestar/internal/platform/memory"
)

func mapFile(file *os.File, size int64) (content []byte, unmap func(), err error) {
	mapping, err := mmap.MapRegion(file, int(size), mmap.RDONLY, 0, 0)
	if errors.Is(err, syscall.ENOMEM) {
		return nil, nil, fmt.Errorf("%w (%w)", memory.ErrSystem, err) // The file is not at fault.
	}
	if err != nil {
		return nil, nil, err
	}
	memory.AdviseHugePages(mapping)
	return mapping, func() {
		_ = mapping.Unmap() // It fails only for memory that is not mapped.
	}, nil
}
