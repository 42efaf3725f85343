package engine_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"baton/engine"
)

func TestWhereACallRuns(t *testing.T) {
	p := newProject(t, files{"src/a": "", "link": "-> src"})
	p.Env["TMPDIR"], p.Env["TEMP"], p.Env["XDG_RUNTIME_DIR"] = p.Dir+"/link", "relative", "/none"
	p.Own = []string{"/none/b", "/none/a", "/none/b", "relative"}
	e := p.load()
	input := e.Describe(t.Context(), engine.Request{Call: engine.Call{Dir: p.Dir + "/link", Command: "a $TMPDIR $CLAUDE_PROJECT_DIR $BATON_BIN $TEMP"}})
	p.want([]any{input.Project.Cwd, string(input.Tool.Input), input.Commands[0].Args}, "[~/app/src {} [~/app/link ~/app baton $TEMP]]")
	p.want([]any{len(input.Project.Temp), slices.Contains(input.Project.Temp, p.Dir+"/src")}, "[3 true]")
	p.want(slices.DeleteFunc(input.Project.Own, func(path string) bool { return strings.HasPrefix(path, p.home) }), "[/none/a /none/b /none/baton-…]")
	input = e.Describe(t.Context(), shell("a"))
	p.want([]any{input.Project.Cwd, string(input.Tool.Input)}, `[~/app {"command":"a"}]`)
}

func TestTraits(t *testing.T) {
	const active = ".claude/active-policy.json"
	for _, c := range []struct {
		files files
		actor engine.Actor
		want  string
	}{
		{files{".claude/policies/shop.json": "{}"}, engine.Actor{Agent: "a"}, "[[agent unlisted] ]"},
		{files{".claude/policies/Shop.json": "{}", active: `{"preset": "shop"}`}, engine.Actor{Role: "r"}, "[[agent custom-preset role unlisted] ]"},
		{files{".claude/packs/a/a.json": "{}", active: `{"preset": "pack:a"}`}, engine.Actor{}, "[[custom-preset unlisted] ]"},
		{files{".claude/team-context/duties.json": `{"task_id": "t"}`}, engine.Actor{}, "[[run unlisted] t]"},
	} {
		p := newProject(t, c.files)
		e := p.load()
		p.want([]any{e.Describe(t.Context(), engine.Request{Call: engine.Shell("a", ""), Actor: c.actor}).Traits, e.ActiveTask()}, c.want)
	}
}

func TestBatonIsKnownByAnyName(t *testing.T) {
	for _, name := range []string{"", "Tool", "tools/Tool", "~/app/tools/Tool", "none"} {
		p := newProject(t, files{"tools/Tool": "\x7fELF", "link": "-> tools/Tool", "other": "\x7fELF", "a": "-> tools/Tool"})
		p.Env["BATON_BIN"], p.Env["PATH"] = strings.Replace(name, "~", p.home, 1), "/none:"+p.Dir+"/tools"
		input := p.load().Describe(t.Context(), shell("tool; ./link; ./other; cat a; a; . ./other"))
		var programs []string
		for _, c := range input.Commands {
			programs = append(programs, c.Program)
		}
		want := "[[baton baton other cat a .] [. a baton cat other] true]"
		if name == "" || name == "none" {
			want = "[[tool link other cat a .] [. a cat link other tool] false]"
		}
		p.want([]any{programs, input.Programs, slices.Contains(input.Project.Own, p.Dir+"/tools/Tool")}, want)
	}
}

func TestEnforcingFilesAreKnownByAnyName(t *testing.T) {
	p := newProject(t, files{
		"shared/a.rego": finds("a"), ".claude/policies": "-> ../shared", ".claude/worktrees": "-> ../trees", "trees/a": "",
		"../gemini.json": "{}", ".gemini/settings.json": "-> ../../gemini.json", ".claude/null": "-> /dev/zero",
		".claude/settings.json": "-> ../../claude.json", "../claude.json": "{}",
		".claude/baton.json": "{}", "../.claude/plugins/p/hook.js": "", "plain": "", ".claude/trust.json": "-> ../later.json",
	})
	for link, target := range map[string]string{"twin": ".claude/baton.json", "plugin": "../.claude/plugins/p/hook.js", "harmless": "plain"} {
		must(t, os.Link(p.Dir+"/"+target, p.Dir+"/"+link))
	}
	p.Env["CODEX_HOME"] = p.home + "/moved"
	p.Env["COPILOT_HOME"] = p.home + "/slashed/"
	e := p.load()
	for command, want := range map[string]string{
		"touch shared/b":       "[~/app/.claude/policies/b]",
		"touch ../claude.json": "[~/app/.claude/settings.json]",
		"rm -r shared":         "[~/app/.claude/policies]",
		"touch ../gemini.json": "[~/app/.gemini/settings.json]",
		"touch later.json":     "[~/app/.claude/trust.json]",
		"touch ../moved/a":     "[~/.codex/a]",
		"touch ../slashed/a":   "[~/.copilot/a]",
		"touch twin plugin":    "[~/app/.claude/baton.json ~/.claude/plugins/p/hook.js]",
		"touch harmless trees/a shared2 .claude/baton.json ../.claude/a /a; rm twin /dev/zero; cat shared/a.rego; ssh h rm " + p.Dir + "/shared": "[]",
	} {
		var names []string
		for _, effect := range e.Describe(t.Context(), shell(command)).Effects {
			if effect.Named != "" {
				names = append(names, effect.Named)
			}
		}
		p.want(names, want)
	}
}

func TestWithNoHomeNoFileIsTakenForAClients(t *testing.T) {
	p := newProject(t, nil)
	p.Env = nil
	p.want(len(p.load().Describe(t.Context(), shell("touch a")).Effects), "1")
}

func TestAWriteOutsideTheProjectIsATrait(t *testing.T) {
	e := newProject(t, nil).load()
	for command, want := range map[string]bool{"touch ../a": true, "touch a": false, "cat ../a": false, "chmod 0 /dev/null": false} {
		if got := slices.Contains(e.Describe(t.Context(), shell(command)).Traits, "outside-write"); got != want {
			t.Errorf("%s: got %v", command, got)
		}
	}
}
