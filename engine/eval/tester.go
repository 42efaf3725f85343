package eval

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/cover"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/tester"
)

// testTimeout is how long one test may run, as in opa test.
const testTimeout = 5 * time.Second

// TestResult is the outcome of one test.
type TestResult struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Status is "pass", "fail" or "skip".
	Status string `json:"status"`
	// Detail says why the test failed, and holds what it printed.
	Detail string `json:"detail,omitempty"`
}

// Coverage is how much of some modules was reached, as opa test --coverage counts it, but without the tests' own lines.
type Coverage struct {
	Percent float64 `json:"percent"`
	// Missed holds the lines that nothing reached, by file.
	Missed map[string][]int `json:"missed"`
}

// A Suite is modules and their tests.
type Suite struct {
	Sources []Source
	// Lib is compiled with them, and not measured.
	Lib []Source
	// Calls holds inputs on which every set of findings is evaluated too, for the lines that this reaches.
	Calls []Value
}

// RunTests runs a suite. A built-in that fails is a failure, as it is on a call.
func RunTests(ctx context.Context, suite Suite) ([]TestResult, Coverage, error) {
	modules, err := Parse(slices.Concat(suite.Sources, suite.Lib)...)
	if err != nil {
		return nil, Coverage{}, err
	}
	tracer := cover.New()
	compiler := ast.NewCompiler().WithCapabilities(Capabilities()).WithEnablePrintStatements(true)
	outcomes, err := tester.NewRunner().SetStore(inmem.New()).SetModules(maps.Clone(modules)).SetCompiler(compiler).
		SetCoverageQueryTracer(tracer).SetCoverageRuns(nil).
		CapturePrintOutput(true).RaiseBuiltinErrors(true).SetTimeout(testTimeout).RunTests(ctx, nil)
	if err != nil {
		return nil, Coverage{}, Located("", err)
	}
	results := []TestResult{}
	for outcome := range outcomes {
		results = append(results, resultOf(outcome))
	}
	slices.SortFunc(results, func(a, b TestResult) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) })
	maps.DeleteFunc(modules, func(name string, _ *ast.Module) bool {
		return !IsModule(name) || slices.ContainsFunc(suite.Lib, func(s Source) bool { return s.Name == name })
	})
	packages := map[string]bool{}
	for _, module := range modules {
		packages[module.Package.Path.String()] = true
	}
	for _, call := range suite.Calls {
		for path := range packages {
			trace(ctx, compiler, tracer, path+".findings", call)
		}
	}
	return results, coverageOf(tracer, modules), ctx.Err()
}

// trace evaluates a query for the tracer's sake alone. Whoever judges the call reports its errors.
func trace(ctx context.Context, compiler *ast.Compiler, tracer *cover.Cover, query string, input Value) {
	ctx, cancel := context.WithTimeout(ctx, testTimeout)
	defer cancel()
	_, _ = rego.New(rego.Compiler(compiler), rego.Query(query), rego.ParsedInput(input.term.Value), rego.QueryTracer(tracer)).Eval(ctx)
}

func coverageOf(tracer *cover.Cover, modules map[string]*ast.Module) Coverage {
	coverage, reached, all := Coverage{Missed: map[string][]int{}}, 0, 0
	for file, lines := range tracer.Report(modules).Files {
		if modules[file] == nil {
			continue
		}
		reached, all = reached+lines.CoveredLines, all+lines.CoveredLines+lines.NotCoveredLines
		for _, missed := range lines.NotCovered {
			coverage.Missed[file] = slices.Compact(append(coverage.Missed[file], missed.Start.Row))
		}
	}
	coverage.Percent = 100 * float64(reached) / float64(max(all, 1))
	return coverage
}

func resultOf(outcome *tester.Result) TestResult {
	result := TestResult{Name: outcome.Name, File: outcome.Location.File, Line: outcome.Location.Row, Status: "pass"}
	if outcome.Skip {
		result.Status = "skip"
	} else if !outcome.Pass() {
		var details []string
		if outcome.Error != nil {
			details = append(details, outcome.Error.Error())
		}
		for name, sub := range outcome.SubResults.Iter {
			if sub.Fail {
				details = append(details, "fails for "+strings.Join(name, " / "))
			}
		}
		result.Status, result.Detail = "fail", strings.TrimSpace(strings.Join(append(details, string(outcome.Output)), "\n"))
	}
	return result
}
