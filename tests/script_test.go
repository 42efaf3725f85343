// Package tests runs the built binaries as users do. Each file in scripts is one user story.
package tests

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"baton/tests/harness"
)

// bin is the folder of the binaries under test.
var bin string

func TestMain(m *testing.M) {
	bin = harness.MustBuild()
	m.Run()
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "scripts",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, ".home")
			env.Setenv("HOME", home)
			env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("SOURCE", harness.Source())
			env.Setenv("BATON_RESIDENT", "0")
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			gitconfig := "[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n"
			return errors.Join(os.Mkdir(home, 0o755), os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(gitconfig), 0o644))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "call": call},
	})
}

// exits runs a program and checks its exit code: exits 2 baton policy-check.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM [ARG...]")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// call writes a Claude Code PreToolUse payload to $WORK/.call.json, for
// "stdin $CALL": call Bash command='rm -rf /'. A name that starts with "@" is
// a field of the payload itself: @agent_type=auditor.
func call(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 1 {
		ts.Fatalf("usage: call TOOL [NAME=VALUE...]")
	}
	input := map[string]string{}
	payload := map[string]any{
		"hook_event_name": "PreToolUse", "session_id": "session-1", "cwd": ts.MkAbs("."),
		"permission_mode": "default", "tool_name": args[0], "tool_input": input,
	}
	for _, arg := range args[1:] {
		name, value, _ := strings.Cut(arg, "=")
		if field, ok := strings.CutPrefix(name, "@"); ok {
			payload[field] = value
		} else {
			input[name] = value
		}
	}
	raw, err := json.Marshal(payload)
	ts.Check(err)
	path := filepath.Join(ts.Getenv("WORK"), ".call.json")
	ts.Check(os.WriteFile(path, raw, 0o644))
	ts.Setenv("CALL", path)
}
