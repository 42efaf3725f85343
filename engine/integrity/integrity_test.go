package integrity

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"baton/engine/config"
	"baton/engine/workspace"
)

// gone, as a file's content, removes the file.
const gone = "\x00gone"

type tree map[string]string

func (files tree) apply(t *testing.T, ws *workspace.Workspace) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(ws.Root, name)
		if content == gone {
			must(t, os.RemoveAll(path))
		} else {
			must(t, workspace.WriteFile(path, []byte(content), 0o644))
		}
	}
}

func project(t *testing.T, files tree) *workspace.Workspace {
	t.Helper()
	root := t.TempDir()
	ws := &workspace.Workspace{Root: root, Main: root, Home: t.TempDir()}
	files.apply(t, ws)
	return ws
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func record(t *testing.T, ws *workspace.Workspace, listed config.Integrity) *Recording {
	t.Helper()
	r, err := Record(ws, listed)
	must(t, err)
	must(t, r.Write(ws))
	return r
}

func drift(t *testing.T, ws *workspace.Workspace, listed config.Integrity) string {
	t.Helper()
	report, err := Check(new(workspace.Files), ws, listed)
	must(t, err)
	var found []string
	for _, f := range report.Findings {
		found = append(found, fmt.Sprint(f.Reason, " ", f.Path))
	}
	return strings.Join(found, ", ")
}

func utf16(ascii string) string {
	return "\xff\xfe" + strings.Join(strings.Split(ascii, ""), "\x00") + "\x00"
}

func TestDrift(t *testing.T) {
	const policy, settings, local = ".claude/policies/a.rego", ".claude/settings.json", ".claude/settings.local.json"
	listed := config.Integrity{Files: []string{"scripts/", "./later.sh", ".claude/team-context"}}
	for name, c := range map[string]struct {
		change tree
		want   string
	}{
		"edited":               {tree{policy: "package b\n"}, "modified " + policy},
		"removed":              {tree{policy: gone}, "missing " + policy},
		"a new pack":           {tree{".claude/packs/p/x/a.rego": ""}, "unmanifested .claude/packs/p/x/a.rego"},
		"a new hook file":      {tree{".github/hooks/.a.json": "{}"}, "unmanifested .github/hooks/.a.json"},
		"recorded as missing":  {tree{"later.sh": ""}, "modified later.sh"},
		"trust":                {tree{".claude/trust.json": "{}"}, "modified .claude/trust.json"},
		"in a listed folder":   {tree{"scripts/b.sh": ""}, "unmanifested scripts/b.sh"},
		"hooks changed":        {tree{settings: `{"hooks": {}}`}, "modified " + settings},
		"hooks removed":        {tree{settings: `{"model": "a"}`}, "missing " + settings},
		"settings broken":      {tree{settings: `{"hooks": {"Stop": []}`}, "modified " + settings},
		"settings in UTF-16":   {tree{settings: utf16(`{"hooks": {"Stop": []}}`)}, "modified " + settings},
		"a policy in UTF-16":   {tree{policy: utf16("package a\n")}, ""},
		"hooks switched off":   {tree{local: `{"disableAllHooks": true}`}, "modified " + local},
		"a variable of baton":  {tree{local: `{"env": {"BATON_ROLE": "orchestrator"}}`}, "modified " + local},
		"a repeated key":       {tree{settings: `{"hooks": {"Stop": []}, "hooks": {}}`}, "modified " + settings},
		"Codex's hooks off":    {tree{".codex/config.toml": "[features]\nhooks = false\n"}, "modified .codex/config.toml"},
		"Codex's model":        {tree{".codex/config.toml": "# no hooks\nmodel = 'a'\n"}, ""},
		"other keys and order": {tree{settings: "{\n\"model\": \"b\", \"hooks\":{\"Stop\":[]}}"}, ""},
		"local permissions":    {tree{local: `{"permissions": {"allow": ["Bash"]}}`}, ""},
		"CRLF and BOM":         {tree{policy: "\ufeffpackage a\r\n", "scripts/a.sh": "true\r\n"}, ""},
		"run-time state":       {tree{".claude/team-context/a": "", ".claude/active-policy.json": "{}"}, ""},
		"an editor's file":     {tree{".claude/policies/.a.rego.swp": ""}, ""},
		"a file for a folder":  {tree{".opencode": ""}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			ws := project(t, tree{policy: "package a\n", settings: `{"hooks": {"Stop": []}, "model": "a"}`, "scripts/a.sh": "true\n"})
			record(t, ws, listed)
			c.change.apply(t, ws)
			if got := drift(t, ws, listed); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestInstalledCopy(t *testing.T) {
	listed := config.Integrity{Installed: []config.Installed{{Path: "bin/hook", Template: "hook.sh"}}}
	ws := project(t, tree{"bin/hook": "one", "hook.sh": "one"})
	first := record(t, ws, listed)
	expect := func(change tree, want string) {
		t.Helper()
		change.apply(t, ws)
		if got := drift(t, ws, listed); got != want {
			t.Errorf("after %q: got %q, want %q", change, got, want)
		}
	}
	expect(tree{"bin/hook": "other"}, "modified bin/hook")
	expect(tree{"bin/hook": gone}, "")

	again := record(t, ws, listed)
	if again.Files["bin/hook"] != first.Files["bin/hook"] || len(again.Notices) != 1 || len(again.Warnings) != 0 {
		t.Errorf("recording without the copy: %+v", again)
	}
	expect(tree{"hook.sh": "two"}, "modified hook.sh")
	if stale := record(t, ws, listed); stale.Files["bin/hook"] != first.Files["bin/hook"] || len(stale.Warnings) != 1 {
		t.Errorf("recording after the template changed: %+v", stale)
	}

	// What cannot be read does not pass as absent.
	expect(tree{"bin/hook/inner": ""}, "modified bin/hook")
	if _, err := Record(ws, listed); err == nil {
		t.Error("an unreadable file was recorded")
	}
}

func TestVersion1Opens(t *testing.T) {
	raw, err := os.ReadFile("testdata/v1.json")
	must(t, err)
	ws := project(t, tree{
		".claude/integrity.json": string(raw), ".claude/policies/a.rego": "package a\n",
		".claude/settings.json": `{"model": "a", "hooks": {"Stop": []}}`,
	})
	if got := drift(t, ws, config.Integrity{}); got != "" {
		t.Errorf("drift: %s", got)
	}
}

func TestCorruptManifestIsDrift(t *testing.T) {
	for _, content := range []string{
		``, `[]`, `null`, `{"version": 1`, `{"version": 1, "files": {}}`, `{"files": {"a": "missing"}}`,
		`{"version": 1, "files": {"a": "abc"}}`, `{"version": 1, "files": {"../a": "missing"}}`, `{"version": 2, "files": []}`,
	} {
		ws := project(t, tree{".claude/integrity.json": content})
		report, err := Check(new(workspace.Files), ws, config.Integrity{})
		if err == nil || !slices.Equal(report.Paths(), []string{".claude/integrity.json"}) {
			t.Errorf("%s: got %v and %v", content, err, report.Paths())
		}
		r, err := Record(ws, config.Integrity{})
		if newer := strings.Contains(content, `"version": 2`); newer != errors.Is(err, ErrNewer) || !newer && len(r.Warnings) != 1 {
			t.Errorf("%s: recording gave %+v, %v", content, r, err)
		}
	}
}

func TestChangesAreNoticedThroughFiles(t *testing.T) {
	ws, files := project(t, nil), new(workspace.Files)
	if report, err := Check(files, ws, config.Integrity{}); err != nil || report.Recorded || report.Paths() != nil {
		t.Fatalf("with no manifest: %+v, %v", report, err)
	}
	if record(t, ws, config.Integrity{}); files.Fresh() {
		t.Error("a new manifest went unnoticed")
	}
	files = new(workspace.Files)
	_, err := Check(files, ws, config.Integrity{})
	must(t, err)
	if (tree{".opencode/plugins/a.js": ""}).apply(t, ws); files.Fresh() {
		t.Error("a new plugin went unnoticed")
	}
}
