package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"baton/engine"
	"baton/engine/workspace"
	"baton/tests/harness"
)

const packGates = `{"gates": [{"id": "scan", "command": "echo scanned"}]}`

// project loads one with the pack "acme" installed, and the pack "ours" written in place.
func project(t *testing.T, path string, more map[string]string) *engine.Engine {
	t.Helper()
	root := t.TempDir()
	for _, files := range []map[string]string{{
		".claude/packs.lock.json":       `{"version": 1, "packs": {"acme": {"version": "1.0.0"}}}`,
		".claude/packs/acme/gates.json": packGates,
		".claude/packs/ours/gates.json": packGates,
	}, more} {
		for name, content := range files {
			if err := workspace.WriteFile(filepath.Join(root, name), []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	e, err := engine.Load(t.Context(), engine.Options{Dir: root, Env: workspace.Env{"PATH": path, "HOME": t.TempDir()}})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func run(t *testing.T, e *engine.Engine, req Request) Result {
	t.Helper()
	result, err := Run(t.Context(), e, req)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func isolating(t *testing.T, files map[string]string) *engine.Engine {
	t.Helper()
	harness.Program(t, "bwrap")
	e := project(t, os.Getenv("PATH"), files)
	if result := run(t, e, Request{Script: ":"}); !result.Isolated {
		harness.Skip(t, result.NotIsolated)
	}
	return e
}

func TestPackCommandNeedsConfirmations(t *testing.T) {
	e := isolating(t, nil)
	req := Request{Script: "echo scanned", Origin: "pack:acme", Risk: "HIGH"}
	expect := func(when string, needs ...string) {
		t.Helper()
		if got := run(t, e, req); !slices.Equal(got.Needs, needs) || got.Passed() != (needs == nil) || got.Passed() != (got.Output != "") {
			t.Errorf("%s: got %+v, want it to need %v", when, got, needs)
		}
	}
	expect("at first", "auditor", "operator")
	gates, err := Gates(t.Context(), e)
	if err == nil {
		err = Confirm(t.Context(), e, gates, "dev")
	}
	if err != nil {
		t.Fatal(err)
	}
	expect("after the operator", "auditor")
	req.AuditorConfirmed = true
	expect("after both")
	req.Script += " again"
	expect("with a changed command", "operator")
}

func TestStoredConfirmations(t *testing.T) {
	const file = ".claude/team-context/sandbox-confirmed.json"
	stored, err := os.ReadFile("testdata/confirmed-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	gates, err := Gates(t.Context(), project(t, "", map[string]string{file: string(stored)}))
	if err != nil || len(gates) != 2 || gates[0].By != "dev" || gates[1].By != "" {
		t.Errorf("got %+v, %v; want only the first confirmed", gates, err)
	}
	if _, err := Gates(t.Context(), project(t, "", map[string]string{file: `{"version": 2}`})); err == nil || !strings.Contains(err.Error(), "format version 2") {
		t.Errorf("a newer file gave %v", err)
	}
}

func TestWithoutIsolation(t *testing.T) {
	path := t.TempDir()
	if err := os.Symlink(harness.Program(t, "sh"), filepath.Join(path, "sh")); err != nil {
		t.Fatal(err)
	}
	e := project(t, path, nil)
	for origin, runs := range map[string]bool{"": true, "pack:ours": true, "pack:acme": false, "pack:gone": false} {
		got := run(t, e, Request{Script: "echo scanned", Origin: origin})
		if got.Passed() != runs || got.Isolated || !strings.Contains(got.Refused+strings.Join(got.Notices, ""), got.NotIsolated) {
			t.Errorf("origin %q: got %+v", origin, got)
		}
	}
}

func TestFirstPartyGatesPassTheGuard(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(harness.Source(), "packs", "*", "gates.json"))
	copied := map[string]string{}
	for _, file := range files {
		raw, _ := os.ReadFile(file)
		copied[".claude/packs/"+filepath.Base(filepath.Dir(file))+"/gates.json"] = string(raw)
	}
	e := project(t, os.Getenv("PATH"), copied)
	gates, err := Gates(t.Context(), e)
	if err != nil || len(gates) <= 2 {
		t.Fatalf("got %v, %v", gates, err)
	}
	for _, gate := range gates {
		if got := run(t, e, Request{Script: gate.Command}); got.Refused != "" {
			t.Errorf("%s: %s", gate.ID, got.Refused)
		}
	}
}

func TestOutputKeepsHeadAndTail(t *testing.T) {
	const all = "0123456789abcdefghij"
	for limit, want := range map[int]string{20: all, 7: "012\n[baton: output truncated, 13 bytes left out]\nghij"} {
		for size := 1; size <= len(all); size++ {
			c := capped{limit: limit}
			for chunk := range slices.Chunk([]byte(all), size) {
				_, _ = c.Write(chunk)
			}
			if got := c.String(); got != want {
				t.Errorf("limit %d, writes of %d: got %q", limit, size, got)
			}
		}
	}
}
