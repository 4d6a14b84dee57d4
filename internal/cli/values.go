package cli

// The kinds of value that flags take.

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar/internal/api/option"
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
	parse := func(text string) (Name, error) { return option.Choice(choices, text) }
	c.Flags().Var(&value[Name]{target, "NAME", parse, string(*target)}, name, usage+": "+option.Join(choices, ", "))
	complete(c, name, choices, cobra.ShellCompDirectiveNoFileComp)
}

// listFlag is choiceFlag for several names, with commas between them or in flags of their own.
func listFlag[Name ~string](c *cobra.Command, target *[]Name, name string, choices []Name, usage string) {
	var chosen []Name
	parse := func(text string) ([]Name, error) {
		for word := range strings.SplitSeq(text, ",") {
			choice, err := option.Choice(choices, strings.TrimSpace(word))
			if err != nil {
				return nil, err
			}
			chosen = append(chosen, choice)
		}
		return chosen, nil
	}
	c.Flags().Var(&value[[]Name]{target, "NAMES", parse, option.Join(*target, ",")}, name, usage+", with commas between them: "+option.Join(choices, ", "))
	_ = c.RegisterFlagCompletionFunc(name, func(_ *cobra.Command, _ []string, typed string) (words []string, _ cobra.ShellCompDirective) {
		for _, choice := range choices {
			words = append(words, typed[:strings.LastIndex(typed, ",")+1]+string(choice))
		}
		return words, cobra.ShellCompDirectiveNoFileComp
	})
}

func complete[Name ~string](c *cobra.Command, flag string, choices []Name, directive cobra.ShellCompDirective) {
	_ = c.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(option.Words(choices), directive)) // the flag exists
}
