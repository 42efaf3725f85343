package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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

// deadline is how long one case may run. It is the limit that make test gives a test.
const deadline = time.Minute

// A testCase is a test, or one row of a test's table.
type testCase struct {
	file  string
	query rego.PreparedEvalQuery
	cost  time.Duration
}

type line struct {
	file string
	row  int
}

// A suite holds, for each line, the cases that reach it.
type suite map[line][]*testCase

// newSuite runs the program's tests as opa test does, and then traces each of their cases.
func newSuite(ctx context.Context, p *program) (suite, error) {
	results, err := tester.NewRunner().SetStore(inmem.New()).SetModules(maps.Clone(p.parsed)).SetTimeout(deadline).RunTests(ctx, nil)
	if err != nil {
		return nil, err
	}
	s := suite{}
	var faults []error
	for result := range results {
		if !result.Pass() {
			faults = append(faults, fmt.Errorf("%s: %s fails with no mutant", result.Location, result.Name))
			continue
		}
		test := ast.MustParseRef(result.Package + "." + result.Name).GroundPrefix()
		if len(result.SubResults) == 0 {
			faults = append(faults, s.add(ctx, p, result.Location.File, test))
		}
		for row := range result.SubResults {
			faults = append(faults, s.add(ctx, p, result.Location.File, test.Append(ast.StringTerm(row))))
		}
	}
	return s, errors.Join(faults...)
}

func (s suite) add(ctx context.Context, p *program, file string, ref ast.Ref) error {
	query, err := rego.New(rego.Compiler(p.compiler), rego.ParsedQuery(ast.NewBody(ast.NewExpr(ast.NewTerm(ref))))).PrepareForEval(ctx)
	if err != nil {
		return err
	}
	c, tracer, start := &testCase{file: file, query: query}, cover.New(), time.Now()
	// The index would hide the conditions by which it skips a rule.
	if !c.passes(ctx, rego.EvalQueryTracer(tracer), rego.EvalRuleIndexing(false)) {
		return fmt.Errorf("%s does not pass by itself; name each row with a string", ref)
	}
	c.cost = time.Since(start)
	for name, report := range tracer.Report(nil).Files {
		for _, reached := range report.Covered {
			if at := (line{name, reached.Start.Row}); !slices.Contains(s[at], c) {
				s[at] = append(s[at], c)
			}
		}
	}
	return nil
}

func (c *testCase) passes(ctx context.Context, options ...rego.EvalOption) bool {
	ctx, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	results, err := c.query.Eval(ctx, options...)
	return err == nil && results.Allowed()
}

// catches reports whether a case fails with the mutant that is in the program. It tries
// those beside the mutant's module first, and of these the cheapest.
func (s suite) catches(ctx context.Context, m mutant) bool {
	file, reaching := m.rule.Location.File, map[*testCase]bool{}
	for row := m.first; row <= m.last; row++ {
		for _, c := range s[line{file, row}] {
			reaching[c] = true
		}
	}
	beside := strings.TrimSuffix(file, ".rego") + "_test.rego"
	rank := func(c *testCase) time.Duration {
		if c.file == beside {
			return c.cost - deadline
		}
		return c.cost
	}
	cases := slices.SortedFunc(maps.Keys(reaching), func(a, b *testCase) int { return cmp.Compare(rank(a), rank(b)) })
	return slices.ContainsFunc(cases, func(c *testCase) bool { return !c.passes(ctx) })
}
