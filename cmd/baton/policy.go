package main

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"baton/engine"
	"baton/engine/preset"
)

const everyRule = "baton policy rules lists every rule, also the base's, the project's and those in packs' Rego"

func newPolicy(a *app) *cobra.Command {
	var show, activate string
	var check presetTrial
	cmd := group("policy", "List, show, try and activate presets")
	cmd.Long = "Alone, it lists the presets. To see every rule that is in force, run baton policy rules."
	cmd.Example = `  baton policy
  baton policy --show regulated
  baton policy --check backend-engineer --preset infrastructure --files Dockerfile --tools Bash
  baton policy --activate standard_dev`
	flags := cmd.Flags()
	flags.StringVar(&show, "show", "", "show the rules of `PRESET`")
	flags.StringVar(&activate, "activate", "", "make `PRESET` the active one")
	flags.StringVar(&check.agent, "check", "", "show the rules that `AGENT` would meet")
	flags.StringVar(&check.preset, "preset", "", "with --check: judge under `PRESET`, not the active one")
	flags.StringArrayVar(&check.paths, "files", nil, "with --check: the `PATHS` that it writes, with commas between them")
	flags.StringArrayVar(&check.tools, "tools", nil, "with --check: the `TOOLS` that it uses, with commas between them")
	exclusive(cmd, "show", "activate", "check")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !flags.Changed("check") && slices.ContainsFunc([]string{"preset", "files", "tools"}, flags.Changed) {
			return badInput("--preset, --files and --tools go with --check AGENT")
		}
		ctx := cmd.Context()
		e, err := a.engine(ctx)
		if err != nil {
			return err
		}
		a.warnOfDoubts(e.Problems())
		if flags.Changed("activate") {
			return a.activatePreset(ctx, e, activate)
		}
		presets, err := preset.List(ctx, e)
		switch {
		case err != nil:
			return err
		case flags.Changed("show"):
			return a.showPreset(e, presets, show)
		case flags.Changed("check"):
			return check.run(ctx, a, e, presets)
		}
		return a.listPresets(e, presets)
	}
	cmd.AddCommand(newPolicyRules(a), newPolicyTest(a), newPolicyExport(a))
	return cmd
}

// findPreset looks a preset up and warns of its defects. An unknown name exits
// 0, as agent-baton does, but not under --json, where there is no result to print.
func (a *app) findPreset(e *engine.Engine, presets []preset.Preset, name string) (preset.Preset, error) {
	found, err := preset.Find(presets, name)
	if err != nil && strings.Contains(name, ".") {
		err = withHint(err, "to see a rule, run baton policy rules %s", name)
	}
	if err != nil && a.out.json {
		return found, exitWith(exitBadInput, err)
	} else if err != nil {
		return found, exitWith(0, err)
	}
	a.warnOfPreset(e, found)
	return found, nil
}

// warnOfPreset names the defects of a preset that loading the engine has not named.
func (a *app) warnOfPreset(e *engine.Engine, p preset.Preset) {
	for _, problem := range p.Problems {
		if !slices.Contains(e.Problems(), engine.Problem{Source: "preset", Message: problem}) {
			a.out.Warnf("%s", problem)
		}
	}
}

func (a *app) listPresets(e *engine.Engine, presets []preset.Preset) error {
	// Packs have a listing of their own.
	presets = slices.DeleteFunc(presets, func(p preset.Preset) bool { return strings.HasPrefix(p.Source, "pack:") })
	for _, p := range presets {
		a.warnOfPreset(e, p)
	}
	defer a.out.Tipf(everyRule)
	result := struct {
		Active  string          `json:"active"`
		Presets []preset.Preset `json:"presets"`
	}{e.Preset(), presets}
	return a.out.Print(result, func(p *page) {
		p.Linef("Available policy presets (%d):", len(presets))
		for _, each := range presets {
			p.Linef("  %-25s %s", each.Key, each.Description)
		}
		p.Linef("")
		p.Linef("Active: %s", bold(result.Active))
	})
}

func (a *app) showPreset(e *engine.Engine, presets []preset.Preset, name string) error {
	found, err := a.findPreset(e, presets, name)
	if err != nil {
		return err
	}
	defer a.out.Tipf(everyRule)
	return a.out.Print(found, func(p *page) {
		p.Linef("Policy: %s", bold(found.Key))
		p.Linef("Description: %s", found.Description)
		p.Linef("Rules (%d):", len(found.Rules))
		for _, rule := range found.Rules {
			p.Linef("  [%s/%s] %s: %s", rule.Type, rule.Severity, rule.Name, rule.Description)
			id := ""
			if rule.ID != "" {
				id = "id: " + rule.ID
			}
			p.Linef("    pattern: %s  scope: %s  %s", rule.Pattern, rule.Scope, id)
		}
	})
}

func (a *app) activatePreset(ctx context.Context, e *engine.Engine, name string) error {
	change, err := preset.Activate(ctx, e, preset.Active{Preset: name, At: a.now(), By: "baton policy --activate"})
	if _, unknown := errors.AsType[*preset.UnknownError](err); unknown {
		return exitWith(exitBadInput, err)
	} else if err != nil {
		return err
	}
	return a.out.Print(change, func(p *page) { renderActivation(p, change) })
}

func renderActivation(p *page, change preset.Change) {
	p.Linef("Active policy written to %s (preset: %s)", change.Path, change.Active.Preset)
	if change.Previous != change.Active.Preset {
		p.Linef("It replaces %s, from the next call on.", change.Previous)
	}
}
