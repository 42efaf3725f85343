package install

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"baton/engine/client"
)

func edit(t *testing.T, c *Client, content string, opts Options) string {
	t.Helper()
	edited, _, err := c.editSettings("settings.json", []byte(content), opts)
	if err != nil {
		t.Fatalf("%v in\n%s", err, content)
	}
	return edited
}

var settings = map[string]string{
	"one line":     `{"model":"x"}`,
	"tabs":         "{\n\t\"z\": 1.50,\n\t\"a\": [\"é<&>\"]\n}\n",
	"CRLF":         "\r\n{\r\n    \"model\": \"x\"\r\n}\r\n",
	"hooks":        `{"hooks": {"AfterAgent": [ {"hooks": [{"command": "mine"}]} ], "a.b": 1}, "model": "x"}`,
	"custom baton": `{"hooks":{"BeforeTool":[{"hooks":[{"command":"baton policy-check --agent me && mine"}]}]}}`,
	"comments":     "// top\n{\n  /* é } */ \"url\": \"https://example.com\" // why\n}\n",
}

func TestRemoveUndoesInstall(t *testing.T) {
	gemini := Named(client.Gemini)
	for name, before := range settings {
		installed := edit(t, gemini, before, Options{})
		if n := strings.Count(installed, lookUp); n != len(gemini.Events) {
			t.Errorf("%s: %d hooks in\n%s", name, n, installed)
		}
		if name == "CRLF" && strings.Count(installed, "\n") != strings.Count(installed, "\r\n") {
			t.Errorf("the line ends are mixed: %q", installed)
		}
		if again := edit(t, gemini, installed, Options{}); again != installed {
			t.Errorf("%s: a second run gives\n%s", name, again)
		}
		if after := edit(t, gemini, installed, Options{Remove: true}); after != before {
			t.Errorf("%s: after removal, %q; want %q", name, after, before)
		}
	}
}

func TestRemoveKeepsComments(t *testing.T) {
	const own, mine = `{"hooks":[{"command":"baton policy-check"}]}`, `{"hooks":[{"command":"mine"}]}`
	for before, want := range map[string]string{
		own + ", /* a, b */ " + mine: " /* a, b */ " + mine,
		mine + " /* a, b */, " + own: mine + " /* a, b */ ",
		"/* a */" + own:              "/* a */",
	} {
		const start, end = `{"hooks":{"BeforeTool":[`, "]}}"
		if got := edit(t, Named(client.Gemini), start+before+end, Options{Remove: true}); got != start+want+end {
			t.Errorf("%s gives %s", before, got)
		}
	}
}

func TestFormsOfAnEmptyFile(t *testing.T) {
	claude := Named(client.Claude)
	want := edit(t, claude, "{}\n", Options{})
	for _, form := range []string{"", " \n", "\uFEFF{}\n", "\xff\xfe{\x00}\x00\n\x00", "{\n}\n"} {
		if got := edit(t, claude, form, Options{}); got != want {
			t.Errorf("%q gives\n%s", form, got)
		}
	}
}

func TestRefusesWhatItCannotRead(t *testing.T) {
	for content, cause := range map[string]string{
		"{\n\"a\": 1,\n}":         "settings.json:2: not valid JSON",
		"// note\n{}":             "not valid JSON",
		"[]":                      "must hold an object",
		"null":                    "must hold an object",
		`{"hooks":[]}`:            `"hooks" must hold an object`,
		`{"hooks":{"Stop":{}}}`:   `"hooks.Stop" must hold a list`,
		`{"hooks":{},"hooks":{}}`: `"hooks" is there twice`,
		"{\"a\":\"caf\xe9\"}":     "not UTF-8",
	} {
		if _, _, err := Named(client.Claude).editSettings("settings.json", []byte(content), Options{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", content, err, cause)
		}
	}
}

func FuzzEdit(f *testing.F) {
	for _, content := range settings {
		f.Add(content)
	}
	f.Add("{\n,}")
	f.Fuzz(func(t *testing.T, content string) {
		for _, c := range []*Client{Named(client.Gemini), Named(client.Cursor)} {
			installed, hooks, err := c.editSettings("settings.json", []byte(content), Options{})
			if err != nil {
				continue
			}
			if len(hooks) < len(c.Events) || edit(t, c, installed, Options{}) != installed {
				t.Errorf("%s: not settled:\n%s", c.Name, installed)
			}
			edit(t, c, edit(t, c, installed, Options{Remove: true}), Options{})
		}
	})
}

// shell runs a hook's command with one program, or none, on PATH.
func shell(t *testing.T, command, program, script string) (exit int, output string) {
	t.Helper()
	dir := t.TempDir()
	if program != "" {
		if err := os.WriteFile(filepath.Join(dir, program), []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("/bin/sh", "-c", command)
	cmd.Env = []string{"PATH=" + dir}
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), string(out)
}

func TestCommands(t *testing.T) {
	for _, c := range Clients {
		before := c.Command(client.Before)
		for _, program := range []string{"baton-hook", "baton"} {
			if exit, out := shell(t, before, program, `echo "$BATON_POLICY_FAIL_CLOSED $*"`); exit != 0 || out != "1 policy-check\n" {
				t.Errorf("%s through %s: %d, %q", c.Name, program, exit, out)
			}
		}
		if exit, out := shell(t, before, "baton-hook", "echo no >&2; exit 2"); exit != 2 || out != "no\n" {
			t.Errorf("%s, a denial: %d, %q", c.Name, exit, out)
		}
		if exit, out := shell(t, before, "", ""); exit != 2 || !strings.Contains(out, "baton is not on PATH") {
			t.Errorf("%s, no baton: %d, %q", c.Name, exit, out)
		}
		if exit, _ := shell(t, before, "baton-hook", "kill -9 $$"); exit != 2 && slices.Contains([]string{client.Codex, client.Gemini}, c.Name) {
			t.Errorf("%s, a crash: %d", c.Name, exit)
		}
		for _, program := range []string{"", "baton-hook"} {
			if exit, _ := shell(t, c.Command(client.Stop), program, "exit 2"); exit != 1 {
				t.Errorf("%s, a failed stop hook: %d", c.Name, exit)
			}
		}
	}
	exit, out := shell(t, Named(client.Copilot).guardCommand(), "baton", "exit 1")
	if exit != 2 || !strings.HasPrefix(out, `{"permissionDecision":"deny","permissionDecisionReason":"baton's guard stopped this call`) {
		t.Errorf("a crash of the guard: %d, %q", exit, out)
	}
}
