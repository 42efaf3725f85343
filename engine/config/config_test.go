package config

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"baton/engine/workspace"
)

var noon = time.Date(2027, 1, 10, 12, 0, 0, 0, time.UTC)

func project(t *testing.T, contents map[Source]string) *workspace.Workspace {
	t.Helper()
	root := t.TempDir()
	ws := &workspace.Workspace{Root: root, Main: root, Home: t.TempDir()}
	for source, content := range contents {
		must(t, workspace.WriteFile(source.Path(ws), []byte(content), 0o644))
	}
	return ws
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, ws *workspace.Workspace) Set {
	t.Helper()
	set, errs := Load(new(workspace.Files), ws)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	return set
}

func TestVersion1Opens(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"clean":        func(s string) string { return s },
		"BOM and CRLF": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"other case":   strings.NewReplacer(`"mode": "observe"`, `"Mode": " Observe"`, `"warn"`, `"WARN"`).Replace,
	} {
		t.Run(name, func(t *testing.T) {
			contents := map[Source]string{}
			for _, source := range sources {
				raw, err := os.ReadFile(fmt.Sprintf("testdata/%s-v1.json", source))
				must(t, err)
				contents[source] = save(string(raw))
			}
			ws := project(t, contents)
			got := load(t, ws)
			want := Set{
				Mode: "observe", Rules: map[string]string{"git.force-push": "warn"}, Locked: []string{"secrets.*"},
				Exceptions: []Exception{
					{
						ID: got.Exceptions[0].digest(), Rule: "secrets.read", Path: "fixtures/**", Reason: "test values",
						Expires: Time{time.Date(2027, 1, 31, 0, 0, 0, 0, time.UTC)}, Source: Project,
					},
					{ID: "ex-notes", Rule: "files.overwrite-outside", Path: ws.Home + "/notes", Reason: "mine", Source: User},
					{
						ID: "ex-spent", Rule: "git.force-push", Command: "git push -f", Reason: "rebased", Source: Local,
						Once: true, Spent: &Spent{Call: "c1", Hooks: []string{"copilot"}, Until: noon.Add(echo)},
					},
				},
				Roles:     Roles{Watched: []string{"tmux"}, Allowed: map[string][]string{"reviewer": {"tmux ls"}}},
				Integrity: Integrity{Files: []string{"scripts/check.sh"}, Installed: []Installed{{"bin/check", "scripts/check.sh"}}},
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
		})
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		``:                                   "empty",
		`{"mode": `:                          "baton.json:1: not valid JSON",
		`null`:                               "must hold an object",
		`{"version": 2, "mode": 7}`:          "version 2, and this baton reads up to 1",
		`{"version": 0}`:                     `"version" must be 1`,
		`{"mdoe": "observe"}`:                `unknown key "mdoe"`,
		`{"locked": []}`:                     `unknown key "locked"`,
		`{"roles": {"watch": []}}`:           `unknown key "watch"`,
		`{"mode": "audit"}`:                  `not "audit"`,
		`{"rules": {"a": "allow"}}`:          `rule "a"`,
		`{"rules": {"a": "off", "A": "on"}}`: `"A" appears twice`,
		`{"rules": ["a"]}`:                   `"rules" must hold an object`,
		`{"exceptions": [{"rule": "a"}]}`:    `exception 1: it needs a "reason"`,
		`{"exceptions": [{"reason": "r"}]}`:  `needs a "rule"`,
		`{"integrity": {"files": ["../a"]}}`: `"../a"`,
		`{"integrity": {"files": [""]}}`:     `names ""`,
		`{"integrity": {"installed": [{}]}}`: `names ""`,

		`{"exceptions": [{"rule": "a", "reason": "r", "path": ""}]}`:              `"path" is empty`,
		`{"exceptions": [{"rule": "a", "reason": "r", "Command": null}]}`:         `"command" is empty`,
		`{"exceptions": [{"rule": "a", "reason": "r", "paths": "a"}]}`:            `:1: unknown key "paths"; did you mean "path"?`,
		`{"exceptions": [{"rule": "a", "reason": "r", "once": true}]}`:            `"once" cannot be kept`,
		`{"exceptions": [{"rule": "a", "reason": "r", "source": "user"}]}`:        `unknown key "source"`,
		`{"exceptions": [{"rule": "a", "reason": "r", "path": "[a"}]}`:            "not a valid glob",
		`{"exceptions": [{"rule": "a", "reason": "r", "expires": "soon"}]}`:       `not "soon"`,
		`{"exceptions": [{"rule": "a", "reason": "r", "expires": "9999-01-01"}]}`: "between 1970 and 2200",
	} {
		set, errs := Load(new(workspace.Files), project(t, map[Source]string{Project: content}))
		if len(errs) != 1 || !strings.Contains(errs[0].Error(), want) || !reflect.DeepEqual(set, Set{}) {
			t.Errorf("%s: got %v and %+v, want only the error %q", content, errs, set, want)
		}
	}
}

