package main

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"baton/engine"
	"baton/engine/backstop"
	"baton/engine/change"
	"baton/engine/run"
)

type checkFlags struct {
	base, format, preset   string
	staged, policyFromBase bool
}

func newCheck(a *app) *cobra.Command {
	f := checkFlags{format: "text"}
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Hold the real diff against the policy",
		Long: `It judges each changed file by the rules that the hook applies, so that what a hook missed is still
caught. With no flag, the change is all that is uncommitted, untracked files too.
It exits 1 if a finding fails the change.`,
		Example: "  baton check --staged\n  baton check --base origin/main --policy-from-base --format sarif",
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case a.out.json && f.format != "json" && cmd.Flags().Changed("format"):
				return badInput("--json and --format %s ask for different output", f.format)
			case f.base == "" && cmd.Flags().Changed("base"):
				return badInput("--base is empty; name a branch, tag or commit")
			}
			a.out.json = a.out.json || f.format == "json"
			err := a.check(cmd.Context(), f)
			if _, refused := errors.AsType[*change.Error](err); refused {
				return exitWith(exitBadInput, err)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.base, "base", "", "check all that changed since this branch forked from `REF`")
	flags.BoolVar(&f.staged, "staged", false, "check what is staged for the next commit")
	flags.BoolVar(&f.policyFromBase, "policy-from-base", false, "judge by the policy committed at REF, or at HEAD without --base")
	flags.StringVar(&f.preset, "preset", "", "judge under `PRESET`, not the active one")
	addChoice(cmd, &f.format, "format", "print as `FORMAT`", "text", "json", "sarif")
	exclusive(cmd, "base", "staged")
	return cmd
}

func (a *app) check(ctx context.Context, f checkFlags) error {
	checkout, base, from, err := a.checkBase(ctx, f)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "baton-check-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if checkout, err = checkout.Aside(ctx, scratch); err != nil {
		return err
	}
	now := checkout.Snapshot
	if f.staged {
		now = checkout.Staged
	}
	to, err := now(ctx)
	if err != nil {
		return err
	}
	ch, err := checkout.Between(ctx, from, to)
	if err != nil {
		return err
	}
	e, done, err := a.checkPolicy(ctx, f, checkout, base)
	defer done()
	if err != nil {
		return err
	}
	if f.preset != "" && !strings.EqualFold(e.Preset(), strings.TrimSpace(f.preset)) {
		return withHint(badInput("there is no preset %q", f.preset), "baton policy lists them")
	}
	opts := backstop.Options{InRun: run.NewStore(a.workspace()).Open(), PolicyFromBase: f.policyFromBase}
	report, err := backstop.Check(ctx, e, checkout, ch, opts)
	if err != nil {
		return err
	}
	if f.format == "sarif" {
		var rules []engine.Rule
		if rules, err = e.Rules(ctx); err == nil {
			err = a.out.PrintJSON(report.SARIF(rules, checkout.Prefix()))
		}
	} else {
		err = a.out.Print(report, func(p *page) { drawCheck(p, report) })
	}
	if err != nil || report.Passed {
		return err
	}
	return exitWith(exitFailed, nil)
}

// checkBase returns the project, the commit that the flags name, and the one that the change starts from.
func (a *app) checkBase(ctx context.Context, f checkFlags) (c *change.Checkout, base, from string, err error) {
	c, err = change.Open(ctx, a.workspace().Root, a.env)
	switch {
	case errors.Is(err, change.ErrNoRepository):
		err = withHint(exitWith(exitBadInput, err), "baton check reads git's diff; run it in a checkout")
	case err != nil:
	case f.base != "":
		base, from, err = c.Fork(ctx, f.base)
	default:
		base, err = c.Head(ctx)
		from = base
	}
	if err == nil && f.policyFromBase {
		c, err = backstop.ProjectAt(ctx, c, a.dir, base)
	}
	return c, base, from, err
}

// checkPolicy loads the policy that judges. Call done when the engine is no longer needed.
func (a *app) checkPolicy(ctx context.Context, f checkFlags, c *change.Checkout, base string) (e *engine.Engine, done func(), err error) {
	opts := a.engineOptions()
	opts.Preset = f.preset
	if !f.policyFromBase {
		e, err = engine.Load(ctx, opts)
		return e, func() {}, err
	}
	scratch, err := os.MkdirTemp("", "baton-policy-")
	if err == nil {
		e, err = backstop.LoadAt(ctx, opts, c, base, scratch)
	}
	return e, func() { _ = os.RemoveAll(scratch) }, err
}
