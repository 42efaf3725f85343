package engine_test

import (
	"os"
	"os/exec"
	"testing"
	"testing/synctest"

	"baton/engine"
	"baton/engine/action"
	"baton/packs"
)

// decide returns the action, each finding's source and rule, and the problems. No time passes in it, so no deadline does.
func (p *project) decide(e *engine.Engine, req engine.Request) (outline []any) {
	synctest.Test(p.T, func(t *testing.T) {
		result, err := e.Check(t.Context(), req)
		must(t, err)
		outline = []any{result.Decision.Action}
		for _, f := range result.Decision.Findings {
			outline = append(outline, f.Source+"/"+f.Rule)
		}
		outline = append(outline, result.Decision.Problems)
	})
	return outline
}

var idle = engine.Request{Call: engine.Call{Tool: action.Tool{Kind: action.KindOther}}}

// A lone call compiles the rules that its index tests pick. There is a row for each kind of test.
func TestALoneCallMeetsItsRules(t *testing.T) {
	p := newProject(t, files{".claude/active-policy.json": `{"preset": "regulated"}`})
	e := p.load()
	p.want(p.decide(e, idle), "[neutral []]")
	p.want(p.decide(e, shell("psql -c 'DROP DATABASE a'")), "[deny …builtin/database.… []]")
	p.want(p.decide(e, shell(":")), "[deny builtin/presets.regulated-shell []]")
	p.want(p.decide(e, shell("printenv AWS_SECRET_ACCESS_KEY")), "[deny …builtin/secrets.variable-read… []]")
	mcp := action.Tool{Kind: action.KindMCP, Server: "cloud", Method: "delete_project"}
	p.want(p.decide(e, engine.Request{Call: engine.Call{Tool: mcp}, CannotAsk: true}), "[deny builtin/mcp.destroy []]")
}

func TestAShippedPackJudgesALoneCall(t *testing.T) {
	p := newProject(t, nil)
	must(t, os.CopyFS(p.Dir+"/.claude/packs", packs.FS))
	write := engine.Call{Files: []action.File{{Op: action.Write, Path: "a.sql", Content: "create table cards (cvv varchar(4));"}}}
	e := p.load()
	p.want(p.decide(e, idle), "[neutral []]")
	p.want(p.decide(e, engine.Request{Call: write}), "[deny pack:pci-dss/pci-dss.security-code-stored []]")
}

func TestRulesGetGitsWord(t *testing.T) {
	p := newProject(t, files{"src/new.go": ""})
	p.put(files{".claude/policies/a.rego": "package a\n" + `findings contains {"rule": input.git[_].untracked[_], "action": "warn"}`})
	p.Env["PATH"] = os.Getenv("PATH")
	must(t, exec.Command("git", "init", "-q", p.Dir).Run())
	p.want(p.decide(p.load(), shell("rm -r src")), "[… project/src/new.go []]")
}

func TestFindingsOfExtensions(t *testing.T) {
	p := newProject(t, files{
		".claude/policies/a.rego": finds("a", `{"rule": "a", "action": " ASK ", "source": "builtin"}`, `{"rule": "b", "action": "warn"}`,
			`{"action": "deny"}`, `{"action": "deny", "reason": "the same fault"}`, `{"rule": "c", "action": "allow"}`),
		".claude/policies/b.rego": finds("b", `"a text"`),
		".claude/policies/c.rego": finds("c", `to_number(input.client)`),
		".claude/packs/p/a.rego":  finds("packs.p", `{"rule": "d", "action": "deny"}`),
		".claude/packs/q/a.rego":  "package packs.q",
	})
	p.want(p.decide(p.load(), idle), "[deny pack:p/d project/a project/b [{project .claude/policies/b.rego: data.b.findings: …wrong shape…} "+
		`{project .claude/policies/c.rego:3: to_number…} {project …a.rego, …c.rego: a finding needs…the id "c"…} {project …the id ""…}]]`)
}

func TestFindingsAreBounded(t *testing.T) {
	const malformed = `{project …a finding needs…}`
	p := newProject(t, files{".claude/policies/a.rego": "package a\n" +
		`findings contains {"action": "", "path": $"{i}"} if some i in numbers.range(1, 2000)` + "\n" +
		`findings contains {"path": "last", "rule": "a", "action": "deny"} if input.client == "more"`})
	e, more := p.load(), idle
	more.Client = "more"
	p.want(p.decide(e, idle), "[neutral ["+malformed+"]]")
	p.want(p.decide(e, more), "[neutral [{project …there are 2001 findings…} "+malformed+"]]")
}

func TestFailingClosedLeavesAWayToRecover(t *testing.T) {
	p := newProject(t, files{".claude/baton.json": "{"})
	e, closed := p.load(), idle
	closed.FailClosed = true
	p.want(p.decide(e, idle), "[neutral [{config …}]]")
	p.want(p.decide(e, closed), "[deny builtin/baton.cannot-decide [{config …}]]")
	closed.Call.Tool.Kind = action.KindList
	p.want(p.decide(e, closed), "[neutral [{config …}]]")
	p.Preset = "regulated"
	p.want(p.decide(p.load(), idle), "[deny builtin/baton.cannot-decide [{config …}]]")
}
