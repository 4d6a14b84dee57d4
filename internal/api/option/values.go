package option

// The kinds of value, as text. Spaces around a value do not count, except in [Text].

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

// Choice reads one of some names, in either case.
func Choice[Name ~string](choices []Name, text string) (Name, error) {
	if name := Name(strings.ToLower(strings.TrimSpace(text))); slices.Contains(choices, name) {
		return name, nil
	}
	return "", errors.New("use one of " + Join(choices, ", "))
}

// Words returns names as strings.
func Words[Name ~string](names []Name) (words []string) {
	for _, name := range names {
		words = append(words, string(name))
	}
	return words
}

// Join lists names.
func Join[Name ~string](names []Name, separator string) string {
	return strings.Join(Words(names), separator)
}

// WholeGoal returns the board of a goal, for the work that has no start and takes no classes.
func WholeGoal(goal notation.Goal) (puzzle.Board, error) {
	board, classes, err := goal.Alone()
	if err == nil && !classes.IsZero() {
		return puzzle.Board{}, fmt.Errorf("this work %w: use a goal in which each tile has its own number and cell", tilestar.ErrClasses)
	}
	return board, err
}

// Text takes any text as it is.
func Text(text string) (string, error) { return text, nil }

// List reads a JSON array of words, or text with commas between them.
func List(text string) (words []string) {
	if json.Unmarshal([]byte(text), &words) != nil {
		return strings.Split(text, ",")
	}
	return words
}

// moveOrder reads the four moves in some order.
func moveOrder(text string) (string, error) {
	text = strings.TrimSpace(text)
	_, err := search.ParseMoveOrder(text)
	return text, err
}

// wholeNumber reads a number as Go writes one.
func wholeNumber(text string) (int, error) {
	number, err := strconv.ParseInt(strings.TrimSpace(text), 0, 0)
	if err != nil {
		return 0, errors.New("write a whole number")
	}
	return int(number), nil
}

// Time takes a bare number as seconds.
func Time(text string) (time.Duration, error) {
	text = strings.TrimSpace(text)
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	limit, err := time.ParseDuration(text)
	if err != nil || limit < 0 {
		return 0, errors.New("write a time such as 500ms, 30s or 2h, or 0 for no limit")
	}
	return limit, nil
}

// Count reads a whole number, such as 5000 or 1e9.
func Count(text string) (int64, error) {
	count, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || count < 0 || count >= math.MaxInt64 || count != math.Trunc(count) {
		return 0, errors.New("write a whole number such as 5000 or 1e9, or 0 for no limit")
	}
	return int64(count), nil
}

// between returns a reader of counts that lie in a range.
func between(least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		count, err := Count(text)
		if err != nil || count < int64(least) || count > int64(most) {
			return 0, fmt.Errorf("write a whole number from %d to %d", least, most)
		}
		return int(count), nil
	}
}

// Seed reads the seed of some random choices.
func Seed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("write a whole number from 0 to %d", uint64(math.MaxUint64))
	}
	return seed, nil
}

// Bytes refuses commas, since "1,5G" would read as 15 GB.
func Bytes(text string) (int64, error) {
	bytes, err := humanize.ParseBytes(strings.TrimSpace(text))
	if err != nil || bytes == 0 || bytes > math.MaxInt64/2 || strings.Contains(text, ",") {
		return 0, errors.New("write a size above 0, such as 500MB or 1.5GiB, with no comma")
	}
	return int64(bytes), nil
}

// Weight reads the weight of a heuristic.
func Weight(text string) (float64, error) {
	weight, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(1 <= weight && weight <= tilestar.MaxWeight) {
		return 0, fmt.Errorf("write a number from 1 to %d", tilestar.MaxWeight)
	}
	return weight, nil
}

// Threads reads a number of threads.
func Threads(text string) (int, error) {
	threads, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || threads < 0 || threads > tilestar.MaxThreads {
		return 0, fmt.Errorf("write a whole number from 1 to %d", tilestar.MaxThreads)
	}
	return threads, nil
}

// Lengths reads "20" or "10-60".
func Lengths(text string) (*tilestar.LengthRange, error) {
	firstText, lastText, isRange := strings.Cut(text, "-")
	if !isRange {
		lastText = firstText
	}
	first, firstErr := Count(firstText)
	last, lastErr := Count(lastText)
	if firstErr != nil || lastErr != nil || max(first, last) > tilestar.MaxScrambleLength {
		return nil, fmt.Errorf("write a whole number from 0 to %d, or a range such as 10-60", tilestar.MaxScrambleLength)
	}
	return &tilestar.LengthRange{First: int(first), Last: int(last)}, nil
}

// Weights reads a JSON array of weights, or text with commas between them.
func Weights(text string) (weights []float64, err error) {
	for word := range strings.SplitSeq(strings.Trim(text, "[] \n"), ",") {
		weight, err := Weight(strings.Trim(word, "\" \n"))
		if err != nil {
			return nil, fmt.Errorf("%w, or several with commas between them", err)
		}
		weights = append(weights, weight)
	}
	return weights, nil
}
