package store

import (
	"errors"
	"io/fs"
	"slices"
)

// Cause drops the name of a file from an error, for a message that names the file itself.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// IsDiskFull reports whether a write failed because the disk, or the user's quota on it, is full.
func IsDiskFull(err error) bool {
	return slices.ContainsFunc(diskFullErrors, func(full error) bool { return errors.Is(err, full) })
}
