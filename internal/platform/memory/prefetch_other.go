//go:build !amd64 || purego

package memory

import "sync/atomic"

// Prefetch reads a word, which Go cannot otherwise ask for. The waits of reads that follow each other overlap.
func Prefetch(word *uint32) { atomic.LoadUint32(word) }
