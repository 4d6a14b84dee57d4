//go:build armbe || arm64be || m68k || mips || mips64 || ppc || ppc64 || s390 || s390x || shbe || sparc || sparc64

package endian

// The compiler quotes this text when it refuses the assignment.
var _ int = "tilestar supports only little-endian processors, such as amd64 and arm64"
