package store

import (
	"context"
	"hash/crc32"
	"slices"

	"github.com/tilestar/tilestar/internal/platform/memory"
)

// Map looks at its context each time that it has read this many bytes, which take a few milliseconds from a disk.
const checksumStep = 8 << 20

// A Mapping is a file's payload in memory, read-only.
type Mapping struct {
	Payload []byte
	unmap   func()
}

// Map maps the file and checks its checksum, which also brings in every page.
func (f *File) Map(ctx context.Context) (*Mapping, error) {
	whole, unmap, err := mapFile(f.file, f.size)
	if err != nil {
		return nil, err
	}
	var checksum uint32
	for part := range slices.Chunk(whole[:len(whole)-crc32.Size], checksumStep) {
		if ctx.Err() != nil {
			unmap()
			return nil, context.Cause(ctx)
		}
		checksum = crc32.Update(checksum, crc32.IEEETable, part)
		memory.GatherHugePages(part)
	}
	if checksum != f.checksum {
		unmap()
		return nil, ErrDamaged
	}
	_, offset, length := f.Payload.Outer()
	return &Mapping{Payload: whole[offset : offset+length], unmap: unmap}, nil
}

// Close unmaps the file.
func (m *Mapping) Close() { m.unmap() }
