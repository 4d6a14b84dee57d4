//go:build !purego

package memory

// Prefetch asks for a word to be brought into the cache, and does not wait for it.
//
//go:noescape
func Prefetch(word *uint32)
