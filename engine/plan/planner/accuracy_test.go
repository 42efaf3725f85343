package planner

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"baton/engine"
)

var today = time.Date(2026, 3, 9, 12, 0, 0, 0, time.UTC)

// load returns the engine of a new project that holds files, given as name, content, name, content.
func load(t testing.TB, files ...string) *engine.Engine {
	t.Helper()
	dir := t.TempDir()
	for pair := range slices.Chunk(files, 2) {
		path := filepath.Join(dir, pair[0])
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(pair[1]), 0o644))
	}
	return loadDir(t, dir)
}

func loadDir(t testing.TB, dir string) *engine.Engine {
	t.Helper()
	e, err := engine.Load(t.Context(), engine.Options{Dir: dir, Env: map[string]string{"HOME": t.TempDir(), "PATH": os.Getenv("PATH")}})
	must(t, err)
	return e
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type labelled struct {
	tier, kind, foresight, task string
	heldOut                     bool
}

func labelledTasks(t *testing.T) (tasks []labelled) {
	for file, heldOut := range map[string]bool{"testdata/tasks.tsv": false, "testdata/held-out.tsv": true} {
		raw, err := os.ReadFile(file)
		must(t, err)
		for line := range strings.Lines(string(raw)) {
			if fields := strings.Split(strings.TrimSpace(line), "\t"); line[0] != '#' {
				tasks = append(tasks, labelled{fields[0], fields[1], fields[2], fields[3], heldOut})
			}
		}
	}
	return tasks
}

// With -v this prints the accuracy, and each miss among the tasks that are not held out.
func TestLabelledTasks(t *testing.T) {
	e := load(t, "go.mod", "module shop\n")
	type score struct{ all, tier, kind, foresight, highCalledLow int }
	scores := map[bool]*score{false: {}, true: {}}
	for _, want := range labelledTasks(t) {
		result, err := New(t.Context(), e, Request{Task: want.task, Now: today})
		if err != nil {
			t.Fatalf("%q: %v", want.task, err)
		}
		p, s := result.Plan, scores[want.heldOut]
		if !want.heldOut {
			checkSound(t, e, result)
		}
		fired := []string{}
		for _, insight := range p.Foresight {
			fired = append(fired, strings.TrimPrefix(insight.Rule, "foresight-"))
		}
		slices.Sort(fired)
		tally := func(right *int, got, label string) {
			if got == label {
				*right++
			} else if !want.heldOut {
				t.Logf("%q: got %q, labelled %q", want.task, got, label)
			}
		}
		s.all++
		tally(&s.tier, p.Risk, want.tier)
		tally(&s.kind, p.Type, want.kind)
		tally(&s.foresight, strings.Join(fired, ","), strings.TrimPrefix(want.foresight, "-"))
		if p.Risk == "LOW" && (want.tier == "HIGH" || want.tier == "CRITICAL") {
			s.highCalledLow++
		}
	}
	for _, heldOut := range []bool{false, true} {
		s := scores[heldOut]
		t.Logf("held out: %v; right: %+v", heldOut, *s)
		if s.tier*10 < s.all*9 || s.highCalledLow > 0 || s.kind*10 < s.all*8 || s.foresight*10 < s.all*8 {
			t.Errorf("held out: %v; too many are wrong: %+v", heldOut, *s)
		}
	}
}

// checkSound holds a new plan to what is true of all: its texts are whole, and checking it again changes nothing.
func checkSound(t *testing.T, e *engine.Engine, result *Result) {
	t.Helper()
	p := result.Plan
	raw, err := json.Marshal(p)
	must(t, err)
	if all := string(raw) + result.Explanation(); strings.Contains(all, "undefined>") || strings.Contains(all, `undefined\u003e`) {
		t.Errorf("%q: a text has a hole: %s", p.Summary, all)
	}
	again, err := Check(t.Context(), e, p)
	if err != nil {
		t.Fatalf("%q, checked again: %v", p.Summary, err)
	}
	if was, is := p.Clone(), again.Plan.Clone(); !reflect.DeepEqual(was, is) {
		t.Errorf("%q changed when checked again:\n%+v\n%+v", p.Summary, was, is)
	}
}
