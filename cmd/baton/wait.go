package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"baton/engine/run"
)

func newWait(a *app) *cobra.Command {
	x := &runApp{app: a}
	cmd := &cobra.Command{
		Use:     "wait",
		Short:   "Block until there is a step for this agent's role, and take it",
		Long:    "BATON_ROLE names the role. Once the run is over, it prints COMPLETE or FAILED.",
		Example: "  BATON_ROLE=implementer baton wait\n  BATON_ROLE=reviewer baton wait --timeout 10m",
	}
	return x.waiting(cmd, "no step came", func(ctx context.Context, r *run.Runner, role string, _ []string) error {
		action, err := r.Wait(ctx, role)
		if err != nil {
			return err
		}
		return x.out.Print(action, func(p *page) { drawActions(p, action) })
	})
}

// role returns BATON_ROLE, which the commands of an agent in a role need.
func (x *runApp) role() (string, error) {
	role := strings.TrimSpace(x.env["BATON_ROLE"])
	if role == "" {
		return "", withHint(badInput("BATON_ROLE is not set"), "set it to an agent's name, or to implementer, tester, designer, reviewer or auditor")
	}
	return role, nil
}

// waiting finishes a role's command that blocks. late says what it means when --timeout passes.
func (x *runApp) waiting(cmd *cobra.Command, late string, do func(context.Context, *run.Runner, string, []string) error) *cobra.Command {
	var timeout time.Duration
	addTimeoutFlag(cmd, &timeout, "stop waiting after `DURATION`, such as 10m")
	return x.command(cmd, func(ctx context.Context, r *run.Runner, args []string) error {
		role, err := x.role()
		if err != nil {
			return err
		}
		err = within(ctx, timeout, func(ctx context.Context) error { return do(ctx, r, role, args) })
		if errors.Is(err, context.DeadlineExceeded) {
			return withHint(fmt.Errorf("%s for the role %s within %s", late, role, timeout), "run the same command again to go on waiting")
		}
		return err
	})
}
