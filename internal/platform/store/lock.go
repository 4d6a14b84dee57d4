package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"
)

// LockSuffix ends the name of the empty file that guards another. It exists only while the lock is held, unless
// the holder was killed.
const LockSuffix = ".lock"

// A process that waits for a lock tries it this often.
const lockInterval = 10 * time.Millisecond

// ErrLocked reports that another process holds a lock.
var ErrLocked = errors.New("another process is using it")

// TryLock takes the right to write the file at path, or returns [ErrLocked].
// The system releases the lock if the process dies.
func TryLock(path string) (unlock func(), err error) {
	target, err := FollowLinks(path)
	if err != nil {
		return nil, err
	}
	release, err := lockFile(target + LockSuffix)
	if err != nil {
		return nil, err
	}
	return func() {
		_ = release() // A lock file that stays behind stops nobody.
	}, nil
}

// Lock is [TryLock], but waits until ctx is done. It calls waiting once if it has to wait.
func Lock(ctx context.Context, path string, waiting func()) (unlock func(), err error) {
	unlock, err = TryLock(path)
	if err == ErrLocked {
		waiting()
	}
	for err == ErrLocked {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(lockInterval):
			unlock, err = TryLock(path)
		}
	}
	return unlock, err
}

// Remove deletes a file, or the lock file or the partial file that its writer left behind. It returns [ErrLocked] if
// the writer is still at work. Of a link, it deletes only the link. A file that is already gone is no error.
func Remove(path string) error {
	guarded := strings.TrimSuffix(strings.TrimSuffix(path, LockSuffix), TempSuffix)
	release, err := lockFile(guarded + LockSuffix)
	if err != nil {
		return err
	}
	if path == guarded+LockSuffix {
		err = release()
	} else {
		err = os.Remove(path)
		_ = release() // A lock file that stays behind stops nobody.
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
