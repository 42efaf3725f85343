package eval

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestOutlineAgreesWithTheParser(t *testing.T) {
	if testing.Short() {
		t.Skip("it parses all the built-in rules")
	}
	modules, err := Parse(Builtin()...)
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range Builtin() {
		type place struct {
			name string
			line int
		}
		var got, want []place
		outline := outlineOf(source)
		for _, d := range outline.rules {
			got = append(got, place{d.name, d.line})
		}
		for _, rule := range modules[source.Name].Rules {
			want = append(want, place{rule.Head.Ref()[0].String(), rule.Location.Row})
		}
		if !slices.Equal(got, want) || outline.pkg != modules[source.Name].Package.Path.String() {
			t.Errorf("%s (%s): outline has %v, the parser %v; run opa fmt", source.Name, outline.pkg, got, want)
		}
	}
}

// A rule's slice must hold every rule that OPA's own dependency graph says it needs.
func TestSliceHoldsEveryDependency(t *testing.T) {
	if testing.Short() {
		t.Skip("it parses all the built-in rules")
	}
	modules, err := Parse(Builtin()...)
	if err != nil {
		t.Fatal(err)
	}
	whole, err := Compile(modules, Value{})
	if err != nil {
		t.Fatal(err)
	}
	for _, module := range whole.compiler.Modules {
		for _, rule := range module.Rules {
			path := module.Package.Path.String() + "." + rule.Head.Ref()[0].String()
			s := &slicer{library: builtinLibrary(), reached: map[string]bool{}, kept: map[*declaration]string{}}
			s.reach(path)
			for _, needed := range dependencies(whole, rule) {
				if !s.reached[needed] {
					t.Errorf("the slice of %s lacks %s", path, needed)
				}
			}
		}
	}
}

func TestEveryGuardRuleOpensWithAnIndexTest(t *testing.T) {
	for _, name := range []string{"findings", "git_paths"} {
		for _, d := range builtinLibrary().rules["data.baton.guard."+name] {
			if _, _, ok := d.indexTest(); !ok {
				t.Errorf("%s:%d: this rule would be compiled and tried for every call", d.module.name, d.line)
			}
		}
	}
}

func TestSlice(t *testing.T) {
	l := newLibrary([]Source{
		{"a.rego", `package baton.a

import data.baton.b as other

# METADATA
# title: Git
found contains rego.metadata.rule().title if {
	"git" in input.programs
	other.wanted
}

found contains $"{label}" if {
	input.tool.kind == "mcp"
}

label := "mcp"

unused := 1
`},
		{"b.rego", "package baton.b\n\ndefault wanted := false\n\nwanted if input.x\n\nunwanted := 2\n"},
	})
	for name, c := range map[string]struct {
		holds      string
		kept, gone []string
		want       []string
	}{
		"git":     {"git", []string{"title: Git", "default wanted", "wanted if"}, []string{"label", "unused", "unwanted"}, []string{"Git"}},
		"mcp":     {"mcp", []string{"label :="}, []string{"title: Git", "package baton.b"}, []string{"mcp"}},
		"neither": {"", nil, []string{"title: Git", "label"}, []string{}},
	} {
		t.Run(name, func(t *testing.T) {
			sources := l.slice(func(_, value string) bool { return value == c.holds }, []string{"data.baton.a.found"})
			var all string
			for _, source := range sources {
				all += source.Text
			}
			for _, part := range append(c.kept, c.gone...) {
				if strings.Contains(all, part) != slices.Contains(c.kept, part) {
					t.Errorf("wrong about %q in:\n%s", part, all)
				}
			}
			input := map[string]any{"programs": []string{"git"}, "x": true, "tool": map[string]string{"kind": "mcp"}}
			var got []string
			if err := evaluate(t, sources, "data.baton.a.found", input, &got); err != nil || got == nil || !slices.Equal(got, c.want) {
				t.Errorf("got %q, %v; want %q", got, err, c.want)
			}
		})
	}
	if lines := strings.Split(l.slice(nil, []string{"data.baton.a.unused"})[0].Text, "\n"); lines[17] != "unused := 1" {
		t.Errorf("a rule left its line: %q", lines)
	}
}

func TestOutline(t *testing.T) {
	o := outlineOf(Source{"a.rego", "\npackage p\n\nimport data.x.y\nimport data.z as w\nimport data.v # a note\n\n# apart\n\n" +
		"az_09 := 1 if {\n\tfalse\n}\n\n# between\nelse := 2\n\n# one\n# two\nAZ := 1\n_b := 2\n\nZ := 3\nz"})
	var got []string
	for _, d := range o.rules {
		got = append(got, fmt.Sprintf("%d %s: %s%s", d.line, d.name, d.comment, d.text))
	}
	want := []string{
		"10 az_09: az_09 := 1 if {\n\tfalse\n}\n\n# between\nelse := 2\n", "19 AZ: # one\n# two\nAZ := 1\n", "20 _b: _b := 2\n", "22 Z: Z := 3\n", "23 z: z",
	}
	if !slices.Equal(got, want) || fmt.Sprint(o.imports) != "map[v:data.v w:data.z y:data.x.y]" {
		t.Errorf("got %q and %v", got, o.imports)
	}
	if got := outlineOf(Source{Text: "# one\n# two\na := 1\n"}).rules[0].comment; got != "# one\n# two\n" {
		t.Errorf("a comment at the very top is %q", got)
	}
	if got := outlineOf(Source{Text: " \na := 1\n"}).rules; len(got) != 1 {
		t.Errorf("after a blank, got %d rules", len(got))
	}
}

