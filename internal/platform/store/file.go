// Package store reads and writes the files that tilestar keeps. They share one
// frame, with little-endian numbers:
//
//	| "tilestar" | version: 4 | key length: 4 | key | zeros to a multiple of 64 |
//	| payload | payload length: 8 | CRC-32 of all before it: 4 |
//
// The key says what the file holds, so a renamed file is noticed.
package store

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
)

const (
	magic        = "tilestar"
	fixedBytes   = len(magic) + 8
	trailerBytes = 12

	// TempSuffix ends the name of a file that is still being written.
	TempSuffix = ".partial"
)

// The ways in which a file can be unfit.
var (
	ErrForeign = errors.New("it is not a tilestar file")
	ErrNewer   = errors.New("it was written by a newer version of tilestar")
	ErrKey     = errors.New("it holds something else")
	ErrDamaged = errors.New("it is damaged or cut short")
)

// A Label says what a file holds, and in which version of that format.
type Label struct {
	Key     string
	Version uint32
}

func (l Label) header() []byte {
	header := binary.LittleEndian.AppendUint32([]byte(magic), l.Version)
	header = binary.LittleEndian.AppendUint32(header, uint32(len(l.Key)))
	header = append(header, l.Key...)
	return append(header, make([]byte, -len(header)&63)...)
}

// Write replaces the file at path with the payload that fill writes. Callers hold the file's [Lock].
func Write(path string, label Label, fill func(io.Writer) error) error {
	return Replace(path, func(file io.Writer) error {
		checksum := crc32.NewIEEE()
		out := bufio.NewWriter(io.MultiWriter(file, checksum))
		payload := &CountingWriter{Writer: out}
		_, _ = out.Write(label.header()) // Flush reports any error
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

// Replace writes any file whole or not at all.
func Replace(path string, fill func(io.Writer) error) error {
	file, err := os.Create(path + TempSuffix)
	if err != nil {
		return err
	}
	if err = cmp.Or(fill(file), file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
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

// A File is an open file whose label and length are right.
type File struct {
	Payload  *io.SectionReader
	file     *os.File
	size     int64
	checksum uint32
}

// Open opens a file and checks all but its checksum.
func Open(path string, label Label) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{file: file}
	if err := f.readFrame(label); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (f *File) readFrame(label Label) error {
	info, err := f.file.Stat()
	if err != nil {
		return err
	}
	f.size = info.Size()
	want := label.header()
	header := make([]byte, len(want))
	n, err := f.file.ReadAt(header, 0)
	if err != nil && err != io.EOF {
		return err
	}
	length := f.size - int64(len(want)) - trailerBytes
	switch version := binary.LittleEndian.Uint32(header[len(magic):]); {
	case !bytes.HasPrefix(want, header[:min(n, len(magic))]):
		return ErrForeign
	case n >= fixedBytes && version > label.Version:
		return fmt.Errorf("%w (format %d; this one reads %d)", ErrNewer, version, label.Version)
	case length < 0 || version != label.Version:
		return ErrDamaged
	case !bytes.Equal(header, want):
		return ErrKey
	}
	var trailer [trailerBytes]byte
	if _, err := f.file.ReadAt(trailer[:], f.size-trailerBytes); err != nil {
		return err
	}
	if binary.LittleEndian.Uint64(trailer[:]) != uint64(length) {
		return ErrDamaged
	}
	f.checksum = binary.LittleEndian.Uint32(trailer[8:])
	f.Payload = io.NewSectionReader(f.file, int64(len(want)), length)
	return nil
}

// Verify reads the whole file, in little memory, and checks its checksum.
func (f *File) Verify() error {
	checksum := crc32.NewIEEE()
	if _, err := io.Copy(checksum, io.NewSectionReader(f.file, 0, f.size-crc32.Size)); err != nil {
		return err
	}
	if checksum.Sum32() != f.checksum {
		return ErrDamaged
	}
	return nil
}

// Close closes the file. A mapping of it stays valid.
func (f *File) Close() { _ = f.file.Close() } // it was only read

// Cause drops the name of a file from an error, for a message that has its own.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
