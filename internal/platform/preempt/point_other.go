//go:build !js

package preempt

// Point does nothing, because Go itself interrupts a goroutine here.
func Point() {}
