package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// leadingFlags may stand before a command's last word, as agent-baton's do. Each takes
// a value wherever it is known, and engine/action/programs/baton.txt declares it.
var leadingFlags = []string{"--db", "--dir", "--project", "--task-id"}

// checkOrder refuses a command line on which the guard could read another command than the one
// that runs. Cobra would skip a word after any flag, even a switch, while it looks for the command.
func checkOrder(cmd *cobra.Command, line []string) error {
	for words := strings.Fields(cmd.CommandPath())[1:]; len(words) > 0 && len(line) > 0; line = line[1:] {
		name, _, attached := strings.Cut(line[0], "=")
		leads := slices.Contains(leadingFlags, name)
		switch {
		case line[0] == words[0]:
			words = words[1:]
		case name == "--json", leads && attached:
		case leads && len(line) > 1 && !strings.HasPrefix(line[1], "-"):
			line = line[1:]
		default:
			return withHint(fmt.Errorf("%q stands before the command", name), "put it after %s", cmd.CommandPath())
		}
	}
	return nil
}
