package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"baton/engine/eval"
	"baton/engine/text"
)

// maxFindings bounds one extension's findings on a call, so that the verdict on them comes in time.
const maxFindings = 2000

// An extension is the project's own Rego, or one pack's. Each is compiled and
// evaluated apart, so that none can redefine a helper or abort another's query.
type extension struct {
	source  string
	sources []eval.Source
	// root is the package that a pack is held to; nil for the project.
	root    ast.Ref
	program *eval.Program
	// shipped is set, in place of program and rules, for a pack that is compiled in part for each call.
	shipped *eval.Shipped
	// rules maps a rule's name to the packages that define it.
	rules map[string][]definition
}

// A definition is one package's rule of some name, and a file that holds it.
type definition struct{ path, file string }

// compile sets x.program if there is anything to run. A pack stands or falls
// whole. Of the project's modules, those that compile go on without the rest.
func (x *extension) compile(data eval.Value) error {
	modules, err := eval.Parse(x.sources...)
	if x.root != nil {
		if err = errors.Join(err, eval.Confined(modules, x.root)); err != nil {
			return err
		}
		return x.link(modules, nil, data)
	}
	for len(modules) > 0 {
		lib, libErr := eval.Parse(eval.LibraryFor(x.sources)...)
		failure := x.link(modules, lib, data)
		err = errors.Join(err, libErr, failure)
		before := len(modules)
		for _, file := range faultyFiles(failure) {
			delete(modules, file)
		}
		if len(modules) == before {
			break
		}
	}
	if err == nil && x.rules["findings"] == nil && x.rules["foresight"] == nil {
		return &text.FileError{File: x.sources[0].Name, Message: `no module here defines "findings", so none has any effect`}
	}
	return err
}

func (x *extension) link(modules, lib map[string]*ast.Module, data eval.Value) (err error) {
	x.rules = map[string][]definition{}
	for _, file := range slices.Sorted(maps.Keys(modules)) {
		for _, rule := range modules[file].Rules {
			name := rule.Head.Ref()[0].String()
			path := modules[file].Package.Path.Append(ast.StringTerm(name)).String()
			if !slices.ContainsFunc(x.rules[name], func(d definition) bool { return d.path == path }) {
				x.rules[name] = append(x.rules[name], definition{path, file})
			}
		}
	}
	all := maps.Clone(modules)
	maps.Copy(all, lib)
	x.program, err = eval.Compile(all, data)
	return err
}

func faultyFiles(err error) (files []string) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			if fault, ok := errors.AsType[*text.FileError](err); ok {
				files = append(files, fault.File)
			}
		}
	}
	return files
}

// collect returns the members of the extension's sets called rule.
func collect[T any](ctx context.Context, x *extension, rule string, input eval.Value) (all []T, problems []Problem) {
	for _, d := range x.rules[rule] {
		var members []T
		_, err := x.program.Eval(ctx, d.path, input, &members)
		if err == nil {
			all = append(all, members...)
			continue
		}
		if _, located := errors.AsType[*text.FileError](err); !located {
			err = fmt.Errorf("%s: %s: %w", d.file, d.path, err)
		}
		problems = append(problems, Problem{Source: x.source, Message: err.Error()})
	}
	return all, problems
}

// findings returns the extension's findings on a call, and names each that is malformed.
func (x *extension) findings(ctx context.Context, input eval.Value) (found []Finding, problems []Problem) {
	all, problems := collect[Finding](ctx, x, "findings", input)
	if len(all) > maxFindings {
		problems = append(problems, x.problem("findings", "there are %d findings on this call; only the first %d count", len(all), maxFindings))
		all = all[:maxFindings]
	}
	for _, f := range all {
		f.Source, f.Action = x.source, Action(strings.ToLower(strings.TrimSpace(string(f.Action))))
		if f.Rule != "" && (f.Action == Deny || f.Action == Ask || f.Action == Warn) {
			found = append(found, f)
			continue
		}
		problems = append(problems, x.problem("findings",
			"a finding needs a rule id and the action deny, ask or warn, but has the id %q and the action %q", f.Rule, f.Action))
	}
	return found, slices.Compact(problems)
}

// problem blames the files that define a rule.
func (x *extension) problem(rule, format string, args ...any) Problem {
	var files []string
	for _, d := range x.rules[rule] {
		files = append(files, d.file)
	}
	return Problem{Source: x.source, Message: strings.Join(files, ", ") + ": " + fmt.Sprintf(format, args...)}
}

// Doubts type-checks the project's and the packs' rules against the schema of
// their input. It finds a misspelt field, which compiles and then never matches.
func (e *Engine) Doubts() (doubts []Problem) {
	for _, x := range e.project.extensions {
		for _, err := range eval.CheckTypes(x.sources, eval.LibraryFor(x.sources)) {
			doubts = append(doubts, Problem{Source: x.source, Message: err.Error()})
		}
	}
	return doubts
}
