package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"baton/engine/text"
)

// The annotations that checkUsage and flagMistake read.
const (
	// excludes is a flag's: the flags that it cannot go with.
	excludes = "excludes"
	// strayFlagHint is a command's: what to do about an unknown flag that follows an argument.
	strayFlagHint = "stray-flag-hint"
)

// mustGive marks flags as required.
func mustGive(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		_ = cmd.MarkFlagRequired(name) // each has just been declared
		cmd.Flag(name).Usage += " (required)"
	}
}

// exclusive lets a command line have only one of the flags.
func exclusive(cmd *cobra.Command, names ...string) {
	for i, name := range names {
		_ = cmd.Flags().SetAnnotation(name, excludes, slices.Concat(cmd.Flag(name).Annotations[excludes], names[i+1:]))
	}
}

// checkUsage makes cmd refuse a command line that it cannot take.
// A command with no Args of its own takes the arguments that its Use names.
func (a *app) checkUsage(cmd *cobra.Command) {
	check := cmd.Args
	if check == nil {
		check = argsOfUse
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		a.command = cmd
		return cmp.Or(checkOrder(cmd, a.args), check(cmd, args), checkGiven(cmd))
	}
}

// placeholders returns the arguments in a command's Use, such as PACK, [GATE] and FILE....
func placeholders(cmd *cobra.Command) []string { return strings.Fields(cmd.Use)[1:] }

func argsOfUse(cmd *cobra.Command, args []string) error {
	names, path := placeholders(cmd), cmd.CommandPath()
	for i, name := range names {
		if strings.HasPrefix(name, "[") {
			break
		}
		if i >= len(args) || strings.TrimSpace(args[i]) == "" {
			return withExample(cmd, "", fmt.Errorf("%s needs %s", path, strings.TrimSuffix(name, "...")))
		}
	}
	switch {
	case len(args) <= len(names) || strings.Contains(cmd.Use, "..."):
		return nil
	case len(names) == 0:
		return withExample(cmd, "", fmt.Errorf("%s takes no arguments, but got %q", path, args[0]))
	}
	return withExample(cmd, "", fmt.Errorf("%s takes %s, so %q is one argument too many", path, strings.Join(names, " "), args[len(names)]))
}

// oneText checks the argument of a command that takes one text, which is easily left unquoted.
func oneText(cmd *cobra.Command, args []string) error {
	if len(args) > 1 {
		err := fmt.Errorf("%s takes one %s, but got %d arguments", cmd.CommandPath(), strings.ToLower(strings.Trim(placeholders(cmd)[0], "[]")), len(args))
		return withHint(err, "put it in quotes: %s '%s'", cmd.CommandPath(), text.Clip(strings.Join(args, " "), 60))
	}
	return argsOfUse(cmd, args)
}

func checkGiven(cmd *cobra.Command) error {
	var missing []string
	var clashes []error
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Annotations[cobra.BashCompOneRequiredFlag] != nil && !flag.Changed {
			missing = append(missing, "--"+flag.Name)
		}
		for _, other := range flag.Annotations[excludes] {
			if flag.Changed && cmd.Flags().Changed(other) {
				clashes = append(clashes, fmt.Errorf("--%s does not go with --%s", flag.Name, other))
			}
		}
	})
	if len(missing) > 0 {
		return withExample(cmd, missing[0], fmt.Errorf("%s needs %s", cmd.CommandPath(), series(missing, "and")))
	}
	if len(clashes) > 0 {
		return withHint(errors.Join(clashes...), "leave one of them out")
	}
	return nil
}

// withExample gives err, as its hint, the command's first example that holds a word.
func withExample(cmd *cobra.Command, word string, err error) error {
	for line := range strings.Lines(cmd.Example) {
		if word == "" || slices.Contains(strings.Fields(line), word) {
			return withHint(err, "for example: %s", strings.TrimSpace(line))
		}
	}
	return err
}
