//go:build !windows

package store

import (
	"io/fs"
	"os"
	"strings"
	"syscall"
)

var diskFullErrors = []error{syscall.ENOSPC, syscall.EDQUOT}

const deviceFlags = os.O_WRONLY | os.O_TRUNC

// namesDevice reports whether a path stands for a descriptor that is already open. That may be a regular file's, but
// whoever opened it would not see a new file in its place.
func namesDevice(path string) bool {
	for _, prefix := range []string{"/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/"} {
		if strings.HasPrefix(path, prefix) {
			return true
		}
	}
	return false
}

// keepOwner gives a new file the group and the owner of an old one, as far as this user may. The old permissions
// would otherwise apply to other people.
func keepOwner(file *os.File, old fs.FileInfo) {
	const unchanged = -1
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(unchanged, int(stat.Gid)) // Any member of the group may do this.
		_ = file.Chown(int(stat.Uid), unchanged) // Only root may do this.
	}
}