// A rule that is taken to have an index test, and has none, would be left out of calls that it matches.
func TestOnlyAPlainTestIsAnIndexTest(t *testing.T) {
	const head = "r contains 1 if {\n"
	for text, want := range map[string]string{
		head + `"a" in input.b`: "b=a", head + `input.b.c == "a"`: "b.c=a",
		head + `"a" in data.b`: "", head + `input.b != "a"`: "", head + `input.b == "a" with`: "", head + `x in input.b`: "",
		head + `x" in input.b`: "", head + `" in input.b`: "", head + `"a\n" in input.b`: "",
		"r if {\n" + `"a" in input.b`: "", "r contains {\n" + `"a" in input.b`: "",
	} {
		path, value, ok := (&declaration{name: "r", text: text}).indexTest()
		if ok != (want != "") || ok && path+"="+value != want {
			t.Errorf("%q: got %s=%s, %v", text, path, value, ok)
		}
	}
}

func TestWhatASliceReaches(t *testing.T) {
	for body, want := range map[string]string{
		"other.x": "b.x", "other.x.field": "b.x", "data.baton.b.y": "b.y", "other[k]": "b.x b.y", "data.baton.b.": "b.x b.y",
		"[near, r]": "a.near", "\"near\"": "", "f().near": "", "{\n\t# near\n}": "", "data.workspace": "", "data": "", "1near": "a.near",
	} {
		l := newLibrary([]Source{
			{"a.rego", "package baton.a\n\nimport data.baton.b as other\n\nnear := 1\n\nr := " + body},
			{"b.rego", "package baton.b\n\nx := 1\n\ny := 1\n"}, {"bb.rego", "package baton.bb\n\nx := 1\n"},
		})
		var got []string
		for _, source := range l.slice(nil, []string{"data.baton.a.r"}) {
			for _, d := range outlineOf(source).rules {
				if d.name != "r" {
					got = append(got, strings.TrimSuffix(source.Name, "rego")+d.name)
				}
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}

func TestASliceKeepsEachRuleOnItsLine(t *testing.T) {
	const kept = "package baton.a\n\n# METADATA\n# title: T\nr contains rego.metadata.rule() if {\n\t\"a\" in input.b\n\tq\n}\n\n"
	l := newLibrary([]Source{{"a.rego", kept + "unused := 1\n\n# a note\nq := 1\n"}})
	if got := l.slice(nil, []string{"data.baton.a.r"})[0].Text; got != kept+"\n\n\nq := 1\n" {
		t.Errorf("got %q", got)
	}
}

func TestLibraryFor(t *testing.T) {
	// The low byte of š is that of a letter.
	for text, want := range map[string]bool{"lib.finding(x)": true, "šfinding": true, "refinding": false} {
		if got := LibraryFor([]Source{{Text: text}}); (got != nil) != want {
			t.Errorf("%q: got %d modules", text, len(got))
		}
	}
}

func TestBuiltinProgramIsCompiledOnce(t *testing.T) {
	const ref = "data.baton.presets.names"
	first, err := BuiltinProgram(ref)
	if again, _ := BuiltinProgram(ref); err != nil || again != first {
		t.Fatalf("got %p, %v and then %p", first, err, again)
	}
	var names []string
	if _, err := first.Eval(t.Context(), ref, Value{}, &names); !slices.Contains(names, "regulated") {
		t.Errorf("got %q, %v", names, err)
	}
	for _, source := range Builtin() {
		if !strings.HasSuffix(source.Name, ".rego") || strings.HasSuffix(source.Name, "_test.rego") {
			t.Errorf("%s is taken for a module", source.Name)
		}
	}
}

// Slice trusts the smaller library if it has every name met, so no package may have rules on both sides.
func TestTheCallLibraryHoldsWholePackages(t *testing.T) {
	small, packages := callLibrary(), map[string]bool{}
	for _, module := range small.modules {
		packages[module.pkg] = true
	}
	for path, all := range builtinLibrary().rules {
		if packages[all[0].module.pkg] && len(small.rules[path]) != len(all) {
			t.Errorf("%s is defined outside the folders of the call library", path)
		}
	}
	if small.reachAll(nil, []string{"data.baton.presets.active", "data.baton.decision.result"}).incomplete {
		t.Error("every cold hook would read all the modules")
	}
	if refs := []string{"data.baton.risk.result"}; !slices.Equal(Slice(nil, refs...), builtinLibrary().slice(nil, refs)) {
		t.Error("a rule outside the call library got another slice")
	}
}

func TestOnlyAQueryBeyondTheGuardReadsEveryModule(t *testing.T) {
	for ref, want := range map[string]bool{"data.baton.presets.active": false, "data.baton.lib": false, "data.other": false, "data.baton.risk.result": true} {
		if got := callLibrary().reachAll(nil, []string{ref, "data.workspace"}).incomplete; got != want {
			t.Errorf("%s: got %v", ref, got)
		}
	}
	if Slice(nil, "data.baton.risk.result") == nil {
		t.Error("a rule beyond the guard has no slice")
	}
}
