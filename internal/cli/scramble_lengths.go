package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tilestar/tilestar"
)

// A lengthRange is the value of scramble's --length: the lengths of the first board and the last. It may go down.
type lengthRange struct{ first, last int }

// parseLengthRange reads "20" or "10-60".
func parseLengthRange(text string) (*lengthRange, error) {
	firstText, lastText, isRange := strings.Cut(text, "-")
	if !isRange {
		lastText = firstText
	}
	first, firstIsValid := parseLength(firstText)
	last, lastIsValid := parseLength(lastText)
	if !firstIsValid || !lastIsValid {
		return nil, fmt.Errorf("write a whole number from 0 to %d, or a range such as 10-60", tilestar.MaxScrambleLength)
	}
	return &lengthRange{first: first, last: last}, nil
}

func parseLength(text string) (length int, isValid bool) {
	length, err := strconv.Atoi(strings.TrimSpace(text))
	return length, err == nil && 0 <= length && length <= tilestar.MaxScrambleLength
}

func (r lengthRange) greatest() int { return max(r.first, r.last) }

// at returns the length of the board at a position, from 0, when the range is spread over some boards.
func (r lengthRange) at(position, boards int64) int {
	direction := cmp.Compare(r.last, r.first)
	span := direction * (r.last - r.first)
	lengths := int64(span + 1)
	if boards > lengths {
		// Each length gets as many boards as any other, or one more.
		return r.first + direction*int(float64(position)*float64(lengths)/float64(boards))
	}
	// The boards are at even distances, with one at each end.
	gaps := int(max(boards-1, 1))
	return r.first + direction*(span*int(position)/gaps)
}
