package main

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"baton/engine/install"
	"baton/engine/integrity"
	"baton/engine/text"
)

type initResult struct {
	*install.Plan
	DryRun bool `json:"dry_run"`
}

func newInit(a *app) *cobra.Command {
	var (
		opts                install.Options
		names               []string
		local, user, dryRun bool
	)
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Install baton's hooks in the agent clients that are in use",
		Long: `All else in their settings is kept. A client is in use if it has files in the project or in your
home folder; Claude Code is the default.`,
		Example: "  baton init\n  baton init --client codex --client gemini --dry-run\n  baton init --agents\n  baton init --local\n  baton init --remove",
		RunE: func(cmd *cobra.Command, _ []string) error {
			opts.Clients = mapped(names, install.Named)
			opts.Scope = install.Project
			if local {
				opts.Scope = install.Local
			} else if user {
				opts.Scope = install.User
			}
			ws := a.workspace()
			plan, err := install.Prepare(cmd.Context(), ws, opts)
			if _, ok := errors.AsType[*text.FileError](err); ok {
				return withHint(err, "no file was changed; mend this one and run baton init again")
			}
			if err == nil && !dryRun {
				err = plan.Apply()
			}
			if err != nil {
				return err
			}
			if _, err := os.Stat(integrity.Path(ws)); err == nil && plan.Changed() && !user {
				plan.Todo = append(plan.Todo, "run baton integrity record: the hooks' settings now differ from the manifest, and drift denies")
			}
			result := initResult{plan, dryRun}
			return a.out.Print(result, func(p *page) { result.render(p, opts.Remove) })
		},
	}
	flags := cmd.Flags()
	addChoices(cmd, &names, "client", "only for `CLIENT`", mapped(install.Clients, func(c *install.Client) string { return c.Name })...)
	flags.BoolVar(&local, "local", false, "install for yourself in this checkout, with nothing for the team to see")
	flags.BoolVar(&user, "user", false, "install for yourself in every project")
	flags.BoolVar(&opts.Roles, "roles", false, "give Copilot the guard for agents that work in a role (baton hook guard)")
	flags.BoolVar(&opts.Agents, "agents", false, "add the auditor, the expert and the orchestrator; with --remove, take out only them")
	flags.BoolVar(&opts.Remove, "remove", false, "take the hooks and the agents out again; the log stays")
	flags.BoolVar(&dryRun, "dry-run", false, "show the changes, and make none")
	exclusive(cmd, "local", "user")
	return cmd
}

func (r initResult) render(p *page, removed bool) {
	clients := strings.Join(r.Clients, ", ")
	switch {
	case r.DryRun:
		p.Linef("%s", bold("Dry run: no file was changed."))
	case clients == "" && len(r.Changes) > 0 && removed:
		p.Linef("%s what baton wrote and you have not edited (scope: %s).", green("Removed"), r.Scope)
	case clients == "":
		p.Linef("No hooks were changed (scope: %s).", r.Scope)
	case removed:
		p.Linef("%s baton's hooks for %s (scope: %s).", green("Removed"), clients, r.Scope)
	case r.Changed():
		p.Linef("%s baton's hooks for %s (scope: %s).", green("Installed"), clients, r.Scope)
	default:
		p.Linef("baton's hooks are already installed for %s (scope: %s).", clients, r.Scope)
	}
	for _, change := range r.Changes {
		p.Linef("  %-6s  %s", change.Action, change.Path)
		if r.DryRun && change.Action != install.Keep {
			for _, event := range slices.Sorted(maps.Keys(change.Hooks)) {
				p.Linef("          %s: %s", event, dim(change.Hooks[event]))
			}
		}
	}
	todo, heading := r.Todo, "Note:"
	if !removed {
		todo, heading = append(slices.Clone(todo), "run baton doctor to see the hooks at work"), "Next:"
	}
	if len(todo) > 0 {
		p.Linef("\n%s", bold(heading))
	}
	for _, step := range todo {
		p.Linef("  - %s", step)
	}
}
