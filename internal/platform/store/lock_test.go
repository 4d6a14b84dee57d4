//go:build !wasm

package store

import (
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestALockExcludesAndLeavesNoFile(t *testing.T) {
	folder := newFolder(t)
	path := filepath.Join(folder, "file")
	unlockFirst, err := TryLock(path)
	must(t, err)
	if _, err := TryLock(path); err != ErrLocked {
		t.Errorf("a second lock gives %v", err)
	}
	unlockSecond, err := Lock(t.Context(), path, unlockFirst) // The first is released once the second has to wait.
	must(t, err)
	unlockSecond()
	requireNames(t, folder)
}

func TestALockThatManyWantHasOneHolder(t *testing.T) {
	folder := newFolder(t)
	var holders atomic.Int32
	var threads sync.WaitGroup
	for range 4 {
		threads.Go(func() {
			for range 200 {
				unlock, err := TryLock(filepath.Join(folder, "file"))
				if err == ErrLocked {
					continue
				}
				if err != nil {
					t.Error(err)
					return
				}
				if holders.Add(1) > 1 {
					t.Error("two hold the lock at once")
				}
				time.Sleep(10 * time.Microsecond)
				holders.Add(-1)
				unlock()
			}
		})
	}
	threads.Wait()
	requireNames(t, folder)
}

func TestRemoveSparesTheFilesOfAWriter(t *testing.T) {
	for _, name := range []string{"file", "file" + TempSuffix, "file" + LockSuffix} {
		folder := newFolder(t)
		path := filepath.Join(folder, name)
		unlock, err := TryLock(filepath.Join(folder, "file"))
		must(t, err)
		if err := Remove(path); err != ErrLocked {
			t.Errorf("removing %s under a lock gives %v", name, err)
		}
		unlock()

		must(t, os.WriteFile(path, nil, 0o666))
		must(t, Remove(path))
		requireNames(t, folder)
		must(t, Remove(path)) // It is already gone.
	}
}

func writePicture(w io.Writer) error {
	_, err := io.WriteString(w, "picture")
	return err
}

func TestOutputMayGoToTheNullDevice(t *testing.T) {
	if err := WriteOutput(os.DevNull, writePicture); err != nil {
		t.Error(err)
	}
}
