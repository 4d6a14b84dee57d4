//go:build unix

package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// flock is a variable so that a test can give it the rules of NFS.
var flock = unix.Flock

// errRemoved reports that the last holder removed a lock file while this process was opening or locking it.
var errRemoved = errors.New("the lock file was removed")

// lockFile locks the file at path, which it creates if need be. Release removes the file and unlocks it, and
// returns any error from the removal.
func lockFile(path string) (release func() error, err error) {
	// Each further try means that another process has held the lock meanwhile.
	const mostTries = 100
	for range mostTries {
		file, err := openLocked(path)
		wasRemoved := err == errRemoved || errors.Is(err, unix.ESTALE) // NFS says ESTALE for a removed file.
		if wasRemoved {
			continue
		}
		if err != nil {
			return nil, err
		}
		return func() error {
			// The removal comes first. After the close, the file might be another process's lock.
			defer file.Close()
			return os.Remove(path)
		}, nil
	}
	return nil, ErrLocked
}

// openLocked makes one try at opening and locking the file at path.
func openLocked(path string) (*os.File, error) {
	file, err := openLockFile(path)
	if err != nil {
		return nil, err
	}
	err = lockExclusively(file)
	if err == nil {
		err = checkStillNamed(file)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// openLockFile opens a lock file for writing if it may, because NFS grants an exclusive lock only then (see
// flock(2)). Another user's file may open only for reading, which is enough on a local disk.
func openLockFile(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		shareLikeFolder(file)
	}
	if !errors.Is(err, fs.ErrExist) {
		return file, err
	}
	file, err = os.OpenFile(path, os.O_RDWR|unix.O_NOFOLLOW, 0)
	if errors.Is(err, fs.ErrPermission) {
		file, err = os.OpenFile(path, os.O_RDONLY|unix.O_NOFOLLOW, 0)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errRemoved
	}
	return file, err
}

// shareLikeFolder lets others open a new lock file for writing, whatever the umask, if others may write to its folder.
func shareLikeFolder(file *os.File) {
	const writableByOthers = 0o022
	folder, _ := filepath.Split(file.Name())
	info, err := os.Stat(folder + ".")
	if err == nil && info.Mode()&writableByOthers != 0 {
		_ = file.Chmod(0o666) // A disk that has no permissions may refuse this, and does not need it.
	}
}

func lockExclusively(file *os.File) error {
	err := flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if err == unix.EBADF {
		// This is NFS, and the file is open only for reading. A shared lock can still tell whether it is in use.
		err = flock(int(file.Fd()), unix.LOCK_SH|unix.LOCK_NB)
		if err == nil {
			return fmt.Errorf("%s was left behind by another user, and has to be removed", file.Name())
		}
	}
	switch err {
	case nil:
		return nil
	case unix.EWOULDBLOCK:
		return ErrLocked
	}
	return &fs.PathError{Op: "lock", Path: file.Name(), Err: err}
}

// checkStillNamed returns errRemoved unless an open file is still the one at its path. A lock on a removed file
// guards nothing, since the next process creates a new one.
func checkStillNamed(file *os.File) error {
	opened, err := file.Stat()
	if err != nil {
		return err
	}
	named, err := os.Stat(file.Name())
	if err != nil || !os.SameFile(opened, named) {
		return errRemoved
	}
	return nil
}
