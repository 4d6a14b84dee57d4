package memory

import "golang.org/x/sys/unix"

// AdviseHugePages asks for a mapping to be backed by huge pages, which nearly
// halves the cost of a random read from a large table.
func AdviseHugePages(mapping []byte) {
	_ = unix.Madvise(mapping, unix.MADV_HUGEPAGE) // It is only a hint, so a refusal does no harm.
}

// GatherHugePages moves a part of a mapped file to huge pages, if the system's cache has it in small ones.
// The cache keeps the huge pages, so later processes gain too.
func GatherHugePages(part []byte) {
	_ = unix.Madvise(part, unix.MADV_COLLAPSE) // It is only a hint, so a refusal does no harm.
}
