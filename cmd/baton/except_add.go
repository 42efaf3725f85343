package main

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"baton/engine"
	"baton/engine/audit"
	"baton/engine/config"
	"baton/engine/workspace"
)

func newExceptAdd(a *app) *cobra.Command {
	var e config.Exception
	var user bool
	cmd := &cobra.Command{
		Use:   "add RULE",
		Short: "Set a rule aside, with a reason",
		Long: `An exception with no end goes into .claude/baton.json, for the whole team.
One made with --for or --once stays on this machine. Each use is logged.`,
		Example: "  baton except add secrets.read --path .env.test --reason 'holds only test values'\n" +
			"  baton except add git.force-push --command 'git push -f origin main' --reason 'removing a leaked key' --once\n" +
			"  baton except add secrets.read --path certs/ --reason 'renewing the certificates' --for 2h",
		RunE: func(cmd *cobra.Command, args []string) error {
			ws := a.workspace()
			for _, name := range []string{"path", "command"} {
				if flag := cmd.Flag(name); flag.Changed && strings.TrimSpace(flag.Value.String()) == "" {
					return badInput("--%s is empty; give it a value, or leave it out", name)
				}
			}
			e.ID, e.Rule, e.Source = config.NewID(), args[0], config.Project
			if user {
				e.Source = config.User
			} else if e.Once || !e.Expires.IsZero() {
				e.Source = config.Local
			}
			e.Path = a.exceptionPath(ws, e)
			return a.addException(cmd.Context(), ws, e)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&e.Path, "path", "", "only for `PATH`: a file, a folder or a glob")
	flags.StringVar(&e.Command, "command", "", "only for `COMMAND`; a * stands for part of one name")
	flags.StringVar(&e.Reason, "reason", "", "the `TEXT` that says why the rule should not apply")
	flags.Func("for", "end it after `DURATION`, such as 30m, 2h or 7d", func(value string) error {
		length, ok := parseDuration(value)
		if !ok || length == 0 {
			return wantedDuration
		}
		e.Expires.Time = a.now().Add(length).UTC().Truncate(time.Millisecond)
		return nil
	})
	flags.BoolVar(&e.Once, "once", false, "let one call through")
	flags.BoolVar(&user, "user", false, "keep it in your own configuration, for all your projects")
	mustGive(cmd, "reason")
	exclusive(cmd, "for", "once")
	exclusive(cmd, "user", "once")
	return cmd
}

// exceptionPath returns the path that the user typed as findings name it: with
// symlinks followed, and from the root if it is one project's.
func (a *app) exceptionPath(ws *workspace.Workspace, e config.Exception) string {
	if e.Path == "" || strings.HasPrefix(e.Path, "~/") {
		return e.Path
	}
	path := workspace.Resolve(a.abs(e.Path))
	if e.Source == config.User {
		return filepath.ToSlash(path)
	}
	return filepath.ToSlash(ws.Rel(path))
}

func (a *app) addException(ctx context.Context, ws *workspace.Workspace, e config.Exception) error {
	if err := config.Check(ws, e); err != nil {
		return badInput("the exception was not added: %w", err)
	}
	policy, err := a.engine(ctx)
	if err != nil {
		return err
	}
	if e.Rule, err = policy.Exceptable(ctx, e.Rule, e.Source == config.User); errors.Is(err, engine.ErrNotExceptable) {
		return exitWith(exitBadInput, err)
	} else if err != nil {
		return err
	}
	if err := a.logChange(ctx, ws, audit.EventExceptionAdded, e); err != nil {
		return err
	}
	if err := config.Add(ctx, ws, e, a.now()); err != nil {
		return err
	}
	a.noteDrift(ws)
	return a.out.Print(listedException{e, "active"}, func(p *page) {
		p.Linef("Added %s: %s is set aside for %s, %s.", e.ID, e.Rule, exceptionScope(e), exceptionTerm(e))
		p.Linef("It is kept in %s. To end it: baton except remove %s", ws.Rel(e.Source.Path(ws)), e.ID)
	})
}
