package engine

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"baton/engine/workspace"
)

// Trial is how a policy that is only being tried differs from the project's.
type Trial struct {
	// Without names a pack to leave out.
	Without string
	// OnTop names a preset to stack on those in force.
	OnTop string
}

// LoadTrial is [Load] for trying rules on past calls, and must never guard real
// ones. Drift and broken files deny every call while they last, which would hide
// what the rules do; so it drops the first, and returns the second apart.
func LoadTrial(ctx context.Context, opts Options, trial Trial) (*Engine, []Problem, error) {
	e, err := Load(ctx, opts)
	if err != nil {
		return nil, nil, err
	}
	p, problems := e.project, e.project.problems
	for _, dir := range opts.Packs {
		if i := slices.IndexFunc(p.drift, func(file string) bool { return strings.HasPrefix(file, e.ws.Rel(workspace.Resolve(dir))+"/") }); i >= 0 {
			message := p.drift[i] + " differs from the integrity manifest, so it is not loaded; try a copy of the pack outside .claude"
			problems = append(problems, Problem{Source: "pack:" + filepath.Base(dir), Message: message})
		}
	}
	p.problems, p.drift = nil, nil
	delete(p.data.Packs, trial.Without)
	p.extensions = slices.DeleteFunc(p.extensions, func(x *extension) bool { return x.source == "pack:"+trial.Without })
	if trial.OnTop != "" {
		p.data.Active = &ActivePolicy{Preset: trial.OnTop, StackedOn: e.active.Presets}
	}
	if err := e.settle(ctx); err != nil {
		return nil, nil, err
	}
	for _, message := range e.active.Problems {
		if problem := (Problem{Source: "preset", Message: message}); !slices.Contains(problems, problem) && trial.Without == "" {
			problems = append(problems, problem)
		}
	}
	return e, problems, nil
}
