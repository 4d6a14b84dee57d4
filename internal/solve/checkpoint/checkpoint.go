// Package checkpoint keeps the state of a search, or of a batch of them, in a file.
//
// The file has the frame of package store, and this payload:
//
//	| nodes of stopped best-first searches ... | index | offset of the index: 8 |
//
// The index is JSON values: the [Settings], then a [Record] for each board in input order.
package checkpoint

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/tilestar/tilestar/internal/platform/store"
	"github.com/tilestar/tilestar/puzzle"
)

var label = store.Label{Key: "checkpoint", Version: 1}

// Changes reach the disk after a delay, so that a fast batch does not write for each
// board. For a file that is slow to write, it grows.
const writeDelay, longestDelay = 2 * time.Second, 30 * time.Second

// ErrRefused marks the errors for a file that cannot be resumed, and is left untouched.
var ErrRefused = errors.New("cannot use the checkpoint")

// A File is an open checkpoint. It is safe for concurrent use.
type File struct {
	path     string
	settings Settings
	unlock   func()
	warn     func(error)

	mu      sync.Mutex
	records []Record
	saved   *store.File // holds the records' nodes
	dirty   bool
	timer   *time.Timer
	delay   time.Duration
}

// Open locks the checkpoint at path, and reads it if it exists. A write that
// fails in the background is reported to warn, and tried again later.
func Open(path string, settings Settings, warn func(error)) (*File, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // a link is not to be replaced
	}
	f := &File{path: path, settings: settings, warn: warn, delay: writeDelay}
	var err error
	if f.unlock, err = store.TryLock(path); err != nil {
		return nil, f.refuse(store.Cause(err))
	}
	if err := f.read(); err != nil && !errors.Is(err, fs.ErrNotExist) {
		f.release()
		return nil, f.refuse(store.Cause(err))
	}
	return f, nil
}

func (f *File) refuse(cause error) error {
	return fmt.Errorf("%w %s: %w; name another file to start afresh", ErrRefused, f.path, cause)
}

func (f *File) read() (err error) {
	if f.saved, err = store.Open(f.path, label); err != nil {
		return err
	}
	if err := f.saved.Verify(); err != nil {
		return err
	}
	payload, end := f.saved.Payload, f.saved.Payload.Size()-8
	var offset int64
	if binary.Read(io.NewSectionReader(payload, end, 8), binary.LittleEndian, &offset) != nil {
		return store.ErrDamaged
	}
	index := json.NewDecoder(io.NewSectionReader(payload, offset, end-offset))
	var settings Settings
	if index.Decode(&settings) != nil {
		return store.ErrDamaged
	}
	if settings != f.settings {
		return fmt.Errorf("it belongs to another search: %v, not %v", settings, f.settings)
	}
	for index.More() {
		var r Record
		if index.Decode(&r) != nil {
			return store.ErrDamaged
		}
		f.records = append(f.records, r)
	}
	return nil
}

// NoBoard is the fingerprint of a bad line. It matches any, so that the line can be mended.
const NoBoard = ""

// Fingerprint names a start and a goal.
func Fingerprint(start, goal puzzle.Board) string {
	sum := sha256.Sum256([]byte(start.String() + "\n" + goal.String()))
	return hex.EncodeToString(sum[:12])
}

// Len returns the number of boards that the checkpoint knows.
func (f *File) Len() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.records)
}

// Match returns an error unless the input's boards begin with those of the checkpoint.
func (f *File) Match(fingerprints []string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(fingerprints) < len(f.records) {
		return f.refuse(fmt.Errorf("it belongs to another problem: it has %d boards, and the input %d", len(f.records), len(fingerprints)))
	}
	for i, r := range f.records {
		if r.Board != fingerprints[i] && r.Board != NoBoard && fingerprints[i] != NoBoard {
			return f.refuse(fmt.Errorf("it belongs to another problem: board %d has another start or goal", i+1))
		}
	}
	return nil
}

// Enrol records the board at a position of the input, which has matched or is the first past the known ones.
func (f *File) Enrol(position int, fingerprint string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if position == len(f.records) {
		f.records = append(f.records, Record{})
	}
	if fingerprint != NoBoard {
		f.records[position].Board = fingerprint
	}
}

