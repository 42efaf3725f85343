package eval

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// A stop is the last line of a rule that failed, and how many of the rule's expressions come before it.
type stop struct {
	at    string
	depth int
}

// Stops says where each rule of findings that gives nothing for a call stopped, as
// "file:line: text". The rule that got furthest is first, unless one states the id wanted.
// Whoever judges the call reports its errors.
func Stops(ctx context.Context, sources []Source, call Value, wanted string) (lines []string) {
	ctx, cancel := context.WithTimeout(ctx, testTimeout)
	defer cancel()
	modules, _ := Parse(sources...)
	compiler := ast.NewCompiler().WithCapabilities(Capabilities())
	if compiler.Compile(modules); compiler.Failed() {
		return nil
	}
	var stops []stop
	for _, source := range sources {
		module, events := modules[source.Name], topdown.NewBufferTracer()
		if module == nil {
			continue
		}
		query, err := rego.New(rego.Compiler(compiler), rego.Query(module.Package.Path.String()+".findings")).PrepareForEval(ctx)
		if err != nil {
			continue
		}
		// The index would skip a rule without a trace.
		_, _ = query.Eval(ctx, rego.EvalParsedInput(call.term.Value), rego.EvalQueryTracer(events), rego.EvalRuleIndexing(false))
		for _, rule := range module.Rules {
			if row := lastFailure(rule, *events); row > 0 && rule.Head.Ref().String() == "findings" {
				text := strings.TrimSpace(strings.Split(source.Text, "\n")[row-1])
				depth := slices.IndexFunc(rule.Body, func(e *ast.Expr) bool { return e.Location.Row >= row })
				if states(rule, wanted) {
					depth = math.MaxInt
				}
				stops = append(stops, stop{fmt.Sprintf("%s:%d: %s", source.Name, row, text), depth})
			}
		}
	}
	slices.SortStableFunc(stops, func(a, b stop) int { return cmp.Compare(b.depth, a.depth) })
	for _, s := range stops {
		lines = append(lines, s.at)
	}
	return lines
}

// states reports whether a rule has an id in its head or its METADATA.
func states(rule *ast.Rule, id string) bool {
	inMetadata := slices.ContainsFunc(rule.Annotations, func(a *ast.Annotations) bool { return a.Custom["id"] == id })
	return id != "" && (inMetadata || strings.Contains(rule.Head.String(), ast.String(id).String()))
}

// lastFailure returns the last row of a rule at which an expression failed, or 0 if the rule held.
func lastFailure(rule *ast.Rule, events []*topdown.Event) (row int) {
	first := rule.Location.Row
	last := first + strings.Count(string(rule.Location.Text), "\n")
	for _, event := range events {
		at := event.Location
		if at == nil || at.File != rule.Location.File || at.Row < first || at.Row > last {
			continue
		}
		if event.Op == topdown.ExitOp && event.HasRule() {
			return 0
		}
		if event.Op == topdown.FailOp {
			row = max(row, at.Row)
		}
	}
	return row
}
