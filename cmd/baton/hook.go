package main

import (
	"context"

	"github.com/spf13/cobra"

	"baton/engine"
	"baton/engine/hook"
	"baton/engine/resident"
	"baton/engine/resident/wire"
)

func newPolicyCheck(a *app) *cobra.Command {
	return hookCommand(a, hook.PolicyCheck, &cobra.Command{
		Use:   "policy-check",
		Short: "Decide a tool call from a client's hook payload on stdin",
		Long: `A denial exits 2, with the reason on stderr and the client's JSON on stdout.
A call that cannot be checked may run, with a message, unless
BATON_POLICY_FAIL_CLOSED=1 is set or the preset is regulated.`,
		Example: `  echo '{"tool_name":"Bash","tool_input":{"command":"rm -rf ~"}}' | baton policy-check`,
	})
}

func newComplyRecord(a *app) *cobra.Command {
	return hookCommand(a, hook.ComplyRecord, &cobra.Command{
		Use:   "comply-record",
		Short: "Log a finished call, or a session's end, from a hook payload on stdin",
		Long: `An event that cannot be logged gets a message, and exits 1 if
BATON_COMPLIANCE_FAIL_CLOSED=1 is set.`,
		Example: "  baton comply-record --event-type session_stop </dev/null",
	})
}

func newHook(a *app) *cobra.Command {
	guard := hookCommand(a, hook.Guard, &cobra.Command{
		Use:   "guard",
		Short: "Decide a tool call for the role in BATON_ROLE, failing closed",
		Long: `It is policy-check, but it always fails closed, and it denies every call
when BATON_ROLE is not set or the folder is outside a git repository.
To install it, run baton init --roles.`,
		Example: `  echo '{"toolName":"bash","toolArgs":{"command":"tmux ls"}}' | BATON_ROLE=implementer baton hook guard`,
	})
	cmd := group("hook", "Run the hooks for agents that work in a role", guard)
	cmd.Example = guard.Example
	return cmd
}

// hookCommand makes cmd answer a hook. The handler reads the command line
// itself, as it does for baton-hook; cobra only checks it and prints the help.
func hookCommand(a *app, command hook.Command, cmd *cobra.Command) *cobra.Command {
	hook.NewFlags(command, cmd.Flags())
	cmd.Annotations = map[string]string{needsNoFolder: "true", answersHook: "true"}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		request, err := wire.NewRequest(a.args, a.dir, a.environ, a.stdin)
		if err != nil {
			a.out.Notef("reading the payload: %v", err) // the handler answers for what is missing
		}
		handler := &hook.Handler{Options: a.engineOptions()}
		handler.Options.OneCall = true
		response := resident.Answer(cmd.Context(), request, a.binary, handler.Handle)
		if code := response.Print(a.out.stdout, a.out.stderr); code != 0 {
			return exitWith(code, nil)
		}
		return nil
	}
	return cmd
}

func newResident(a *app) *cobra.Command {
	return &cobra.Command{
		Use:    "resident SOCKET PROJECT",
		Short:  "Serve hooks from a warm policy; the hooks start this themselves",
		Hidden: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := engine.Warm(); err != nil {
				return err
			}
			ctx, retire := context.WithCancel(cmd.Context())
			defer retire()
			handler := &hook.Handler{Options: a.engineOptions()}
			handler.Options.OnStuck = retire
			return resident.Serve(ctx, wire.Address{Socket: args[0], Project: args[1]}, a.binary, handler.Handle)
		},
	}
}
