package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
)

// noSuchCommand is the Args of a command that holds others, and so takes no argument.
func noSuchCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	path := cmd.CommandPath()
	if instead := lackedCommands[path+" "+args[0]]; instead != "" {
		return withHint(fmt.Errorf("%s %s is a command of agent-baton's that baton does not support", cmd.Name(), args[0]), "%s", instead)
	}
	err := fmt.Errorf("%q is not a command of %s", args[0], path)
	if !cmd.HasParent() && slices.Contains([]string{"off", "disable", "pause", "uninstall"}, args[0]) {
		return withHint(err, `baton init --remove takes the hooks out; with "mode": "observe" in .claude/baton.json, rules only warn`)
	}
	if near := nearCommands(cmd, strings.ToLower(args[0])); len(near) > 0 {
		return withHint(err, "did you mean %s?", series(near, "or"))
	}
	if cmd.HasParent() {
		return withHint(err, "its commands are %s", series(commandNames(cmd), "and"))
	}
	return err
}

// usualWords are what people type for a command, by the habit of other programs.
// They are no aliases, because the guard knows each command by its one name.
var usualWords = map[string][]string{
	"ls": {"list"}, "show": {"list"}, "rm": {"remove"}, "delete": {"remove"}, "uninstall": {"remove"},
	"add": {"install", "import", "trust"}, "new": {"init", "generate"}, "create": {"init", "generate", "add", "bundle"},
	"setup": {"init"}, "install": {"init"}, "push": {"publish"}, "pull": {"install"}, "upgrade": {"update"},
	"check": {"verify", "validate"}, "run": {"execute"}, "allow": {"except"}, "exception": {"except"}, "exceptions": {"except"},
	"audit": {"compliance"}, "history": {"log"}, "presets": {"policy"}, "reject": {"bounce"}, "stop": {"cancel"}, "abort": {"cancel"},
}

// nearCommands returns the commands that a word may stand for: one spelled much like it, or one of that name further down.
func nearCommands(cmd *cobra.Command, word string) (near []string) {
	if flag := cmd.Flags().Lookup(word); flag != nil {
		return []string{cmd.CommandPath() + " --" + flag.Name}
	}
	for _, child := range cmd.Commands() {
		if slices.Contains(usualWords[word], child.Name()) {
			near = append(near, child.CommandPath())
		}
		if slices.Contains(commandNames(child), word) {
			near = append(near, child.CommandPath()+" "+word)
		}
	}
	if alike := cmd.SuggestionsFor(word); len(near) == 0 && len(alike) > 0 && word != "" {
		edits := func(name string) int { return levenshtein.ComputeDistance(word, name) }
		return []string{cmd.CommandPath() + " " + slices.MinFunc(alike, func(a, b string) int { return edits(a) - edits(b) })}
	}
	return near
}

func commandNames(cmd *cobra.Command) (names []string) {
	for _, child := range cmd.Commands() {
		if child.IsAvailableCommand() {
			names = append(names, child.Name())
		}
	}
	return names
}
