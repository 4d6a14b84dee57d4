package cli

// The kinds of value that flags take.

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
)

// A value is a flag that a function parses.
type value[T any] struct {
	target *T
	kind   string
	parse  func(string) (T, error)
	shown  string
}

func (v *value[T]) String() string { return v.shown }
func (v *value[T]) Type() string   { return v.kind }

func (v *value[T]) Set(text string) (err error) {
	*v.target, err = v.parse(strings.TrimSpace(text))
	return err
}

func parsedFlag[T any](c *cobra.Command, target *T, name, kind string, parse func(string) (T, error), usage string) {
	c.Flags().Var(&value[T]{target: target, kind: kind, parse: parse}, name, usage)
}

// choiceFlag adds a flag that takes one of a few names. Its default is the target's value.
func choiceFlag[Name ~string](c *cobra.Command, target *Name, name string, choices []Name, usage string) {
	parse := func(text string) (Name, error) { return choose(choices, text) }
	c.Flags().Var(&value[Name]{target, "NAME", parse, string(*target)}, name, usage+": "+join(choices, ", "))
	complete(c, name, choices, cobra.ShellCompDirectiveNoFileComp)
}

// listFlag is choiceFlag for several names, with commas between them or in flags of their own.
func listFlag[Name ~string](c *cobra.Command, target *[]Name, name string, choices []Name, usage string) {
	var chosen []Name
	parse := func(text string) ([]Name, error) {
		for word := range strings.SplitSeq(text, ",") {
			choice, err := choose(choices, strings.TrimSpace(word))
			if err != nil {
				return nil, err
			}
			chosen = append(chosen, choice)
		}
		return chosen, nil
	}
	c.Flags().Var(&value[[]Name]{target, "NAMES", parse, join(*target, ",")}, name, usage+", with commas between them: "+join(choices, ", "))
	_ = c.RegisterFlagCompletionFunc(name, func(_ *cobra.Command, _ []string, typed string) (words []string, _ cobra.ShellCompDirective) {
		for _, choice := range choices {
			words = append(words, typed[:strings.LastIndex(typed, ",")+1]+string(choice))
		}
		return words, cobra.ShellCompDirectiveNoFileComp
	})
}

func choose[Name ~string](choices []Name, text string) (Name, error) {
	if name := Name(strings.ToLower(text)); slices.Contains(choices, name) {
		return name, nil
	}
	return "", errors.New("use one of " + join(choices, ", "))
}

func wordsOf[Name ~string](names []Name) (words []string) {
	for _, name := range names {
		words = append(words, string(name))
	}
	return words
}

func join[Name ~string](names []Name, separator string) string {
	return strings.Join(wordsOf(names), separator)
}

func complete[Name ~string](c *cobra.Command, flag string, choices []Name, directive cobra.ShellCompDirective) {
	_ = c.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(wordsOf(choices), directive)) // the flag exists
}

// parseTime takes a bare number as seconds.
func parseTime(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	limit, err := time.ParseDuration(text)
	if err != nil || limit < 0 {
		return 0, errors.New("write a time such as 500ms, 30s or 2h, or 0 for no limit")
	}
	return limit, nil
}

func parseCount(text string) (int64, error) {
	count, err := strconv.ParseFloat(text, 64)
	if err != nil || count < 0 || count >= math.MaxInt64 || count != math.Trunc(count) {
		return 0, errors.New("write a whole number such as 5000 or 1e9, or 0 for no limit")
	}
	return int64(count), nil
}

// parseBytes refuses commas, since "1,5G" would read as 15 GB.
func parseBytes(text string) (int64, error) {
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes == 0 || bytes > math.MaxInt64/2 || strings.Contains(text, ",") {
		return 0, errors.New("write a size above 0, such as 500MB or 1.5GiB, with no comma")
	}
	return int64(bytes), nil
}

func parseWeight(text string) (float64, error) {
	weight, err := strconv.ParseFloat(text, 64)
	if err != nil || !(1 <= weight && weight <= tilestar.MaxWeight) {
		return 0, fmt.Errorf("write a number from 1 to %d", tilestar.MaxWeight)
	}
	return weight, nil
}

func parseThreads(text string) (int, error) {
	threads, err := strconv.Atoi(text)
	if err != nil || threads < 0 || threads > tilestar.MaxThreads {
		return 0, fmt.Errorf("write a whole number from 1 to %d", tilestar.MaxThreads)
	}
	return threads, nil
}
