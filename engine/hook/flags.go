package hook

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/pflag"
)

// Command is one of the names under which a client runs the hook.
type Command string

// The hook's names.
const (
	PolicyCheck  Command = "policy-check"
	ComplyRecord Command = "comply-record"
	Guard        Command = "hook guard"
)

// Flags is a hook's command line.
type Flags struct {
	command   Command
	agent     string
	cwd       string
	eventType string
	log       string
}

// NewFlags declares a command's flags in set.
func NewFlags(command Command, set *pflag.FlagSet) *Flags {
	f := &Flags{command: command}
	set.StringVar(&f.agent, "agent", "", "the `AGENT`, if the payload names none (default $CLAUDE_AGENT_NAME)")
	set.StringVar(&f.cwd, "cwd", "", "a `FOLDER` in the project (default the payload's)")
	if command == ComplyRecord {
		set.StringVar(&f.eventType, "event-type", "", "the entry's `TYPE` (default hook_tool_use or session_stop, by the payload)")
		set.StringVar(&f.log, "log", "", "use the audit log in `FILE` (default .claude/team-context/compliance-audit.jsonl)")
	}
	return f
}

// parseArgs reads a whole command line, as baton-hook passes it on.
func parseArgs(args []string) (*Flags, error) {
	var command Command
	var rest []string
	switch {
	case len(args) > 1 && slices.Equal(args[:2], []string{"hook", "guard"}):
		command, rest = Guard, args[2:]
	case len(args) > 0 && (args[0] == string(PolicyCheck) || args[0] == string(ComplyRecord)):
		command, rest = Command(args[0]), args[1:]
	default:
		return nil, fmt.Errorf("%q is not a hook command", args)
	}
	if len(rest) == 0 {
		return &Flags{command: command}, nil
	}
	set := pflag.NewFlagSet(string(command), pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	set.Bool("json", false, "") // baton takes it everywhere; a hook's answer is JSON already
	f := NewFlags(command, set)
	if err := set.Parse(rest); err != nil {
		return nil, err
	}
	if set.NArg() > 0 {
		return nil, fmt.Errorf("%s takes no arguments, but got %q", command, set.Args())
	}
	return f, nil
}
