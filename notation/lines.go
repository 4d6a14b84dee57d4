package notation

// The first stage of reading: bytes to numbered lines, of which the first can be read again.

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLineBytes is the length of the longest line that a [Reader] takes: several
// times that of the largest start and goal together.
const MaxLineBytes = 4 << 20

const (
	// Readings are tried on at most this much of the input.
	maxSampleBytes = 2 * MaxLineBytes
	// A line that is kept takes about this much memory beside its text.
	lineOverhead = 64
)

var errLongLine = limitErrorf("it is longer than the limit of %d bytes", MaxLineBytes)

type line struct {
	number int
	text   string
}

// lines is the text of the input.
type lines struct {
	scanner     *bufio.Scanner
	number      int    // of the last line that was scanned
	searched    int    // how much of the scanner's buffer is known to hold no line end
	arrived     []byte // what the scanner holds after the last line
	stopped     bool
	commentLine int // where a comment that is still open began; 0 if there is none

	sample      []line // the first lines, which each trial reads again
	sampleBytes int
	triedBytes  int // that trials have read again, and an overhead for their words
}

func newLines(input io.Reader) *lines {
	s := &lines{scanner: bufio.NewScanner(transform.NewReader(input, unicode.BOMOverride(transform.Nop)))}
	s.scanner.Buffer(nil, MaxLineBytes)
	s.scanner.Split(s.split)
	return s
}

// split ends a line at LF, CRLF or CR.
func (s *lines) split(data []byte, atEOF bool) (advance int, text []byte, err error) {
	fresh, _, hasLF := bytes.Cut(data[s.searched:], []byte("\n"))
	switch cr := bytes.IndexByte(fresh, '\r'); {
	case cr >= 0 && cr+1 < len(fresh):
		text = data[:s.searched+cr]
		advance = len(text) + 1
	case hasLF || atEOF:
		advance, text, err = bufio.ScanLines(data, atEOF)
	default:
		s.searched = max(len(data)-1, 0) // The last byte may be a CR.
		return 0, nil, nil
	}
	s.searched = 0
	s.arrived = data[advance:]
	return advance, text, err
}

func (s *lines) scan() (line, bool) {
	// After an error, another Scan would return a part of a line.
	if s.stopped || !s.scanner.Scan() {
		s.stopped = true
		s.arrived = nil
		return line{}, false
	}
	s.number++
	return line{number: s.number, text: s.withoutBlockComment(s.scanner.Text())}, true
}

// withoutBlockComment returns what a line has outside a comment that begins a line with /* and goes on below it.
func (s *lines) withoutBlockComment(text string) string {
	if s.commentLine == 0 {
		opensComment := strings.HasPrefix(strings.TrimLeft(text, " \t"), "/*") && !strings.Contains(text, "*/")
		if !opensComment {
			return text
		}
		s.commentLine = s.number
	}
	_, rest, isClosed := strings.Cut(text, "*/")
	if isClosed {
		s.commentLine = 0
	}
	return rest
}

// nextArrived returns the next line that is not empty, as far as it can be had without waiting.
func (s *lines) nextArrived() string {
	text := bytes.TrimSpace(s.arrived)
	if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
		text = text[:end]
	}
	return string(text)
}

// failure returns the record for an input that cannot be read to its end.
func (s *lines) failure() (Record, bool) {
	err := s.scanner.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return Record{Line: s.number + 1, Err: errLongLine}, true
	}
	if err == nil && s.stopped && s.commentLine > 0 {
		return Record{Line: s.commentLine, Err: errors.New(`the comment that "/*" begins is never closed`)}, true
	}
	return Record{Err: err}, err != nil
}

// A cursor reads the lines from some line of the sample on. The cursor of a trial adds new lines to the sample.
type cursor struct {
	lines    *lines
	isTrial  bool
	at       int    // in the sample
	returned []line // to be read again, the last one first
	isCut    bool   // A trial has reached the end of the sample, but not of the input.
}

func (c *cursor) next() (line, bool) {
	if last := len(c.returned) - 1; last >= 0 {
		l := c.returned[last]
		c.returned = c.returned[:last]
		return l, true
	}
	s := c.lines
	if c.at < len(s.sample) {
		s.triedBytes += len(s.sample[c.at].text)
		c.at++
		return s.sample[c.at-1], true
	}
	if c.isTrial && s.sampleBytes > maxSampleBytes {
		c.isCut = true
		return line{}, false
	}
	l, ok := s.scan()
	if ok && c.isTrial {
		s.sample = append(s.sample, l)
		s.sampleBytes += len(l.text) + lineOverhead
		c.at++
	}
	return l, ok
}

// unread makes some lines the next ones again.
func (c *cursor) unread(again ...line) {
	for _, l := range slices.Backward(again) {
		c.returned = append(c.returned, l)
	}
}

// A feed gives lines to a decoder of the standard library. Each Read stays within one line, so the
// decoder takes no more lines than its record has, and those can be read again if the record is bad.
type feed struct {
	source *cursor
	given  []line // for this record
	bytes  int    // in those
	rest   string // of the last line given
	inLine bool   // The end of that line is still to be given.
}

// begin starts a record with its first line.
func (f *feed) begin(first line) {
	*f = feed{source: f.source, given: append(f.given[:0], first), rest: first.text, inLine: true}
}

func (f *feed) Read(buffer []byte) (int, error) {
	if !f.inLine {
		if f.bytes > MaxLineBytes {
			return 0, errLongLine
		}
		l, ok := f.source.next()
		if !ok {
			return 0, io.EOF
		}
		f.given = append(f.given, l)
		f.rest = l.text
		f.inLine = true
	}
	count := copy(buffer, f.rest)
	f.rest = f.rest[count:]
	if count < len(buffer) {
		buffer[count] = '\n'
		count++
		f.inLine = false
	}
	f.bytes += count
	return count, nil
}
