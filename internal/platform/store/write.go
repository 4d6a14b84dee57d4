package store

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
)

// TempSuffix ends the name of a file that is still being written.
const TempSuffix = ".partial"

// Write replaces the file at path with the payload that fill writes, in a frame. Callers hold the file's [Lock].
func Write(path string, label Label, fill func(io.Writer) error) error {
	if linksToForeignFile(path, label) {
		return &fs.PathError{Op: "write", Path: path, Err: errors.New("it is a link to a file that is not tilestar's")}
	}
	return Replace(path, func(file io.Writer) error {
		checksum := crc32.NewIEEE()
		out := bufio.NewWriter(io.MultiWriter(file, checksum))
		payload := &CountingWriter{Writer: out}
		_, _ = out.Write(label.header()) // Flush reports any error.
		if err := fill(payload); err != nil {
			return err
		}
		_, _ = out.Write(binary.LittleEndian.AppendUint64(nil, uint64(payload.Count)))
		if err := out.Flush(); err != nil {
			return err
		}
		return binary.Write(file, binary.LittleEndian, checksum.Sum32())
	})
}

// linksToForeignFile finds a stray link, through which a rebuilt table would destroy a file outside the cache.
func linksToForeignFile(path string, label Label) bool {
	if _, err := os.Readlink(path); err != nil {
		return false
	}
	file, err := Open(path, label)
	if err == nil {
		file.Close()
	}
	return errors.Is(err, ErrForeign)
}

// WriteOutput lets fill write, with no frame, to a path that the user gave. A file is replaced as by
// [Replace]. A device or a pipe cannot be replaced, so it is written to.
func WriteOutput(path string, fill func(io.Writer) error) error {
	info, err := os.Stat(path)
	isSpecial := err == nil && !info.Mode().IsRegular()
	if !isSpecial && !namesDevice(path) {
		return Replace(path, fill)
	}
	device, err := os.OpenFile(path, deviceFlags, 0)
	if err != nil {
		return err
	}
	writeErr := fill(device)
	closeErr := device.Close()
	return cmp.Or(writeErr, closeErr)
}

// Replace writes any file whole or not at all. The file keeps its permissions, and a link to it stays a link.
func Replace(path string, fill func(io.Writer) error) error {
	target, err := FollowLinks(path)
	if err != nil {
		return err
	}
	temp, err := createTemp(target)
	if err != nil {
		return err
	}
	err = fillAndClose(temp, fill)
	if err == nil {
		err = os.Rename(temp.Name(), target)
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // The first error is the one to report.
	}
	return err
}

// createTemp creates the empty file that will take the place of target.
func createTemp(target string) (*os.File, error) {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	path := target + TempSuffix
	// A killed process may have left this file behind, with another owner or other permissions.
	if err := os.Remove(path); errors.Is(err, fs.ErrPermission) {
		return nil, err
	}
	old, err := os.Stat(target)
	if err != nil {
		return os.OpenFile(path, flags, 0o666)
	}
	temp, err := os.OpenFile(path, flags, old.Mode().Perm())
	if err != nil {
		return nil, err
	}
	keepOwner(temp, old)
	// This restores what the umask took away. A disk that has no permissions, such as FAT, may refuse it.
	_ = temp.Chmod(old.Mode().Perm())
	return temp, nil
}

func fillAndClose(file *os.File, fill func(io.Writer) error) error {
	err := fill(file)
	if err == nil {
		err = file.Sync()
	}
	closeErr := file.Close()
	return cmp.Or(err, closeErr)
}

// A CountingWriter counts the bytes that pass through it.
type CountingWriter struct {
	io.Writer
	Count int64
}

func (c *CountingWriter) Write(p []byte) (int, error) {
	n, err := c.Writer.Write(p)
	c.Count += int64(n)
	return n, err
}
