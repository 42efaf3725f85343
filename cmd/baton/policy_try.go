package main

import (
	"context"
	"strings"

	"baton/engine"
	"baton/engine/preset"
)

// presetTrial is the flags of baton policy --check.
type presetTrial struct {
	agent, preset string
	paths, tools  []string
}

func (c presetTrial) run(ctx context.Context, a *app, e *engine.Engine, presets []preset.Preset) error {
	if c.preset != "" {
		found, err := a.findPreset(e, presets, c.preset)
		if err != nil {
			return err
		}
		opts := a.engineOptions()
		opts.Preset = found.Key
		if e, err = engine.Load(ctx, opts); err != nil {
			return err
		}
	}
	paths, tools := splitCommas(c.paths), splitCommas(c.tools)
	if len(paths)+len(tools) == 0 {
		a.out.Warnf("there is nothing to try; name files with --files, or tools with --tools")
	}
	for i, path := range paths {
		paths[i] = a.abs(path)
	}
	violations, err := preset.Check(ctx, e, presets, c.agent, paths, tools)
	if err != nil {
		return err
	}
	result := struct {
		Agent      string             `json:"agent"`
		Preset     string             `json:"preset"`
		Violations []preset.Violation `json:"violations"`
	}{c.agent, e.Preset(), violations}
	return a.out.Print(result, func(p *page) {
		if len(violations) == 0 {
			p.Linef("Agent %q is compliant with the preset %s.", c.agent, result.Preset)
			return
		}
		p.Linef("Violations for agent %q under the preset %s (%d):", c.agent, result.Preset, len(violations))
		for _, v := range violations {
			p.Linef("  [%s] %s: %s", bold(strings.ToUpper(v.Severity)), v.Name, v.Details)
		}
	})
}
