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

// Readings are tried on at most this much of the input.
const sampleBytes = 2 * MaxLineBytes

// lines is the first stage of reading: text, without comments, rules or empty lines.
type lines struct {
	scanner *bufio.Scanner
	number  int
	stopped bool

	sample []line // the first lines, which each trial reads again
	size   int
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
	gap := false
	for !s.stopped && s.scanner.Scan() {
		s.number++
		text := s.scanner.Text()
		content := strings.TrimFunc(text, isSeparator)
		if content != "" && !isComment(content) && !isRule(content) {
			return line{s.number, text, gap}, true
		}
		gap = gap || content == ""
	}
	s.stopped = true // another Scan would return the part of a line before an error
	return line{}, false
}

// A spreadsheet's failed cell looks like a comment, and would hide its whole row.
var failedCell = regexp.MustCompile(`^#(N/A\b|[A-Z][A-Z/0]+[!?])`)

var slashComment = regexp.MustCompile(`^//.*\pL\pL`)

// isComment reports whether text begins with a comment or a Markdown fence.
func isComment(text string) bool {
	return strings.HasPrefix(text, "#") && !failedCell.MatchString(text) || strings.HasPrefix(text, "```") ||
		strings.HasPrefix(text, "//") && slashComment.MatchString(text)
}

// isRule reports whether text is a line of a box or of a Markdown table.
func isRule(text string) bool {
	return len(text) > 2 && !strings.ContainsFunc(text, func(c rune) bool { return !isBox(c) && !strings.ContainsRune("+-=_:| ", c) })
}

func isBox(c rune) bool { return '\u2500' <= c && c <= '\u257f' }

// A cursor reads the lines from the start. That of a trial keeps them for the next one.
type cursor struct {
	*lines
	trial bool
	at    int
	held  *line
	cut   bool // a trial has reached the end of the sample, but not of the input
}

func (c *cursor) next() (line, bool) {
	const lineOverhead = 64
	switch held := c.held; {
	case held != nil:
		c.held = nil
		return *held, true
	case c.at < len(c.sample):
		c.at++
		return c.sample[c.at-1], true
	case c.trial && c.size > sampleBytes:
		c.cut = true
		return line{}, false
	}
	l, ok := c.lines.next()
	if ok && c.trial {
		c.sample, c.size, c.at = append(c.sample, l), c.size+len(l.text)+lineOverhead, c.at+1
	}
	return l, ok
}

// unread makes l the next line again.
func (c *cursor) unread(l line) { c.held = &l }

func (s *lines) err() error {
	if errors.Is(s.scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: it is longer than the limit of %d bytes", s.number+1, MaxLineBytes)
	}
	return s.scanner.Err()
}
