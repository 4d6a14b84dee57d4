package store

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// LockSuffix ends the name of the empty file that guards another.
const LockSuffix = ".lock"

// ErrLocked reports that another process holds a lock.
var ErrLocked = errors.New("another process is using it")

// TryLock takes the right to write the file at path, or returns [ErrLocked].
// The system releases the lock if the process dies.
func TryLock(path string) (unlock func(), err error) {
	for {
		lock := flock.New(path+LockSuffix, flock.SetPermissions(0o666)) // users may share a folder
		if locked, err := lock.TryLock(); err != nil {
			return nil, err
		} else if !locked {
			return nil, ErrLocked
		}
		// The last holder removes the file, and a lock on a removed file guards nothing.
		held, err := lock.Stat()
		if err != nil {
			return nil, errors.Join(err, lock.Unlock())
		}
		if current, err := os.Stat(lock.Path()); err == nil && os.SameFile(held, current) {
			return func() {
				_ = os.Remove(lock.Path()) // one that stays behind is harmless
				_ = lock.Unlock()
			}, nil
		}
		_ = lock.Unlock()
	}
}

// Lock is [TryLock], but waits until ctx is done. It calls waiting if it has to wait.
func Lock(ctx context.Context, path string, waiting func()) (unlock func(), err error) {
	for tries := 0; ; tries++ {
		if unlock, err = TryLock(path); err != ErrLocked {
			return unlock, err
		}
		if tries == 0 {
			waiting()
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(10 * time.Millisecond):
		}
	}
}
