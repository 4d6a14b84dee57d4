package store

import (
	"context"
	"hash/crc32"
	"slices"

	"github.com/edsrzf/mmap-go"

	"github.com/tilestar/tilestar/internal/platform/memory"
)

// The checksum looks at its context after this many bytes, a few milliseconds from a cold disk.
const checksumStep = 8 << 20

// A Mapping is a file's payload in memory, read-only.
type Mapping struct {
	Payload []byte
	whole   mmap.MMap
}

// Map maps the file and checks its checksum, which also brings in every page.
func (f *File) Map(ctx context.Context) (*Mapping, error) {
	whole, err := mmap.MapRegion(f.file, int(f.size), mmap.RDONLY, 0, 0)
	if err != nil {
		return nil, err
	}
	memory.AdviseHugePages(whole)
	_, offset, length := f.Payload.Outer()
	m := &Mapping{Payload: whole[offset:][:length], whole: whole}
	var checksum uint32
	for part := range slices.Chunk(whole[:len(whole)-crc32.Size], checksumStep) {
		if ctx.Err() != nil {
			m.Close()
			return nil, context.Cause(ctx)
		}
		checksum = crc32.Update(checksum, crc32.IEEETable, part)
		memory.GatherHugePages(part)
	}
	if checksum != f.checksum {
		m.Close()
		return nil, ErrDamaged
	}
	return m, nil
}

// Close unmaps the file.
func (m *Mapping) Close() { _ = m.whole.Unmap() } // fails only for memory that is not mapped
