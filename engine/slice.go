package engine

import (
	"fmt"
	"slices"
	"sync"

	"baton/engine/action"
	"baton/engine/eval"
)

// holds says which rules could match a call. It is nil for an engine that compiles them all.
func (e *Engine) holds(input *Input) eval.Holds {
	if !e.opts.OneCall {
		return nil
	}
	return func(path, value string) bool {
		switch path {
		case "programs":
			return slices.Contains(input.Programs, value)
		case "ops":
			return slices.Contains(input.Ops, action.Op(value))
		case "traits":
			return slices.Contains(input.Traits, value)
		case "project.presets":
			return slices.Contains(input.Project.Presets, value)
		case "tool.kind":
			return string(input.Tool.Kind) == value
		}
		return true
	}
}

// guard returns a program with every built-in rule that could match.
func (e *Engine) guard(holds eval.Holds) (*eval.Program, error) {
	if holds == nil {
		return e.program(findingsRule, gitPathsRule)
	}
	program, err := eval.CompileSlice(holds, findingsRule, gitPathsRule)
	if err != nil {
		return nil, err
	}
	return program.Over(e.data), nil
}

// defining starts to compile what the extensions still lack of a set. The
// function that it returns waits for that, and gives those that may have members.
func (e *Engine) defining(set string, holds eval.Holds) func() ([]*extension, []Problem) {
	var wg sync.WaitGroup
	var all []*extension
	errs := make([]error, len(e.project.extensions))
	for _, x := range e.project.extensions {
		if x.rules[set] != nil {
			all = append(all, x)
		} else if x.shipped != nil {
			if path, file, compile := x.shipped.Slice(holds, set); compile != nil {
				part, i := &extension{source: x.source, rules: map[string][]definition{set: {{path, file}}}}, len(all)
				all = append(all, part)
				wg.Go(func() {
					if part.program, errs[i] = compile(); errs[i] == nil {
						part.program = part.program.Over(e.data)
					}
				})
			}
		}
	}
	return func() (ready []*extension, problems []Problem) {
		wg.Wait()
		for i, x := range all {
			if errs[i] != nil {
				problems = append(problems, Problem{Source: x.source, Message: fmt.Sprint(errs[i])})
			} else {
				ready = append(ready, x)
			}
		}
		return ready, problems
	}
}
