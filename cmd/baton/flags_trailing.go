package main

import (
	"strings"

	"github.com/spf13/cobra"
)

// trailingFlag is a repeatable flag that also owns arguments after its value,
// as in --swap-agent 1.1 architect. It notes where among the arguments each use stood.
type trailingFlag struct {
	cmd  *cobra.Command
	name string
	uses []flagUse
}

// flagUse is one use of a flag: its value, and the index of the argument that follows.
type flagUse struct {
	value string
	next  int
}

func (t *trailingFlag) declare(cmd *cobra.Command, name, usage string) {
	t.cmd, t.name = cmd, name
	cmd.Flags().Var(t, name, usage)
}

// Set is called while the command line is parsed, when only the arguments before the flag are counted.
func (t *trailingFlag) Set(value string) error {
	t.uses = append(t.uses, flagUse{value, t.cmd.Flags().NArg()})
	return nil
}

func (t *trailingFlag) String() string { return "" }
func (t *trailingFlag) Type() string   { return "strings" }

// split sorts the arguments into the command's own and the flag's values, as in TASK --files a b c.
// If none stands before the flag and the command needs one, it is the last.
func (t *trailingFlag) split(args []string, needsOne bool) (own, values []string) {
	if len(t.uses) == 0 {
		return args, nil
	}
	own, rest := args[:t.uses[0].next], args[t.uses[0].next:]
	if last := len(rest) - 1; len(own) == 0 && last >= 0 && needsOne {
		own, rest = rest[last:], rest[:last]
	}
	for _, use := range t.uses {
		values = append(values, use.value)
	}
	return own, splitCommas(append(values, rest...))
}

// splitCommas returns the non-empty values of lists that have commas between them.
func splitCommas(lists []string) (values []string) {
	for value := range strings.SplitSeq(strings.Join(lists, ","), ",") {
		if value = strings.TrimSpace(value); value != "" {
			values = append(values, value)
		}
	}
	return values
}
