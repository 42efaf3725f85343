package main

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"baton/engine/sandbox"
)

// The exit codes of a command that has none of its own, as timeout and the shell have them.
const (
	exitTimedOut    = 124
	exitRefused     = 126
	exitOutOfMemory = 137
)

func newSandbox(a *app) *cobra.Command {
	req := sandbox.Request{Dir: a.dir}
	cmd := &cobra.Command{
		Use:   "sandbox -- COMMAND [ARG...]",
		Short: "Run a command with limits, no network and no sight of your keys",
		Long: `It runs as a gate does: checked by the guard's base rules, with time and memory limits and no tokens
in its environment. On Linux, through bubblewrap, it has no network, cannot see your keys, and
writes only to the worktree and the tools' caches.

Its stdout and stderr are printed together when it ends. The exit code is its own, or 124 if it
timed out, 126 if it was refused, 127 if it was not found and 137 if it ran out of memory.`,
		Example: "  baton sandbox -- go test ./...\n  baton sandbox --timeout 30s --memory 512M -- sh -c 'npm run build && npm test'",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || cmd.ArgsLenAtDash() != 0 || args[0] == "" {
				return withHint(errors.New("baton sandbox takes a command, after --"), "for example: baton sandbox -- go test ./...")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			req.Args = args
			if file, ok := a.stdin.(*os.File); ok && !term.IsTerminal(int(file.Fd())) {
				req.Stdin = file
			}
			e, err := a.engine(cmd.Context())
			if err != nil {
				return err
			}
			result, err := sandbox.Run(cmd.Context(), e, req)
			if err != nil {
				return err
			}
			return a.showSandboxed(result, args)
		},
	}
	addTimeoutFlag(cmd, &req.Limits.Time, "end the command after `DURATION`, such as 90s (default 10m)")
	addSizeFlag(cmd, &req.Limits.Memory, "memory", "end it if its processes hold more than `SIZE`, such as 512M (default 4G)", 1<<20)
	addSizeFlag(cmd, &req.Limits.Output, "max-output", "keep `SIZE` of its output, from the start and the end (default 64K)", 1)
	cmd.AddCommand(newSandboxConfirm(a))
	return cmd
}

func (a *app) showSandboxed(r sandbox.Result, args []string) error {
	for _, notice := range r.Notices {
		a.out.Notef("notice: %s", notice)
	}
	err := a.out.Print(r, func(p *page) {
		if r.Output != "" {
			p.Block(r.Output)
		}
	})
	ended := errors.New(r.Summary())
	switch {
	case err != nil || r.Passed():
		return err
	case r.Refused != "":
		return withHint(exitWith(exitRefused, ended), "baton explain 'COMMAND' shows what the guard finds, and what to do instead")
	case r.TimedOut:
		return withHint(exitWith(exitTimedOut, ended), "--timeout gives it longer")
	case r.OutOfMemory:
		return withHint(exitWith(exitOutOfMemory, ended), "--memory gives it more")
	case len(args) == 1 && strings.Contains(args[0], " "):
		return withHint(exitWith(r.ExitCode, nil), "no shell reads the command; for a script, use baton sandbox -- sh -c 'SCRIPT'")
	}
	return exitWith(r.ExitCode, nil)
}
