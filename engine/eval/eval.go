// Package eval compiles Rego and evaluates it. It is the one home of OPA's evaluator.
package eval

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"

	"baton/engine/text"
)

// ErrDeadline is the cause of an evaluation that did not end in time.
var ErrDeadline = errors.New("the policy did not finish in time")

// Source is the text of one module. Name is what errors call it.
type Source struct {
	Name string
	Text string
}

// Capabilities returns what a policy may use: every built-in but those that
// reach the network or the process.
var Capabilities = sync.OnceValue(func() *ast.Capabilities {
	caps := ast.CapabilitiesForThisVersion()
	caps.AllowNet = []string{}
	caps.Builtins = slices.DeleteFunc(caps.Builtins, func(b *ast.Builtin) bool {
		return b.Name == ast.HTTPSend.Name || b.Name == ast.NetLookupIPAddr.Name || b.Name == ast.OPARuntime.Name ||
			b.Name == ast.JSONMatchSchema.Name || b.Name == ast.JSONSchemaVerify.Name // these follow $ref to files and hosts
	})
	return caps
})

// Program is a compiled set of modules. It is safe for concurrent use.
type Program struct {
	compiler *ast.Compiler
	store    storage.Store
	queries  *sync.Map // the text of a query → its ast.Body
}

// Parse returns the modules that parse, by name. Each error that it joins is a *text.FileError.
func Parse(sources ...Source) (map[string]*ast.Module, error) {
	parsed, errs := make([]*ast.Module, len(sources)), make([]error, len(sources))
	options := ast.ParserOptions{ProcessAnnotation: true, Capabilities: Capabilities()}
	var wg sync.WaitGroup
	for i, source := range sources {
		if strings.Contains(source.Text, "\r") && !strings.Contains(source.Text, "\n") {
			// OPA would take all that follows the first "#" for one comment.
			errs[i] = errors.New("its lines end in CR alone; save it with LF or CRLF line ends")
			continue
		}
		wg.Go(func() {
			defer survive(&errs[i])
			parsed[i], errs[i] = ast.ParseModuleWithOpts(source.Name, source.Text, options)
		})
	}
	wg.Wait()
	modules := make(map[string]*ast.Module, len(sources))
	for i, source := range sources {
		if errs[i] != nil {
			errs[i] = Located(source.Name, errs[i])
			continue
		}
		modules[source.Name] = parsed[i]
	}
	return modules, errors.Join(errs...)
}

// Compile compiles modules over data, which is an object or the zero Value.
func Compile(modules map[string]*ast.Module, data Value) (*Program, error) {
	return compile(ast.NewCompiler(), modules, data)
}

func compile(compiler *ast.Compiler, modules map[string]*ast.Module, data Value) (_ *Program, err error) {
	defer survive(&err)
	if compiler.WithCapabilities(Capabilities()).Compile(modules); compiler.Failed() {
		return nil, Located("", compiler.Errors)
	}
	return (&Program{compiler: compiler, queries: &sync.Map{}}).Over(data), nil
}

// survive turns a panic of OPA's into an error. Modules are compiled on goroutines
// of their own, where one would end the process and leave the hook with no answer.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the compiler crashed on this policy: %v", cause)
	}
}

// Over returns the same rules over other data.
func (p *Program) Over(data Value) *Program {
	root := ast.NewObject()
	if data.term != nil {
		root, _ = data.term.Value.(ast.Object)
	}
	return &Program{compiler: p.compiler, queries: p.queries, store: inmem.NewFromASTObject(root)}
}

// Eval decodes the value of a Rego expression into out, and reports whether it
// has one. A built-in that fails is an error, never a rule that is dropped.
func (p *Program) Eval(ctx context.Context, query string, input Value, out any) (defined bool, err error) {
	body, err := p.prepare(query)
	if err != nil {
		return false, err
	}
	txn, err := p.store.NewTransaction(ctx)
	if err != nil {
		return false, err
	}
	defer p.store.Abort(ctx, txn)
	cancel := topdown.NewCancel()
	defer context.AfterFunc(ctx, cancel.Cancel)()

	var result *ast.Term
	err = topdown.NewQuery(body).WithCompiler(p.compiler).WithStore(p.store).WithTransaction(txn).
		WithInput(input.term).WithCancel(cancel).WithMetrics(metrics.NoOp()).WithStrictBuiltinErrors(true).
		Iter(ctx, func(found topdown.QueryResult) error {
			result = found["result"]
			return nil
		})
	switch {
	case err != nil && ctx.Err() != nil:
		return false, ErrDeadline
	case err != nil:
		return false, Located(query, err)
	case result == nil:
		return false, nil
	}
	return true, decode(result.Value, out)
}

func (p *Program) prepare(query string) (ast.Body, error) {
	if body, ok := p.queries.Load(query); ok {
		return body.(ast.Body), nil
	}
	body, err := ast.ParseBodyWithOpts("result = "+query, ast.ParserOptions{Capabilities: Capabilities()})
	if err == nil {
		body, err = p.compiler.QueryCompiler().Compile(body)
	}
	if err != nil {
		return nil, fmt.Errorf("the query %s: %w", query, err)
	}
	p.queries.Store(query, body)
	return body, nil
}

func decode(value ast.Value, out any) error {
	plain, err := ast.JSONWithOpt(value, ast.JSONOpt{SortSets: true})
	if err != nil {
		return err
	}
	raw, err := json.Marshal(plain)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(raw, out); err != nil {
		return fmt.Errorf("its value %s has the wrong shape: %w", text.Clip(string(raw), 200), err)
	}
	return nil
}

// Located turns OPA's errors into joined *text.FileError values. file names
// those that have no place of their own.
func Located(file string, err error) error {
	at := func(place *ast.Location, message string) error {
		if place == nil {
			return &text.FileError{File: file, Message: message}
		}
		if place.File != "" {
			return &text.FileError{File: place.File, Line: place.Row, Message: message}
		}
		return &text.FileError{File: file, Line: place.Row, Message: message}
	}
	if list, ok := errors.AsType[ast.Errors](err); ok {
		errs := make([]error, len(list))
		for i, e := range list {
			errs[i] = at(e.Location, advised(e))
		}
		return errors.Join(errs...)
	}
	if e, ok := errors.AsType[*ast.Error](err); ok {
		return at(e.Location, advised(e))
	}
	if e, ok := errors.AsType[*topdown.Error](err); ok {
		return at(e.Location, e.Message)
	}
	return at(nil, err.Error())
}
