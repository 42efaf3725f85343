// Package engine loads a project's policy and decides tool calls. Start with
// [Load], then call [Engine.Check].
//
// This is the one package that baton offers to other programs. What
// docs/policies.md names keeps working in later releases.
package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"baton/engine/action"
	"baton/engine/eval"
	"baton/engine/install"
	"baton/engine/workspace"
)

// The facts of a call, under the names that callers of this package use.
type (
	// Call is a tool call in no client's dialect.
	Call = action.Call
	// Input is a call as rules see it.
	Input = action.Input
	// Actor is who makes a call.
	Actor = action.Actor
)

// Options says which project to load, and in what surroundings.
type Options struct {
	// Dir is an absolute folder in the project.
	Dir string
	// Env holds the environment's variables. HOME is the one that matters most.
	Env map[string]string
	// Now is the clock; time.Now if nil.
	Now func() time.Time
	// Own lists files and folders outside the project that rules must protect as baton's own.
	Own []string
	// VetPack, if set, is asked about each installed pack before it is loaded.
	// It reads through files, so that a change to what it read is noticed.
	VetPack func(files *workspace.Files, ws *workspace.Workspace, name string) error
	// MissingPacks, if set, names the packs that the project pins but lacks.
	MissingPacks func(files *workspace.Files, ws *workspace.Workspace) ([]string, error)
	// Preset, if set, is used in place of the active preset.
	Preset string
	// Packs names folders to load as packs, beside or in place of those installed.
	Packs []string
	// OneCall compiles only the rules that a call could match, anew for each
	// call. It suits a process that decides one call and exits.
	OneCall bool
	// LeaveOutRego, if set, says why the project's and the packs' modules are not to be compiled. Each is then a problem.
	LeaveOutRego string
	// OnStuck, if set, is called when a policy had to be left running past its
	// deadline, inside a built-in. Only the end of the process stops it.
	OnStuck func()
}

// Engine is a project's policy as it stood when it was loaded. It is safe for concurrent use.
type Engine struct {
	opts    Options
	ws      *workspace.Workspace
	project *project
	data    eval.Value
	active  activePreset
	// place is what every call's input says of the project.
	place action.Project
	// programs maps a built-in rule's path to an *eval.Program that has it.
	programs sync.Map
	digests  func() (rego, policy string)
	// hookFiles lists where the clients may keep hook settings.
	hookFiles func() []install.File
}

const activeRule = "data.baton.presets.active"

// activePreset is the value of activeRule.
type activePreset struct {
	Preset     string   `json:"preset"`
	Presets    []string `json:"presets"`
	FailClosed bool     `json:"fail_closed"`
	Problems   []string `json:"problems"`
}

// Load reads the policy of the project that holds opts.Dir. A broken file of
// the project's is no error: it is left out, and named by [Engine.Problems].
func Load(ctx context.Context, opts Options) (*Engine, error) {
	if opts.Now == nil {
		opts.Now = time.Now
	}
	e := &Engine{opts: opts, ws: workspace.Find(opts.Dir, opts.Env)}
	go eval.BuiltinProgram(activeRule) //nolint:errcheck // it compiles while the files are read; settle meets any error
	e.project = readProject(e.ws, opts)
	if err := e.settle(ctx); err != nil {
		return nil, err
	}
	for _, message := range e.active.Problems {
		e.project.problems = append(e.project.problems, Problem{Source: "preset", Message: message})
	}
	if opts.LeaveOutRego != "" {
		e.project.leaveOut(opts.LeaveOutRego)
	}
	e.project.compile(e.data)
	e.digests = sync.OnceValues(e.hash)
	e.hookFiles = sync.OnceValue(func() []install.File { return install.HookFiles(e.ws) })
	return e, nil
}

// settle works out what follows from the project's data.
func (e *Engine) settle(ctx context.Context) (err error) {
	if e.data, err = eval.ValueOf(dataRoot{e.project.data}); err != nil {
		return err
	}
	e.programs.Clear()
	err = e.Query(ctx, activeRule, nil, &e.active)
	e.place = e.describeProject()
	return err
}

// Under loads the same project's policy with another preset in force, to decide a single call.
func (e *Engine) Under(ctx context.Context, preset string) (*Engine, error) {
	opts := e.opts
	opts.Preset, opts.OneCall = preset, true
	return Load(ctx, opts)
}

// Workspace returns where the project's files live.
func (e *Engine) Workspace() *workspace.Workspace { return e.ws }

// Problems lists the parts of the policy that could not be loaded.
func (e *Engine) Problems() []Problem { return e.project.problems }

// Preset returns the name of the active preset.
func (e *Engine) Preset() string { return e.active.Preset }

// FailsClosed reports whether the active preset denies a call that cannot be decided.
func (e *Engine) FailsClosed() bool { return e.active.FailClosed }

// ActiveTask returns the id of the run in progress that moved last, or "" if there is none.
func (e *Engine) ActiveTask() string {
	if board := e.project.data.Duties; board != nil {
		return board.TaskID
	}
	return ""
}

// Now returns the time by the engine's clock.
func (e *Engine) Now() time.Time { return e.opts.Now() }

// Fresh reports whether every file that the policy was loaded from is unchanged.
func (e *Engine) Fresh() bool { return e.project.files.Fresh() }

// Prepare compiles several built-in rules together, which is quicker than
// leaving each to its first Query when they share helpers.
func (e *Engine) Prepare(refs ...string) error {
	program, err := eval.BuiltinProgram(refs...)
	if err != nil {
		return fmt.Errorf("the built-in rules: %w", err)
	}
	program = program.Over(e.data)
	for _, ref := range refs {
		e.programs.Store(ref, program)
	}
	return nil
}

// program returns one that has the first of refs. It compiles them all if there is none yet.
func (e *Engine) program(refs ...string) (*eval.Program, error) {
	if program, ok := e.programs.Load(refs[0]); ok {
		return program.(*eval.Program), nil
	}
	if err := e.Prepare(refs...); err != nil {
		return nil, err
	}
	return e.program(refs...)
}

// Query decodes the value of a built-in rule, such as data.baton.risk.result, into out.
func (e *Engine) Query(ctx context.Context, ref string, input, out any) error {
	value, err := eval.ValueOf(input)
	if err != nil {
		return err
	}
	program, err := e.program(ref)
	if err != nil {
		return err
	}
	defined, err := program.Eval(ctx, ref, value, out)
	if err == nil && !defined {
		return fmt.Errorf("%s has no value for this input", ref)
	}
	return err
}

// Contribution is one member of a set that the project or a pack defines.
type Contribution struct {
	// Source is "project" or "pack:<name>".
	Source string
	Value  json.RawMessage
}

// Collect returns the members of every set called rule in the project's and the packs' modules.
func (e *Engine) Collect(ctx context.Context, rule string, input any) ([]Contribution, []Problem) {
	value, err := eval.ValueOf(input)
	if err != nil {
		return nil, []Problem{{Source: "builtin", Message: err.Error()}}
	}
	asked, broken := e.defining(rule, nil)()
	all, failed := consult(ctx, e, rule, asked, func(ctx context.Context, x *extension) (all []Contribution, _ []Problem) {
		members, problems := collect[json.RawMessage](ctx, x, rule, value)
		for _, member := range members {
			all = append(all, Contribution{Source: x.source, Value: member})
		}
		return all, problems
	})()
	return all, append(broken, failed...)
}