// Get returns the record of an enrolled board.
func (f *File) Get(position int) Record {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.records[position]
}

// Put replaces the record of an enrolled board. It reaches the disk soon.
func (f *File) Put(position int, r Record) {
	f.mu.Lock()
	defer f.mu.Unlock()
	r.Board = f.records[position].Board
	f.records[position], f.dirty = r, true
	if f.timer == nil {
		f.timer = time.AfterFunc(f.delay, f.writeLate)
	}
}

func (f *File) writeLate() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.timer = nil; f.dirty {
		began := time.Now()
		if err := f.write(f.records, -1, nil); err != nil {
			f.warn(err)
		}
		f.delay = min(max(10*time.Since(began), writeDelay), longestDelay)
	}
}

// PutNodes is [File.Put] for a best-first search. It writes at once, while the nodes exist.
func (f *File) PutNodes(position int, r Record, save func(io.Writer) error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	records := slices.Clone(f.records)
	r.Board = records[position].Board
	records[position] = r
	return f.write(records, position, save)
}

// LoadNodes calls load with the nodes that were saved for a board, if there are any.
func (f *File) LoadNodes(position int, load func(r io.Reader, size int64) error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if nodes := f.records[position].Nodes; nodes != nil {
		return load(io.NewSectionReader(f.saved.Payload, nodes.Offset, nodes.Size), nodes.Size)
	}
	return nil
}

// write replaces the file with the records, of which the one at fresh has new nodes.
func (f *File) write(records []Record, fresh int, save func(io.Writer) error) error {
	moved := map[int]*Section{}
	err := store.Write(f.path, label, func(w io.Writer) error {
		out := &store.CountingWriter{Writer: w}
		for i, r := range records {
			offset := out.Count
			var err error
			if i == fresh {
				err = save(out)
			} else if r.Nodes != nil {
				_, err = io.Copy(out, io.NewSectionReader(f.saved.Payload, r.Nodes.Offset, r.Nodes.Size))
			}
			if err != nil {
				return err
			}
			if out.Count > offset {
				moved[i] = &Section{offset, out.Count - offset}
			}
		}
		f.closeSaved() // Windows cannot replace a file that is open
		return writeIndex(w, f.settings, records, moved, out.Count)
	})
	if err == nil {
		for i := range records {
			records[i].Nodes = moved[i]
		}
		f.records, f.dirty = records, false
	}
	if f.saved == nil && slices.ContainsFunc(f.records, func(r Record) bool { return r.Nodes != nil }) {
		var openErr error
		if f.saved, openErr = store.Open(f.path, label); openErr != nil {
			err = errors.Join(err, openErr)
			f.forgetNodes()
		}
	}
	if err != nil {
		return fmt.Errorf("cannot save the checkpoint %s: %w; make room there, or name another file", f.path, store.Cause(err))
	}
	return nil
}

func writeIndex(w io.Writer, settings Settings, records []Record, nodes map[int]*Section, offset int64) error {
	buffered := bufio.NewWriter(w)
	index := json.NewEncoder(buffered)
	err := index.Encode(settings)
	for i := 0; i < len(records) && err == nil; i++ {
		r := records[i]
		r.Nodes = nodes[i]
		err = index.Encode(r)
	}
	return errors.Join(err, binary.Write(buffered, binary.LittleEndian, offset), buffered.Flush())
}

// forgetNodes makes the best-first searches start again, when their nodes are lost.
func (f *File) forgetNodes() {
	for i, r := range f.records {
		if r.Nodes != nil {
			f.records[i] = Record{Board: r.Board}
		}
	}
}

func (f *File) closeSaved() {
	if f.saved != nil {
		f.saved.Close()
		f.saved = nil
	}
}

func (f *File) release() {
	f.closeSaved()
	f.unlock()
}

// Close writes any changes, and unlocks the file.
func (f *File) Close() (err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.timer != nil {
		f.timer.Stop()
	}
	if f.dirty {
		err = f.write(f.records, -1, nil)
	}
	f.dirty = false
	f.release()
	return err
}
