package main

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"baton/engine/eval"
)

const module = `package baton.guard

# METADATA
# custom:
#   id: files.many
findings contains rego.metadata.rule().custom.id if {
	"rm" in input.programs
	some command in input.commands
	command.program == "rm"
	not command.inert
	_size(command.args) == "many"
}

_size(args) := "none" if {
	args == []
} else := "many" if {
	count(args) > 1
	every arg in args {
		arg != "-i"
	}
} else := "few"

default quiet := false

quiet if [1 | some command in input.commands; command.inert] != []
`

const moduleTests = `package baton.guard_test

import data.baton.guard

test_rm[name] if {
	some name, [args, want] in {"two": [["a", "b"], {"files.many"}], "one": [["a"], set()]}
	guard.findings == want with input as {"programs": ["rm"], "commands": [{"program": "rm", "args": args}]}
}

test_quiet if guard.quiet == false with input as {"commands": [{}]}
`

const moduleName = "policies/guard/rm.rego"

func treeOf(tests string) fstest.MapFS {
	return fstest.MapFS{moduleName: {Data: []byte(module)}, "policies/guard/rm_test.rego": {Data: []byte(tests)}}
}

// Each verdict must be the one that OPA's test runner gives on the edited text.
func TestVerdictsAgreeWithAnEditedFile(t *testing.T) {
	t.Parallel()
	p, err := load(treeOf(moduleTests))
	if err != nil {
		t.Fatal(err)
	}
	tests, err := newSuite(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	mutants, err := selection{}.from(p)
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for _, m := range mutants {
		edited := module[:m.rule.Location.Offset] + m.text + module[end(m.rule.Location):]
		if m.text == "" { // the whole paragraph goes, with its METADATA
			_, after, _ := strings.Cut(module[end(m.rule.Location):], "\n\n")
			edited = module[:strings.LastIndex(module[:m.rule.Location.Offset], "\n\n")] + "\n\n" + after
		}
		want := "survives"
		results, _, err := eval.RunTests(t.Context(), eval.Suite{Sources: []eval.Source{{Name: "a.rego", Text: edited}, {Name: "a_test.rego", Text: moduleTests}}})
		if err != nil {
			want = "does not compile"
		} else if slices.ContainsFunc(results, func(r eval.TestResult) bool { return r.Status == "fail" }) {
			want = "is caught"
		}
		got := "does not compile"
		if undo, err := p.apply(m); err != nil {
			t.Fatal(err)
		} else if undo != nil {
			got = map[bool]string{true: "is caught", false: "survives"}[tests.catches(t.Context(), m)]
			undo()
		}
		if seen[want] = true; got != want {
			t.Errorf("%s %s, but in an edited file it %s", m, got, want)
		}
	}
	if len(seen) != 3 {
		t.Errorf("the mutants meet only these fates: %v", seen)
	}
}

func TestRunReportsSurvivors(t *testing.T) {
	t.Parallel()
	var report strings.Builder
	first, err := run(t.Context(), treeOf(moduleTests), selection{}, &report)
	if err != nil {
		t.Fatal(err)
	}
	if want := moduleName + ":10: files.many: drop `not command.inert`\n"; !strings.Contains(report.String(), want) {
		t.Errorf("the report lacks %q:\n%s", want, &report)
	}
	if first.byIndex != 1 || first.percent() >= goal {
		t.Errorf("want one catch by the index check, and a missed goal; got %+v", first)
	}

	more := moduleTests + `test_help if count(guard.findings) == 0 with input as {
		"programs": ["rm"], "commands": [{"program": "rm", "args": ["a", "b"], "inert": true}],
	}`
	second, err := run(t.Context(), treeOf(more), selection{survivors: survivorsIn(report.String())}, &report)
	if err != nil || second.survived != first.survived-1 || second.byIndex != 0 {
		t.Errorf("want only the survivors of %+v tried, and one fewer left; got %+v, %v", first, second, err)
	}
}

func TestRunRefusesWhatItCannotMeasure(t *testing.T) {
	t.Parallel()
	for says, c := range map[string]struct {
		tests string
		files []string
	}{
		"fails with no mutant": {strings.Replace(moduleTests, `["a"], set()`, `["a"], {"x"}`, 1), nil},
		"is no module":         {moduleTests, []string{"policies/guard/rm_test.rego"}},
	} {
		if _, err := run(t.Context(), treeOf(c.tests), selection{files: c.files}, &strings.Builder{}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("want an error that says %q, got %v", says, err)
		}
	}
}
