package hook

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"baton/engine/workspace"
)

func TestWhichProjectJudges(t *testing.T) {
	inProject(t, files{
		".git/worktrees/w/commondir": "../..", "../tree/.git": "gitdir: ../app/.git/worktrees/w", "src/a": "",
		"../used/.claude/baton.json": "{}", "../bare/a": "", "../bare2/a": "", "../file": "",
	}, func(p *project) {
		for _, c := range []struct{ line, started, cwd, root, runsIn string }{
			{"", "app", "", "app", "app"},
			{"", "app/src", "..", "app", "app"},
			{"", "app", "~/used", "app", "used"},
			{"", "bare", "~/app/src", "app", "app/src"},
			{"", "bare", "~/bare2", "bare2", "bare2"},
			{"", "bare", "~/bare", "bare", "bare"},
			{"", "bare", "~/file", "bare", "file"},
			{"", "app", "~/tree", "tree", "tree"},
			{"CLAUDE_PROJECT_DIR=~/used", "app", "~/app", "used", "app"},
			{"CLAUDE_PROJECT_DIR=~/bare", "app", "~/app", "app", "app"},
			{"CLAUDE_PROJECT_DIR=~/bare", "bare2", "~/bare2", "bare", "bare2"},
			{"--cwd ../bare", "app", "", "bare", "bare"},
			{"--cwd ../gone", "app", "~/used", "app", "used"},
			{"", "gone", "~/app/gone", "app", "app/gone"},
			{"", "gone", "~/used/gone", "used", "used/gone"},
		} {
			before, after, _ := strings.Cut(c.line, "--")
			if after != "" {
				after = "--" + after
			}
			request := p.request(before+" policy-check "+after, "")
			request.Dir = p.home + "/" + c.started
			flags, err := parseArgs(request.Args)
			must(p.T, err)
			r := &run{Flags: flags, request: request, env: workspace.Environ(request.Env)}
			r.event.Cwd = strings.Replace(c.cwd, "~", p.home, 1)
			r.event.Call.Dir = r.event.Cwd
			if r.locate(); r.ws.Root != p.home+"/"+c.root || r.event.Call.Dir != p.home+"/"+c.runsIn || r.lost {
				p.Errorf("%+v: got %s, running in %s; lost: %v", c, r.ws.Root, r.event.Call.Dir, r.lost)
			}
		}
	})
}

func TestADeletedFolderBecomesNoProject(t *testing.T) {
	inProject(t, files{"../repo/.git/HEAD": ""}, func(p *project) {
		const gone, call = "the working directory is gone", `{"cwd": "~/gone", "tool_name": "Bash", "tool_input": {"command": %q}}`
		p.root = p.home + "/gone"
		p.fire("policy-check", fmt.Sprintf(call, ""), 0, "warning: "+gone)
		p.fire(failClosed+"policy-check", fmt.Sprintf(call, ""), 2, "fail closed: "+gone)
		p.fire(mustLog+"policy-check", fmt.Sprintf(call, ""), 2, "baton.cannot-log")
		p.fire(failClosed+"policy-check", fmt.Sprintf(call, "echo K=1 > .env"), 2, "warning: "+gone)
		p.fire("comply-record --log ~/log", tool("a"), 0)
		if _, err := os.Stat(p.root); err == nil {
			p.Error("the folder was made again")
		}
		p.root = p.home + "/repo/gone"
		p.fire("comply-record", tool("a"), 0)
	})
}

func TestAPolicyIsLoadedOnlyWhenItMayDiffer(t *testing.T) {
	inProject(t, nil, func(p *project) {
		loads := 0
		p.Options.MissingPacks = func(*workspace.Files, *workspace.Workspace) ([]string, error) { loads++; return nil, nil }
		want := func(variables string, more int) {
			p.Helper()
			before := loads
			if p.fire(variables+" comply-record", "", 0); loads-before != more {
				p.Errorf("%s: %d loads, want %d", cmp.Or(variables, "no variables"), loads-before, more)
			}
		}
		want("", 1)
		want("BATON_ROLE=a", 0)
		want("BATON_ROLES=a", 1)
		want("", 0)
		p.put(files{".claude/baton.json": `{"mode": "observe"}`})
		want("", 1)
		for i := range maxLoaded - 2 {
			p.slot(fmt.Sprint(i))
		}
		want("", 0)
		p.slot("one too many")
		want("", 1)
	})
}
