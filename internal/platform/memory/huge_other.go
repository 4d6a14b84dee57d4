//go:build !linux

package memory

// AdviseHugePages does nothing on this system.
func AdviseHugePages([]byte) {}

// GatherHugePages does nothing on this system.
func GatherHugePages([]byte) {}
