package engine

import (
	"os"
	"testing"

	"baton/engine/action"
	"baton/packs"
)

func TestWhichIndexTestsALoneCallPasses(t *testing.T) {
	input := &Input{
		Tool: action.Tool{Kind: "tool.kind"}, Project: action.Project{Presets: []string{"project.presets"}},
		Facts: action.Facts{Programs: []string{"programs"}, Ops: []action.Op{"ops"}, Traits: []string{"traits"}},
	}
	holds := (&Engine{opts: Options{OneCall: true}}).holds(input)
	for _, path := range []string{"programs", "ops", "traits", "project.presets", "tool.kind"} {
		if !holds(path, path) || holds(path, "other") {
			t.Errorf("it is wrong about %s", path)
		}
	}
	if !holds("client", "other") {
		t.Error("a test that it does not know must pass")
	}
}

func TestOnlyALastingEngineCompilesEverything(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir+"/.claude/packs", packs.FS); err != nil {
		t.Fatal(err)
	}
	for _, lasting := range []bool{false, true} {
		e, err := Load(t.Context(), Options{Dir: dir, OneCall: !lasting})
		if err == nil {
			_, err = e.guard(e.holds(&Input{}))
		}
		if err != nil {
			t.Fatal(err)
		}
		_, guard := e.programs.Load(findingsRule)
		if pack := e.project.extensions[0].program != nil; guard != lasting || pack != lasting {
			t.Errorf("lasting: %v; the guard is compiled: %v, a pack: %v", lasting, guard, pack)
		}
	}
}
