package hook

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"baton/engine"
	"baton/engine/audit"
	"baton/engine/resident/wire"
	"baton/engine/workspace"
)

// files maps a name, from the project's root, to its content.
type files map[string]string

const (
	logFile = ".claude/team-context/compliance-audit.jsonl"
	// judged gives a call of the tool "warn", "ask" or "deny" that finding.
	judged = `package own
findings contains {"rule": "own.rule", "action": input.tool.name, "reason": "Why."} if input.tool.name in {"warn", "ask", "deny"}`
)

// A project lives at ~/app in a scratch home, and has one handler.
type project struct {
	*testing.T
	Handler
	home, root string
	requests   int
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inProject runs a test on a clock that moves only when all else waits, so that a busy machine misses no deadline.
func inProject(t *testing.T, content files, test func(p *project)) {
	synctest.Test(t, func(t *testing.T) {
		home := workspace.Resolve(t.TempDir())
		p := &project{T: t, Handler: Handler{Options: engine.Options{OneCall: true}}, home: home, root: home + "/app"}
		p.put(files{".claude/baton.json": "{}"})
		p.put(content)
		test(p)
	})
}

func (p *project) put(content files) {
	for name, text := range content {
		path := filepath.Join(p.root, name)
		must(p.T, os.MkdirAll(filepath.Dir(path), 0o755))
		must(p.T, os.WriteFile(path, []byte(text), 0o644))
	}
}

// request reads a command line that may start with variables. In it and in the payload, ~ is the home folder.
func (p *project) request(line, payload string) wire.Request {
	p.requests++
	r := wire.Request{ID: fmt.Sprint(p.requests), Dir: p.root, Env: []string{"HOME=" + p.home}, Stdin: []byte(strings.ReplaceAll(payload, "~", p.home))}
	for word := range strings.FieldsSeq(strings.ReplaceAll(line, "~", p.home)) {
		if r.Args == nil && strings.Contains(word, "=") {
			r.Env = append(r.Env, word)
		} else {
			r.Args = append(r.Args, word)
		}
	}
	return r
}

// fire runs a hook, and wants its exit code and, of each part, that the output holds it or, after a "!", does not.
func (p *project) fire(line, payload string, exit int, parts ...string) {
	p.Helper()
	p.send(p.request(line, payload), exit, parts...)
}

func (p *project) send(r wire.Request, exit int, parts ...string) {
	p.Helper()
	response := p.Handle(p.Context(), r)
	out := string(response.Stdout) + string(response.Stderr)
	ok := response.Exit == exit && (parts != nil || out == "")
	for _, part := range parts {
		part, absent := strings.CutPrefix(part, "!")
		ok = ok && strings.Contains(out, part) != absent
	}
	if !ok {
		p.Errorf("%s %s %.80s: got %d, %s\nwant %d, %q", r.Env[1:], r.Args, r.Stdin, response.Exit, out, exit, parts)
	}
}

// logged wants what pick makes of the entries of the project's log.
func (p *project) logged(pick func(e audit.Entry) []any, want ...string) {
	p.Helper()
	raw, _ := os.ReadFile(filepath.Join(p.root, logFile))
	var got []string
	for line := range strings.Lines(string(raw)) {
		var e audit.Entry
		must(p.T, json.Unmarshal([]byte(line), &e))
		got = append(got, strings.Join(strings.Fields(strings.ReplaceAll(fmt.Sprintln(pick(e)...), p.home, "~")), " "))
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		p.Errorf("logged %q\n  want %q", got, want)
	}
}

func decisions(e audit.Entry) []any {
	return []any{e.Decision, len(e.Findings), len(e.Excepted), len(e.Problems)}
}

func tool(name string) string { return fmt.Sprintf(`{"tool_name": %q}`, name) }

func shell(command string) string {
	return fmt.Sprintf(`{"tool_name": "Bash", "tool_input": {"command": %q}}`, command)
}
