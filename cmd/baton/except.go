package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"baton/engine/audit"
	"baton/engine/config"
	"baton/engine/workspace"
)

func newExcept(a *app) *cobra.Command {
	cmd := group("except", "Set a rule aside, for a path, a command or a while", newExceptAdd(a), newExceptList(a), newExceptRemove(a))
	cmd.Example = "  baton except add secrets.read --path .env.test --reason 'holds only test values'\n  baton except list"
	return cmd
}

// listedException is an exception and where it stands: "active", "expired" or "spent".
type listedException struct {
	config.Exception
	Status string `json:"status"`
}

func newExceptList(a *app) *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the exceptions in force",
		Example: "  baton except list\n  baton except list --all --json",
		RunE: func(_ *cobra.Command, _ []string) error {
			set, errs := config.Load(new(workspace.Files), a.workspace())
			listed := []listedException{}
			for _, e := range set.Exceptions {
				if status := exceptionStatus(e, a.now()); all || status == "active" {
					listed = append(listed, listedException{e, status})
				}
			}
			err := a.out.Print(listed, func(p *page) { drawExceptions(p, listed, set) })
			if err == nil && len(errs) > 0 {
				return withHint(exitWith(exitBadInput, errors.Join(errs...)), "nothing in a broken file applies until it is mended")
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "also show those that have expired or are spent")
	return cmd
}

func exceptionStatus(e config.Exception, now time.Time) string {
	switch {
	case e.Spent != nil:
		return "spent"
	case e.Expired(now):
		return "expired"
	default:
		return "active"
	}
}

func drawExceptions(p *page, listed []listedException, set config.Set) {
	if len(listed) == 0 {
		p.Linef("No exceptions are in force.")
	} else {
		rows := [][]string{{"ID", "RULE", "SCOPE", "LASTS", "FROM", "REASON"}}
		for _, e := range listed {
			lasts := e.Status
			if lasts == "active" {
				lasts = exceptionTerm(e.Exception)
			}
			rows = append(rows, []string{e.ID, e.Rule, exceptionScope(e.Exception), lasts, string(e.Source), e.Reason})
		}
		p.Table("", rows)
	}
	if set.Mode == "observe" {
		p.Linef("The project only observes: rules that are not locked warn, and stop nothing.")
	}
	for _, rule := range slices.Sorted(maps.Keys(set.Rules)) {
		p.Linef("The project sets %s to %s.", rule, set.Rules[rule])
	}
}

func exceptionScope(e config.Exception) string {
	var parts []string
	if e.Path != "" {
		parts = append(parts, "path "+e.Path)
	}
	if e.Command != "" {
		parts = append(parts, "command "+e.Command)
	}
	return cmp.Or(strings.Join(parts, ", "), "every call")
}

func exceptionTerm(e config.Exception) string {
	switch {
	case e.Once:
		return "once"
	case !e.Expires.IsZero():
		return "until " + e.Expires.Format(time.RFC3339)
	default:
		return "until removed"
	}
}

func newExceptRemove(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "remove EXCEPTION|RULE",
		Short:   "Remove one exception by its id, or all of a rule's",
		Example: "  baton except remove ex-k3x9q2ma\n  baton except remove secrets.read",
		RunE: func(cmd *cobra.Command, args []string) error {
			ws := a.workspace()
			set, errs := config.Load(new(workspace.Files), ws)
			for _, err := range errs {
				a.out.Warnf("%v", err)
			}
			removed := slices.DeleteFunc(set.Exceptions, func(e config.Exception) bool {
				return !strings.EqualFold(e.ID, args[0]) && !strings.EqualFold(e.Rule, args[0])
			})
			if len(removed) == 0 {
				return withHint(fmt.Errorf("no exception has the id or rule %q", args[0]), "baton except list shows them")
			}
			for _, e := range removed {
				if err := a.logChange(cmd.Context(), ws, audit.EventExceptionRemoved, e); err != nil {
					return err
				}
				if err := config.Remove(cmd.Context(), ws, e); err != nil {
					return err
				}
			}
			a.noteDrift(ws)
			return a.out.Print(removed, func(p *page) {
				for _, e := range removed {
					p.Linef("Removed %s: %s, %s.", e.ID, e.Rule, exceptionScope(e))
				}
			})
		},
	}
}
