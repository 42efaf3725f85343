package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"baton/engine/action"
	"baton/engine/resident/wire"
	"baton/engine/workspace"
)

// Shell returns the call that runs a shell command in the folder dir.
func Shell(command, dir string) Call {
	input, _ := json.Marshal(map[string]string{"command": command}) // strings always encode
	return Call{Tool: action.Tool{Kind: action.KindShell, Name: "Bash", Input: input}, Dir: dir, Command: command}
}

// Describe returns the input that rules get for a call.
func (e *Engine) Describe(ctx context.Context, req Request) Input {
	call := req.Call
	if call.Dir = cmp.Or(call.Dir, e.opts.Dir); call.Dir != e.ws.Root {
		call.Dir = workspace.Resolve(call.Dir)
	}
	if len(call.Tool.Input) == 0 {
		call.Tool.Input = json.RawMessage("{}")
	}
	place := action.Place{Root: e.ws.Root, Home: e.ws.Home, Vars: map[string]string{"CLAUDE_PROJECT_DIR": e.ws.Root, "BATON_BIN": "baton"}}
	for _, name := range []string{"TMPDIR", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "BATON_BIN"} {
		if value := e.ws.Env[name]; value != "" {
			place.Vars[name] = value
		}
	}
	input := Input{
		Version: action.Version, Client: req.Client, Tool: call.Tool, Actor: req.Actor,
		Project: e.place, Facts: action.Describe(ctx, call, place),
	}
	input.Project.Cwd = call.Dir
	e.seeAliases(&input)
	for trait, holds := range map[string]bool{
		"role":          req.Actor.Role != "",
		"agent":         req.Actor.Role != "" || req.Actor.Agent != "",
		"run":           e.project.data.Duties != nil,
		"drift":         len(e.project.drift) > 0,
		"outside-write": slices.ContainsFunc(input.Effects, writesOutside),
		"custom-preset": slices.ContainsFunc(e.active.Presets, e.isCustom),
	} {
		if holds {
			input.Traits = append(input.Traits, trait)
		}
	}
	slices.Sort(input.Traits)
	return input
}

func writesOutside(effect action.Effect) bool {
	return effect.Op == action.Write && effect.Rel == "" && effect.Path != "/dev/null"
}

// isCustom reports whether a preset comes from a file of the project's or from a pack.
func (e *Engine) isCustom(preset string) bool {
	for name := range e.project.data.Presets {
		if strings.EqualFold(name, preset) {
			return true
		}
	}
	return strings.HasPrefix(preset, "pack:")
}

func (e *Engine) describeProject() action.Project {
	return action.Project{
		Root: e.ws.Root, Main: e.ws.Main, Home: e.ws.Home,
		Temp:   resolved("/tmp", "/var/tmp", e.ws.Env["TMPDIR"], e.ws.Env["TEMP"]),
		Own:    resolved(append([]string{e.ws.User(), e.roleBinary(), wire.Folder(e.ws.Env["XDG_RUNTIME_DIR"], e.ws.Env["TMPDIR"], e.ws.Root)}, e.opts.Own...)...),
		Preset: e.active.Preset, Presets: e.active.Presets, Drift: e.project.drift,
	}
}

// roleBinary returns the file that BATON_BIN names, as a shell would find it.
func (e *Engine) roleBinary() string {
	name := e.ws.Env["BATON_BIN"]
	switch {
	case name == "" || filepath.IsAbs(name):
		return name
	case filepath.Base(name) != name:
		return filepath.Join(e.ws.Root, name)
	}
	for _, dir := range filepath.SplitList(e.ws.Env["PATH"]) {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path
		}
	}
	return ""
}

// resolved returns the absolute ones among paths, with symlinks followed, once each.
func resolved(paths ...string) []string {
	all := []string{}
	for _, path := range paths {
		if filepath.IsAbs(path) {
			all = append(all, workspace.Resolve(filepath.Clean(path)))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
