package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/term"
)

const (
	// Work that ends sooner shows no progress bar.
	barDelay    = 500 * time.Millisecond
	barInterval = 80 * time.Millisecond
	barCells    = 20
)

// A console keeps results, notes and the progress bar out of each other's way.
// It is safe for concurrent use.
type console struct {
	stdout, stderr io.Writer
	began          time.Time

	mu      sync.Mutex
	drawn   time.Time
	visible bool
	err     error // the first from standard output
}

func newConsole(stdout, stderr io.Writer) *console {
	return &console{stdout: stdout, stderr: stderr, began: time.Now()}
}

// terminalWidth returns 0 for anything but a terminal.
func terminalWidth(stream any) int {
	file, ok := stream.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

// Write writes to standard output.
func (c *console) Write(text []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.visible && terminalWidth(c.stdout) > 0 {
		c.erase()
	}
	if c.err == nil {
		_, c.err = c.stdout.Write(text)
	}
	if c.err != nil {
		return 0, c.err
	}
	return len(text), nil
}

func (c *console) note(text string) { c.say("note: ", text) }
func (c *console) fail(text string) { c.say("tilestar: ", text) }

func (c *console) say(prefix, text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.erase()
	for line := range strings.Lines(text) {
		fmt.Fprintln(c.stderr, prefix+printable(strings.TrimSuffix(line, "\n")))
		prefix = ""
	}
}

// progress draws the bar, on a terminal. Where done is negative, the end is unknown and a mark goes to and fro.
func (c *console) progress(done float64, text func() string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	if now.Sub(c.began) < barDelay || now.Sub(c.drawn) < barInterval {
		return
	}
	c.drawn = now
	width := terminalWidth(c.stderr)
	if width == 0 {
		return
	}
	from, to := 0, int(min(done, 1)*barCells)
	if done < 0 {
		const mark, span = 3, barCells - 3
		from = int(now.Sub(c.began)/(2*barInterval)) % (2 * span)
		from = min(from, 2*span-from)
		to = from + mark
	}
	bar := strings.Repeat("-", from) + strings.Repeat("#", to-from) + strings.Repeat("-", barCells-to)
	line := []rune("[" + bar + "] " + printable(text()))
	fmt.Fprintf(c.stderr, "\r%s\x1b[K", string(line[:min(len(line), width-1)]))
	c.visible = true
}

// task shows the progress of work on tables.
func (c *console) task(name string, done float64) {
	c.progress(done, func() string { return fmt.Sprintf("%3.0f%% %s", 100*done, name) })
}

func (c *console) erase() {
	if c.visible {
		fmt.Fprint(c.stderr, "\r\x1b[K")
		c.visible = false
	}
}

// failure returns any error from standard output.
func (c *console) failure() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// close erases the bar.
func (c *console) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.erase()
}

// printable escapes whatever in a user's text could act on a terminal, as JSON would.
func printable(text string) string {
	var safe strings.Builder
	for _, c := range text {
		if unicode.IsControl(c) || unicode.Is(unicode.Bidi_Control, c) {
			fmt.Fprintf(&safe, `\u%04x`, c)
		} else {
			safe.WriteRune(c)
		}
	}
	return safe.String()
}
