package cli

// The kinds of value that flags take.

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar/internal/api/option"
)

// A parsedValue lets a flag set a variable, by a function that parses its text.
type parsedValue[T any] struct {
	target      *T
	parse       func(string) (T, error)
	kind        string // what the help calls the value
	defaultText string // what the help shows as the default, if anything
}

func (v *parsedValue[T]) String() string { return v.defaultText }
func (v *parsedValue[T]) Type() string   { return v.kind }

func (v *parsedValue[T]) Set(text string) (err error) {
	*v.target, err = v.parse(strings.TrimSpace(text))
	return err
}

// parsedFlag adds a flag whose text a function parses. Its usage must name any default.
func parsedFlag[T any](c *cobra.Command, target *T, name, kind string, parse func(string) (T, error), usage string) {
	c.Flags().Var(&parsedValue[T]{target: target, parse: parse, kind: kind}, name, usage)
}

// choiceFlag adds a flag that takes one of a few names. Its default is the target's value.
func choiceFlag[Name ~string](c *cobra.Command, target *Name, name string, choices []Name, usage string) {
	parse := func(text string) (Name, error) { return option.Choice(choices, text) }
	value := &parsedValue[Name]{target: target, parse: parse, kind: "NAME", defaultText: string(*target)}
	c.Flags().Var(value, name, usage+": "+option.Join(choices, ", "))
	addCompletions(c, name, choices, cobra.ShellCompDirectiveNoFileComp)
}

// listFlag is choiceFlag for several names, with commas between them or in flags of their own.
func listFlag[Name ~string](c *cobra.Command, target *[]Name, name string, choices []Name, usage string) {
	var chosen []Name // by all uses of the flag so far; it replaces the default
	parse := func(text string) ([]Name, error) {
		for word := range strings.SplitSeq(text, ",") {
			choice, err := option.Choice(choices, word)
			if err != nil {
				return nil, err
			}
			chosen = append(chosen, choice)
		}
		return chosen, nil
	}
	value := &parsedValue[[]Name]{target: target, parse: parse, kind: "NAMES", defaultText: option.Join(*target, ",")}
	c.Flags().Var(value, name, usage+", with commas between them: "+option.Join(choices, ", "))
	_ = c.RegisterFlagCompletionFunc(name, listCompletions(choices)) // It fails only for a flag that does not exist.
}

// listCompletions offers each choice as the last name of a list.
func listCompletions[Name ~string](choices []Name) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		earlierNames := typed[:strings.LastIndex(typed, ",")+1]
		var lists []string
		for _, choice := range choices {
			lists = append(lists, earlierNames+string(choice))
		}
		return lists, cobra.ShellCompDirectiveNoFileComp
	}
}

// addCompletions has the shell offer some words for a flag.
func addCompletions[Name ~string](c *cobra.Command, flag string, words []Name, directive cobra.ShellCompDirective) {
	completions := cobra.FixedCompletions(option.Words(words), directive)
	_ = c.RegisterFlagCompletionFunc(flag, completions) // It fails only for a flag that does not exist.
}
