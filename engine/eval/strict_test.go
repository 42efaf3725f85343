package eval

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// wantFaults wants a line of err for each of starts, in order.
func wantFaults(t *testing.T, err error, starts ...string) {
	t.Helper()
	var lines []string
	if err != nil {
		lines = strings.FieldsFunc(err.Error(), func(r rune) bool { return r == '\n' })
	}
	ok := len(lines) == len(starts)
	for i := 0; ok && i < len(lines); i++ {
		ok = strings.HasPrefix(lines[i], starts[i])
	}
	if !ok {
		t.Errorf("got\n%v\nwant\n%s", err, strings.Join(starts, "\n"))
	}
}

func module(name, pkg string, lines ...string) Source {
	return Source{name, fmt.Sprintf("package %s\n%s\n", pkg, strings.Join(lines, "\n"))}
}

func TestAPackStaysInItsOwnPackages(t *testing.T) {
	wantFaults(t, CheckPack("a-b", []Source{
		module("a.rego", "packs.a_b.sub", "import data.other", "x := [other, data.workspace, data.packs.a_b.y, input.client]", "y := data.baton.lib"),
		module("b.rego", "packs.a_b_test"),
		module("c_test.rego", "packs.a_b_test", "x := data.elsewhere"),
		module("d_test.rego", "other"),
	}), "a.rego:2: data.other is outside this pack,", "a.rego:4: data.baton.lib is outside this pack,",
		"b.rego:1: package packs.a_b_test is outside this pack's root", "d_test.rego:1: package other is outside")
}

func TestAPacksActionsAreKnown(t *testing.T) {
	wantFaults(t, CheckPack("p", []Source{module("a.rego", "packs.p",
		"# METADATA", "# custom: {action: block}", "x := 1", "# METADATA", "# custom: {action: ask}", "y := 1", "# METADATA", "# title: T", "z := 1",
	)}), `a.rego:2: the action "block"`)
}

func TestEveryFaultOfAPackIsFoundAtOnce(t *testing.T) {
	sources := []Source{module("a.rego", "packs.p",
		"import data.workspace.unused",
		"import data.workspace.used",
		"before := input.clinet",
		"f(_, _) if {", "\tused", "\tunsafe", "}",
		"set contains unsafe",
		"object[k] := unsafe if k := 1",
		"one := unsafe",
		"after if {", "\tf(set[_], object.a)", "\tone.b", "\tinput.tol", "}",
	)}
	original := sources[0]
	wantFaults(t, CheckPack("p", sources), "a.rego:2: import data.workspace.unused unused",
		"a.rego:9: var unsafe", "a.rego:10: var unsafe", "a.rego:11: var unsafe", "a.rego:7: var unsafe",
		"a.rego:4: undefined ref: input.clinet", "a.rego:15: undefined ref: input.tol")
	if sources[0] != original {
		t.Error("the caller's source was changed")
	}
}

func TestAModuleThatDoesNotParseIsBlamedAlone(t *testing.T) {
	wantFaults(t, CheckPack("p", []Source{
		module("a.rego", "packs.p", "x := helper", "y := data.packs.p.f(1)", "z := input.clinet"), module("b.rego", "packs.p", "]"),
	}), "b.rego:2: unexpected", "a.rego:4: undefined ref: input.clinet")
}

func TestAMissingFunctionIsAFault(t *testing.T) {
	wantFaults(t, CheckPack("p", []Source{module("a.rego", "packs.p", "y := data.packs.p.f(1)")}), "a.rego:2: undefined function")
}

func TestCheckTypesBlamesOnlyTheSources(t *testing.T) {
	lib := []Source{module("lib.rego", "lib", "x := input.tol", `y if "wirte" in input.ops`)}
	wantFaults(t, errors.Join(CheckTypes([]Source{module("a.rego", "a", "x := input.clinet")}, lib)...), "a.rego:2: undefined ref: input.clinet")
	wantFaults(t, errors.Join(CheckTypes([]Source{module("a.rego", "a", "x := unsafe")}, nil)...))
}

func TestAFaultyRuleDoesNotImplicateItsNamesakes(t *testing.T) {
	wantFaults(t, CheckPack("p", []Source{
		module("a.rego", "packs.p", "set contains 1", "object[k] := 1 if k := input.client", "x := input.clinet"),
		module("b.rego", "packs.p", "set contains unsafe", "object[k] := unsafe if k := input.client"),
	}), "b.rego:2: var unsafe", "b.rego:3: var unsafe", "a.rego:4: undefined ref")
}

func TestABadImportHidesNoOtherFault(t *testing.T) {
	wantFaults(t, CheckPack("p", []Source{module("a.rego", "packs.p", "import data.workspace.unused", "x := input.clinet")}),
		"a.rego:2: import", "a.rego:3: undefined ref")
}

func TestARuleCanNameItsSchema(t *testing.T) {
	wantFaults(t, CheckPack("p", []Source{module("a.rego", "packs.p", "# METADATA", "# schemas: [input: schema.config.schema]", "x := input.mode")}))
}
