// Package stdio tells what is at the other end of a standard stream.
package stdio

import (
	"errors"
	"os"
	"slices"

	"golang.org/x/term"
)

// A terminal that does not tell its size is taken to have this many columns.
const usualWidth = 80

// TerminalWidth returns the number of columns of a terminal, or 0 if the stream is anything else.
func TerminalWidth(stream any) int {
	file, isFile := stream.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil || width <= 0 {
		return usualWidth
	}
	return width
}

// IsClosedPipe reports whether a write failed because the reader of a pipe has gone, as "head" does.
func IsClosedPipe(err error) bool {
	return slices.ContainsFunc(closedPipeErrors, func(closed error) bool { return errors.Is(err, closed) })
}
