package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// flagMistake words what pflag could not parse.
func (a *app) flagMistake(cmd *cobra.Command, err error) error {
	a.command = cmd
	if words := cmd.Flags().Args(); len(words) > 0 && cmd.HasSubCommands() {
		if err := cmd.Args(cmd, words); err != nil {
			return err // the flag is that of a command whose name is wrong
		}
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			return unknownFlag(cmd, "-", letters)
		}
		return unknownFlag(cmd, "--", unknown.GetSpecifiedName())
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		flag := bare.GetFlag()
		value, usage := pflag.UnquoteUsage(flag)
		return withHint(fmt.Errorf("--%s needs a value", flag.Name), "--%s %s: %s", flag.Name, value, usage)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return invalidValue(cmd, invalid)
	}
	if syntax, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return withHint(fmt.Errorf("%q is not a flag", syntax.GetSpecifiedFlag()), "put -- before an argument that starts with a dash")
	}
	return err
}

func unknownFlag(cmd *cobra.Command, dashes, name string) error {
	err := fmt.Errorf("%s has no flag %q", cmd.CommandPath(), dashes+name)
	if strings.ContainsAny(name, " \n") {
		return withHint(err, "put -- before an argument that starts with a dash")
	}
	if hint := cmd.Annotations[strayFlagHint]; hint != "" && cmd.Flags().NArg() > 0 {
		return withHint(err, "%s", hint)
	}
	name = strings.ToLower(name)
	// Fewer edits make a better guess; a flag whose name starts with the word, or the other way round, counts as one.
	near, least := "", min(3, len(name)/2+1)
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		edits := levenshtein.ComputeDistance(name, flag.Name)
		if len(name) > 2 && (strings.HasPrefix(flag.Name, name) || strings.HasPrefix(name, flag.Name)) {
			edits = min(edits, 1)
		}
		if edits < least && !flag.Hidden {
			near, least = flag.Name, edits
		}
	})
	switch {
	case near != "":
		return withHint(err, "did you mean --%s?", near)
	case slices.Contains([]string{"format", "output"}, name):
		return withHint(err, "--json prints JSON")
	case slices.Contains([]string{"yes", "y"}, name):
		return withHint(err, "baton asks for no confirmation, so leave it out")
	}
	return err
}

// wanted is the error of a flag's value: what the flag takes in its place.
type wanted string

func (w wanted) Error() string { return "it takes " + string(w) }

// wantedByType says what pflag's own kinds of value take.
var wantedByType = map[string]wanted{
	"bool":        "true or false",
	"int":         "a whole number",
	"intSlice":    "whole numbers",
	"uint":        "a whole number from 0 up",
	"uint16":      "a whole number from 0 to 65535",
	"float64":     "a number",
	"stringSlice": "values with commas between them, and no stray double quote",
}

func invalidValue(cmd *cobra.Command, invalid *pflag.InvalidValueError) error {
	flag := invalid.GetFlag()
	want, ok := errors.AsType[wanted](invalid)
	if !ok {
		if want, ok = wantedByType[flag.Value.Type()]; !ok {
			return invalid.Unwrap()
		}
	}
	return withExample(cmd, "--"+flag.Name, fmt.Errorf("--%s takes %s, not %q", flag.Name, string(want), invalid.GetValue()))
}
