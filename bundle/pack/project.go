package pack

import (
	"context"
	"fmt"

	"baton/engine/eval"
	"baton/engine/hint"
	"baton/engine/workspace"
)

func ownRego(ws *workspace.Workspace) (*Pack, error) {
	files, err := readTree(new(workspace.Files), ws.Claude("policies"))
	return &Pack{Name: ws.Rel(ws.Claude("policies")), files: files}, err
}

// TestProject runs the tests of the project's own Rego. That is no pack: it may have any package, and use data.baton.lib.
func TestProject(ctx context.Context, ws *workspace.Workspace) (Report, error) {
	p, err := ownRego(ws)
	if err != nil {
		return Report{}, err
	}
	sources, report := p.sources(isRego), newReport(p.Name)
	lib := eval.LibraryFor(sources)
	modules, err := eval.Parse(append(p.sources(isRego), lib...)...)
	if err == nil {
		_, err = eval.Compile(modules, eval.Value{})
	}
	if err != nil {
		report.Defects = defectsOf(p.Name, err)
		return report, nil
	}
	report.Warnings = append(report.Warnings, doubts(p.sources(eval.IsModule), lib)...)
	report.Coverage = new(eval.Coverage)
	report.Tests, *report.Coverage, err = eval.RunTests(ctx, eval.Suite{Sources: sources, Lib: lib})
	if err == nil && len(report.Tests) == 0 {
		err = hint.With(fmt.Errorf("%s has no Rego tests", p.Name), "put rules whose names start with test_ in a file there that ends in _test.rego")
	}
	return report, err
}
