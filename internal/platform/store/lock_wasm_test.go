package store

import (
	"path/filepath"
	"testing"
)

func TestALockIsRefusedAtOnce(t *testing.T) {
	folder := t.TempDir()
	_, err := Lock(t.Context(), filepath.Join(folder, "file"), func() { t.Fatal("it waits for a lock") })
	if err != errNoLocks {
		t.Errorf("got %v", err)
	}
	requireNames(t, folder)
}
