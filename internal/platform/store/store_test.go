package store

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var testLabel = Label{Key: "test", Version: 2}

func write(t *testing.T, path string, label Label, payload string) []byte {
	t.Helper()
	err := Write(path, label, func(w io.Writer) error { _, err := io.WriteString(w, payload); return err })
	if err != nil {
		t.Fatal(err)
	}
	whole, _ := os.ReadFile(path)
	return whole
}

func read(path string) (string, error) {
	file, err := Open(path, testLabel)
	if err != nil {
		return "", err
	}
	defer file.Close()
	mapping, err := file.Map(context.Background())
	if verifyErr := file.Verify(); err != verifyErr {
		panic("Map and Verify disagree")
	}
	if err != nil {
		return "", err
	}
	defer mapping.Close()
	return string(mapping.Payload), nil
}

func TestEveryDamageIsNoticed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	whole := write(t, path, testLabel, "payload")
	if got, err := read(path); got != "payload" {
		t.Fatalf("read %q (%v)", got, err)
	}
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{whole[:i], flipped, append(slices.Clone(whole), whole[:i+1]...)} {
			if err := os.WriteFile(path, damaged, 0o666); err != nil {
				t.Fatal(err)
			}
			if _, err := read(path); err == nil {
				t.Fatalf("damage at byte %d is not noticed", i)
			}
		}
	}
}

func TestOtherLabelsAreToldApart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	for label, want := range map[Label]error{{"test", 3}: ErrNewer, {"else", 2}: ErrKey} {
		write(t, path, label, "payload")
		if _, err := read(path); !errors.Is(err, want) {
			t.Errorf("%v: got %v, want %v", label, err, want)
		}
	}
}

func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	before, full := write(t, path, testLabel, "old"), errors.New("the disk is full")
	err := Write(path, testLabel, func(w io.Writer) error { _, _ = w.Write(make([]byte, 1<<20)); return full })
	after, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); err != full || !bytes.Equal(before, after) || len(entries) != 1 {
		t.Errorf("got %v, with %d files", err, len(entries))
	}
}

func TestLockExcludes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	unlock, err := TryLock(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := TryLock(path); err != ErrLocked {
		t.Errorf("a second lock gives %v", err)
	}
	unlock, err = Lock(t.Context(), path, unlock) // released once it has to wait
	if err != nil {
		t.Fatal(err)
	}
	unlock()
}
