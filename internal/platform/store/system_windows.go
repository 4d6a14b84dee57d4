package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"
)

var diskFullErrors = []error{windows.ERROR_DISK_FULL, windows.ERROR_HANDLE_DISK_FULL, windows.ERROR_DISK_QUOTA_EXCEEDED}

// A device may refuse to be truncated.
const deviceFlags = os.O_WRONLY

// namesDevice reports whether a path is a name such as NUL or CON, or that of a pipe.
func namesDevice(path string) bool {
	full, err := filepath.Abs(path) // Windows expands NUL to \\.\NUL.
	return err == nil && strings.HasPrefix(full, `\\.\`)
}

// keepOwner does nothing, because on Windows a new file takes its access rights from its folder.
func keepOwner(*os.File, fs.FileInfo) {}
