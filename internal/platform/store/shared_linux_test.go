package store

// These tests are about folders that several users share, on a local disk and on NFS.

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

const nobody = 65534

// useNFSLocks makes flock refuse an exclusive lock on a descriptor that is open only for reading, as NFS does.
func useNFSLocks(t *testing.T) {
	t.Cleanup(func() { flock = unix.Flock })
	flock = func(descriptor, how int) error {
		flags, err := unix.FcntlInt(uintptr(descriptor), unix.F_GETFL, 0)
		must(t, err)
		if how&unix.LOCK_EX != 0 && flags&unix.O_ACCMODE == unix.O_RDONLY {
			return unix.EBADF
		}
		return unix.Flock(descriptor, how)
	}
}

// enterSharedFolder moves to a new folder that all may write to.
func enterSharedFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Chmod(".", 0o777))
	obeyPermissions(t)
}

// obeyPermissions makes a test that runs as root go on as an ordinary user, since permissions do not bind root.
func obeyPermissions(t *testing.T) {
	if os.Geteuid() != 0 {
		return
	}
	runtime.LockOSThread() // Setfsuid changes only the calling thread.
	must(t, unix.Setfsuid(nobody))
	t.Cleanup(func() {
		must(t, unix.Setfsuid(0))
		runtime.UnlockOSThread()
	})
}

func useUmask(t *testing.T, mask int) {
	old := unix.Umask(mask)
	t.Cleanup(func() { unix.Umask(old) })
}

func permissionsOf(t *testing.T, path string) fs.FileMode {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	return info.Mode().Perm()
}

func TestLocksWorkOnNFS(t *testing.T) {
	useNFSLocks(t)
	useUmask(t, 0o022)
	t.Run("lock", TestALockExcludesAndLeavesNoFile)
	t.Run("remove", TestRemoveSparesTheFilesOfAWriter)
}

func TestALockFileIsWritableByAllOnlyInASharedFolder(t *testing.T) {
	useUmask(t, 0o077)
	t.Chdir(t.TempDir())
	for folderMode, want := range map[fs.FileMode]fs.FileMode{0o755: 0o600, 0o775: 0o666, 0o777: 0o666} {
		must(t, os.Chmod(".", folderMode))
		unlock, err := TryLock("file")
		must(t, err)
		if got := permissionsOf(t, "file.lock"); got != want {
			t.Errorf("in a folder of mode %o the lock file has %o, want %o", folderMode, got, want)
		}
		unlock()
	}
}

func TestAnotherUsersLeftoversAreTakenOver(t *testing.T) {
	enterSharedFolder(t)
	must(t, os.WriteFile("file.lock", nil, 0o444))
	must(t, os.WriteFile("file.partial", nil, 0o444))
	unlock, err := TryLock("file")
	must(t, err)
	must(t, Write("file", testLabel, text("payload")))
	unlock()
	requireNames(t, ".", "file")
}

func TestALockFileThatIsNotWritableOnNFS(t *testing.T) {
	useNFSLocks(t)
	enterSharedFolder(t)
	unlock, err := TryLock("file")
	must(t, err)
	must(t, os.Chmod("file.lock", 0o444))
	if _, err := TryLock("file"); err != ErrLocked {
		t.Errorf("while it is held: %v", err)
	}
	unlock()

	must(t, os.WriteFile("file.lock", nil, 0o444))
	_, err = TryLock("file")
	if err == nil || !strings.Contains(err.Error(), "file.lock was left behind by another user") {
		t.Errorf("when it is left behind: %v", err)
	}
}

func TestAReadOnlyFolderIsReadButNotChanged(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write("file", testLabel, text("payload")))
	must(t, os.WriteFile("old.lock", nil, 0o666))
	must(t, os.Chmod("file", 0o644))
	must(t, os.Chmod("old.lock", 0o644))
	must(t, os.Chmod(".", 0o555))
	t.Cleanup(func() { must(t, os.Chmod(".", 0o755)) })
	obeyPermissions(t)

	if got, err := readPayload(t, "file"); got != "payload" {
		t.Errorf("read %q (%v)", got, err)
	}
	if _, err := TryLock("file"); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("a lock gives %v", err)
	}
	for _, name := range []string{"file", "old.lock"} {
		if err := Remove(name); !errors.Is(err, fs.ErrPermission) {
			t.Errorf("removing %s gives %v", name, err)
		}
	}
	requireNames(t, ".", "file", "old.lock")
}
