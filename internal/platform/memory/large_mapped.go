//go:build !wasm

package memory

import "github.com/edsrzf/mmap-go"

// allocLarge maps zeroed pages that belong to no file.
func allocLarge(size int64) ([]byte, error) {
	mapping, err := mmap.MapRegion(nil, int(size), mmap.COPY, mmap.ANON, 0)
	if err != nil {
		return nil, err
	}
	AdviseHugePages(mapping)
	return mapping, nil
}

func freeLarge(block []byte) {
	mapping := mmap.MMap(block)
	_ = mapping.Unmap() // It fails only for memory that is not mapped.
}
