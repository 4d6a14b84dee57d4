package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestALinkStandsForItsTarget(t *testing.T) {
	// Each of these leads to real/file, which does not exist at first.
	for _, link := range []string{"absolute", "relative", "chain", "real/inner/up", "shortcut/up"} {
		t.Run(link, func(t *testing.T) {
			folder := t.TempDir()
			t.Chdir(folder)
			must(t, os.MkdirAll("real/inner", 0o777))
			must(t, os.Symlink(filepath.Join(folder, "real/file"), "absolute"))
			must(t, os.Symlink("real/file", "relative"))
			must(t, os.Symlink("shortcut/up", "chain"))
			must(t, os.Symlink("../file", "real/inner/up"))
			must(t, os.Symlink("real/inner", "shortcut"))

			for _, payload := range []string{"new", "replaced"} {
				unlock, err := TryLock(link)
				must(t, err)
				if _, err := TryLock("real/file"); err != ErrLocked {
					t.Errorf("the target's lock gives %v", err)
				}
				must(t, Write(link, testLabel, text(payload)))
				unlock()
				if got, err := readPayload(t, "real/file"); got != payload {
					t.Errorf("the target holds %q (%v), want %q", got, err, payload)
				}
				if _, err := os.Readlink(link); err != nil {
					t.Errorf("the link is gone: %v", err)
				}
			}
			must(t, Remove(link))
			requireNames(t, "real", "file", "inner")
		})
	}
}

func TestALoopOfLinksIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("a", "b"))
	must(t, os.Symlink("b", "a"))
	if _, err := TryLock("a"); !errors.Is(err, syscall.ELOOP) {
		t.Errorf("a lock gives %v", err)
	}
	if err := WriteOutput("a", writePicture); !errors.Is(err, syscall.ELOOP) {
		t.Errorf("a write gives %v", err)
	}
	requireNames(t, ".", "a", "b")
}

func TestAStrayLinkDestroysNoOtherFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("thesis", []byte("Chapter 1"), 0o666))
	must(t, os.Symlink("thesis", "table"))
	must(t, os.Symlink("thesis", "other.partial"))
	if err := Write("table", testLabel, text("payload")); err == nil {
		t.Error("the write through the link is not refused")
	}
	must(t, Write("other", testLabel, text("payload")))
	if got := contentOf(t, "thesis"); string(got) != "Chapter 1" {
		t.Errorf("the other file holds %q", got)
	}
}

func TestAReplacedFileKeepsItsPermissions(t *testing.T) {
	useUmask(t, 0o022)
	t.Chdir(t.TempDir())
	must(t, Replace("file", text("first")))
	if got := permissionsOf(t, "file"); got != 0o644 {
		t.Errorf("a new file has the mode %o", got)
	}
	for _, mode := range []fs.FileMode{0o600, 0o664, 0o444, 0o755} {
		must(t, os.Chmod("file", mode))
		must(t, Replace("file", func(io.Writer) error {
			if got := permissionsOf(t, "file.partial"); got != mode {
				t.Errorf("while it is written, the mode %o is %o", mode, got)
			}
			return nil
		}))
		if got := permissionsOf(t, "file"); got != mode {
			t.Errorf("the mode %o has become %o", mode, got)
		}
	}
}

func TestAReplacedFileKeepsItsOwner(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	t.Chdir(t.TempDir())
	must(t, Replace("file", text("first")))
	must(t, os.Chown("file", nobody, nobody))
	must(t, Replace("file", text("second")))
	var stat syscall.Stat_t
	must(t, syscall.Stat("file", &stat))
	if stat.Uid != nobody || stat.Gid != nobody {
		t.Errorf("the file belongs to %d:%d", stat.Uid, stat.Gid)
	}
}

func TestOutputReachesAnOpenDescriptor(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "file"))
	must(t, err)
	defer file.Close()
	must(t, WriteOutput(fmt.Sprintf("/dev/fd/%d", file.Fd()), writePicture))
	if got, err := io.ReadAll(file); string(got) != "picture" {
		t.Errorf("the descriptor reads %q (%v)", got, err)
	}
}

func TestAFullDiskIsRecognised(t *testing.T) {
	if err := WriteOutput("/dev/full", writePicture); !IsDiskFull(err) {
		t.Errorf("%v is not recognised", err)
	}
	if err := WriteOutput(t.TempDir(), writePicture); err == nil || IsDiskFull(err) {
		t.Errorf("writing to a folder gives %v", err)
	}
}