func TestFormsOfATime(t *testing.T) {
	for _, written := range []string{"2027-01-10T12:00:00Z", " 2027-01-10 12:00:00z", "2027-01-10T14:00:00+02:00"} {
		var got Time
		if err := got.UnmarshalJSON(fmt.Appendf(nil, "%q", written)); err != nil || !got.Equal(noon) {
			t.Errorf("%q: got %v, %v", written, got, err)
		}
	}
}

func TestBrokenUserFileLocksEveryRule(t *testing.T) {
	set, errs := Load(new(workspace.Files), project(t, map[Source]string{User: `{"locked": ["a"],}`}))
	if len(errs) != 1 || !reflect.DeepEqual(set.Locked, []string{"*"}) {
		t.Errorf("got %v, locks %v", errs, set.Locked)
	}
}

func TestAddAndRemoveKeepTheRest(t *testing.T) {
	raw, err := os.ReadFile("testdata/project-v1.json")
	must(t, err)
	ws := project(t, map[Source]string{Project: string(raw)})
	before, e := load(t, ws), Exception{ID: NewID(), Rule: "a", Reason: "r", Source: Project}
	must(t, Add(t.Context(), ws, e, noon))
	if got := load(t, ws).Exceptions; len(got) != 2 || got[1] != e {
		t.Fatalf("after Add: %+v", got)
	}
	must(t, Remove(t.Context(), ws, e))
	if after := load(t, ws); !reflect.DeepEqual(after, before) {
		t.Errorf("got  %+v\nwant %+v", after, before)
	}
}

func TestAddLeavesABrokenFileAlone(t *testing.T) {
	ws := project(t, map[Source]string{Project: `{"mode": `})
	err := Add(t.Context(), ws, Exception{Rule: "a", Reason: "r", Source: Project}, noon)
	if raw, _ := os.ReadFile(Project.Path(ws)); err == nil || string(raw) != `{"mode": ` {
		t.Errorf("error %v, file %q", err, raw)
	}
}

func TestOneOfManyCallsSpends(t *testing.T) {
	ws := project(t, nil)
	must(t, Add(t.Context(), ws, Exception{ID: "e", Rule: "a", Reason: "r", Once: true, Source: Local}, noon))
	var wins atomic.Int32
	var calls sync.WaitGroup
	for i := range 16 {
		calls.Go(func() {
			won, err := Spend(t.Context(), ws, "e", Use{Call: fmt.Sprint(i), Hook: "h"}, noon)
			if err != nil {
				t.Error(err)
			}
			if won {
				wins.Add(1)
			}
		})
	}
	calls.Wait()
	if wins.Load() != 1 {
		t.Errorf("%d calls spent it", wins.Load())
	}
}

func TestASecondHookSharesTheUse(t *testing.T) {
	ws := project(t, nil)
	must(t, Add(t.Context(), ws, Exception{ID: "e", Rule: "a", Reason: "r", Once: true, Source: Local}, noon))
	for i, step := range []struct {
		use   Use
		after time.Duration
		want  bool
	}{
		{Use{"c", "one"}, 0, true},
		{Use{"c", "one"}, 0, false},
		{Use{"d", "two"}, 0, false},
		{Use{"c", "two"}, time.Second, true},
		{Use{"c", "three"}, echo, false},
	} {
		if won, err := Spend(t.Context(), ws, "e", step.use, noon.Add(step.after)); err != nil || won != step.want {
			t.Errorf("step %d: got %v, %v", i, won, err)
		}
	}
	must(t, Add(t.Context(), ws, Exception{ID: "next", Rule: "a", Reason: "r", Source: Local}, noon.Add(time.Hour)))
	if got := load(t, ws).Exceptions; len(got) != 1 {
		t.Errorf("the spent exception was not cleared: %+v", got)
	}
}
