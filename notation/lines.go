package notation

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLineBytes is the length of the longest line that a [Reader] takes: several
// times that of the largest start and goal together.
const MaxLineBytes = 4 << 20

// lines is the first stage of reading: text, without comments or empty lines.
type lines struct {
	scanner *bufio.Scanner
	number  int
	held    *line
	stopped bool
}

type line struct {
	number   int
	text     string
	afterGap bool // an empty line came before it
}

func newLines(input io.Reader) *lines {
	scanner := bufio.NewScanner(transform.NewReader(input, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(nil, MaxLineBytes)
	scanner.Split(scanLines)
	return &lines{scanner: scanner}
}

// scanLines ends a line at LF, CRLF or CR.
func scanLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	line, _, _ := bytes.Cut(data, []byte("\n"))
	if end := bytes.IndexByte(line, '\r'); end >= 0 && end+1 < len(line) {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (s *lines) next() (line, bool) {
	if held := s.held; held != nil {
		s.held = nil
		return *held, true
	}
	gap := false
	for !s.stopped && s.scanner.Scan() {
		s.number++
		text := s.scanner.Text()
		content := strings.TrimFunc(text, isSeparator)
		if content != "" && !isComment(content) {
			return line{s.number, text, gap}, true
		}
		gap = gap || content == ""
	}
	s.stopped = true // another Scan would return the part of a line before an error
	return line{}, false
}

// A spreadsheet's failed cell looks like a comment, and would hide its whole row.
var failedCell = regexp.MustCompile(`^#(N/A\b|[A-Z][A-Z/0]+[!?])`)

// isComment reports whether text begins with a comment or a Markdown fence.
func isComment(text string) bool {
	return strings.HasPrefix(text, "#") && !failedCell.MatchString(text) || strings.HasPrefix(text, "```")
}

// unread makes l the next line again.
func (s *lines) unread(l line) { s.held = &l }

func (s *lines) err() error {
	if errors.Is(s.scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: it is longer than the limit of %d bytes", s.number+1, MaxLineBytes)
	}
	return s.scanner.Err()
}
