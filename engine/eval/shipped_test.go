package eval

import (
	"slices"
	"testing"

	"baton/packs"
)

func eachShipped(t *testing.T, test func(t *testing.T, name string, sources []Source)) {
	t.Helper()
	folders, err := packs.FS.ReadDir(".")
	if err != nil || len(folders) == 0 {
		t.Fatal(folders, err)
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) { test(t, folder.Name(), embedded(packs.FS, folder.Name(), ".claude/packs/")) })
	}
}

// A shipped pack is sliced by its outline and compiled with no checks, so both are made here.
func TestShippedPacksCanBeSliced(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles every pack")
	}
	eachShipped(t, func(t *testing.T, name string, sources []Source) {
		modules, err := Parse(sources...)
		if err != nil {
			t.Fatal(err)
		}
		whole, err := Compile(modules, Value{})
		if err != nil {
			t.Fatal(err)
		}
		shipped := AsShipped(name, sources)
		for _, outline := range shipped.library.modules {
			rules := whole.compiler.Modules[outline.name].Rules
			if outline.pkg != shipped.root || len(outline.rules) != len(rules) {
				t.Errorf("%s: the outline has %d rules in %s, the parser %d", outline.name, len(outline.rules), outline.pkg, len(rules))
			}
			for _, rule := range rules {
				s := &slicer{library: shipped.library, reached: map[string]bool{}, kept: map[*declaration]string{}}
				s.reach(shipped.root + "." + rule.Head.Ref()[0].String())
				if i := slices.IndexFunc(dependencies(whole, rule), func(path string) bool { return !s.reached[path] }); i >= 0 {
					t.Errorf("the slice of %s lacks %s", rule.Head.Ref(), dependencies(whole, rule)[i])
				}
			}
		}
		if _, _, compile := shipped.Slice(func(_, _ string) bool { return false }, "findings"); compile != nil {
			t.Error("a rule has no index test, and would be compiled for every call")
		}
	})
}

func TestAShippedPackIsCompiledOnlyWhereItMayMatch(t *testing.T) {
	shipped := &Shipped{newLibrary([]Source{{"a.rego", "package packs.a\n\nfindings contains 1 if {\n\t\"a\" in input.b\n}\n"}}), "data.packs.a"}
	if _, _, compile := shipped.Slice(func(_, _ string) bool { return false }, "findings"); compile != nil {
		t.Error("it would be compiled for a call that it cannot match")
	}
	if path, file, compile := shipped.Slice(nil, "findings"); path != "data.packs.a.findings" || file != "a.rego" || compile == nil {
		t.Errorf("got %s in %s", path, file)
	}
}

func TestAChangedPackIsNotShipped(t *testing.T) {
	eachShipped(t, func(t *testing.T, name string, sources []Source) {
		if AsShipped(name, sources) == nil {
			t.Error("the pack itself is not taken as shipped")
		}
		edited, renamed := slices.Clone(sources), slices.Clone(sources)
		edited[0].Text += "\nbroken {"
		renamed[0].Name = "other.rego"
		for why, changed := range map[string][]Source{
			"edited": edited, "renamed": renamed, "one less": sources[1:], "none": nil,
			"one more": append(slices.Clone(sources), Source{Name: "more.rego"}),
		} {
			if AsShipped(name, changed) != nil {
				t.Errorf("%s, and still taken as shipped", why)
			}
		}
		if AsShipped("mine", sources) != nil || AsShipped("mine", nil) != nil {
			t.Error("another pack was taken as shipped")
		}
	})
}
