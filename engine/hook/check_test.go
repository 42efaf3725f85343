package hook

import (
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"baton/engine/audit"
	"baton/engine/resident/wire"
	"baton/engine/witness"
	"baton/engine/workspace"
)

const (
	failClosed = "BATON_POLICY_FAIL_CLOSED=1 "
	mustLog    = "BATON_COMPLIANCE_FAIL_CLOSED=1 "
	once       = `{"exceptions": [{"id": "x", "rule": "own.rule", "reason": "r", "once": true}]}`
	exceptions = ".claude/team-context/exceptions.json"
)

var withRule = files{".claude/policies/own.rego": judged}

func TestCommandLines(t *testing.T) {
	inProject(t, nil, func(p *project) {
		for line, want := range map[string]string{
			"": "not a hook command", "hook": "not a hook command", "hook other": "not a hook command", "other": "not a hook command",
			"policy-check extra": "takes no arguments", "policy-check --log x": "unknown flag", "hook guard --help": "help requested",
		} {
			p.fire(line, "", 2, want, "hint")
		}
		p.fire("policy-check --json --agent a", `{"hook_event_name": "Stop"}`, 0, "this event is not one")
	})
}

func TestOnlyObjectionsAreLogged(t *testing.T) {
	inProject(t, withRule, func(p *project) {
		p.fire("policy-check", tool("other"), 0)
		p.fire("policy-check", tool("ask"), 0, `"permissionDecision":"ask"`, "Rule own.rule (ask): Why.")
		p.fire("policy-check", `{"turn_id": "1", "tool_name": "ask"}`, 2, "stopped this call", "baton except", "!baton: ")
		p.fire("policy-check", `{"hook_event_name": "PostToolUse", "tool_name": "deny"}`, 0, "!own.rule")
		p.fire("BATON_PROBE=1 policy-check", tool("deny"), 2, "own.rule")
		p.logged(decisions, "ask 1 0 0", "deny 1 0 0")
	})
}

func TestAnUnreadableCallMeetsTheFailMode(t *testing.T) {
	inProject(t, nil, func(p *project) {
		p.fire("policy-check", "{", 0, "warning: the hook's input is cut short", "was not checked, and may run")
		p.fire(failClosed+"policy-check", `{"hook_event_name": "Stop", "cwd": 1}`, 0, "baton.cannot-decide", "!warning:")
		p.put(files{".claude/active-policy.json": `{"preset": "regulated"}`})
		p.fire("policy-check", "{", 2, "fail closed: the hook's input is cut short")
		p.logged(decisions, "neutral 0 0 1", "deny 1 0 1", "deny 1 0 1")
	})
}

func TestAnOversizedPayloadIsNotRead(t *testing.T) {
	inProject(t, nil, func(p *project) {
		r := p.request(failClosed+"policy-check", "")
		r.Stdin = make([]byte, wire.MaxPayload+1)
		p.send(r, 2, "over the limit of 64 MiB", `"block"`)
		p.logged(func(e audit.Entry) []any { return []any{e.Client} }, "unknown")
		r.Stdin = r.Stdin[1:]
		p.send(r, 2, "not valid JSON")
	})
}

func TestTheRoleGuardAlwaysFailsClosed(t *testing.T) {
	inProject(t, nil, func(p *project) {
		p.fire("hook guard", `{"hook_event_name": "PostToolUse", "tool_name": "a"}`, 2, "BATON_ROLE is not set")
		p.fire("BATON_ROLE=implementer hook guard", tool("a"), 2, "not in a git repository")
		p.put(files{".git/HEAD": ""})
		p.fire("BATON_ROLE=implementer hook guard", tool("a"), 0)
	})
}

func TestACallThatCannotBeLogged(t *testing.T) {
	inProject(t, files{".claude/policies/own.rego": judged, logFile + "/a folder": ""}, func(p *project) {
		p.fire("policy-check", tool("other"), 0)
		p.fire("policy-check", tool("warn"), 0, "this decision was not logged")
		p.fire(mustLog+"policy-check", tool("other"), 2, "baton.cannot-log", "!more findings")
		p.fire(mustLog+"policy-check", tool("deny"), 2, "own.rule", "!baton.cannot-log")
	})
}

func TestAOnceOnlyExceptionServesOneCall(t *testing.T) {
	inProject(t, files{".claude/policies/own.rego": judged, exceptions: once}, func(p *project) {
		p.fire("BATON_PROBE=1 policy-check", tool("deny"), 0)
		p.fire("policy-check", tool("deny"), 0)
		p.fire("policy-check", tool("deny"), 2, "own.rule")
		p.logged(decisions, "neutral 0 1 0", "deny 1 0 0")
	})
}

func TestALastingExceptionIsNotSpent(t *testing.T) {
	inProject(t, files{".claude/policies/own.rego": judged, exceptions: strings.Replace(once, "true", "false", 1)}, func(p *project) {
		p.fire("policy-check", tool("deny"), 0)
		if after, _ := os.ReadFile(p.root + "/" + exceptions); strings.Contains(string(after), "spent") {
			p.Errorf("got %s", after)
		}
	})
}

func TestACallThatLosesTheRaceForAnExceptionIsDecidedAgain(t *testing.T) {
	inProject(t, files{".claude/policies/own.rego": judged, exceptions: once}, func(p *project) {
		// The clock is first read once the policy is loaded.
		p.Options.Now = func() time.Time { p.put(files{exceptions: "{}"}); return time.Now() }
		p.fire("policy-check", tool("deny"), 2, "own.rule")
	})
}

func TestACallThatIsDecidedAgainSpendsWhatItThenUses(t *testing.T) {
	inProject(t, files{".claude/policies/own.rego": judged, exceptions: once}, func(p *project) {
		swap := sync.OnceFunc(func() { p.put(files{exceptions: strings.Replace(once, `"x"`, `"y"`, 1)}) })
		p.Options.Now = func() time.Time { swap(); return time.Now() }
		p.fire("policy-check", tool("deny"), 0)
		p.fire("policy-check", tool("deny"), 2, "own.rule")
	})
}

func TestAnExceptionThatCannotBeSpentDoesNotServe(t *testing.T) {
	inProject(t, files{".claude/policies/own.rego": judged, exceptions: once}, func(p *project) {
		p.Options.Now = func() time.Time { p.put(files{exceptions: "{"}); return time.Now() }
		p.fire("policy-check", tool("deny"), 2, "could not be marked as used")
		p.logged(decisions, "deny 1 0 0")
	})
}

func TestACrashBecomesAnAnswer(t *testing.T) {
	inProject(t, files{".claude/packs/a/a.json": "{}"}, func(p *project) {
		crashes := 0
		p.Options.VetPack = func(*workspace.Files, *workspace.Workspace, string) error { crashes++; panic("oops") }
		if p.fire("policy-check", tool("a"), 0, "crashed: oops", "may run"); crashes != 1 {
			p.Errorf("it was loaded %d times", crashes)
		}
		p.fire("comply-record", tool("a"), 0, "logged without its call", "crashed: oops")
		p.Options.Now = func() time.Time { panic("again") }
		p.fire("policy-check", tool("a"), 2, "crashed: again")
		p.fire("comply-record", tool("a"), 1, "not logged", "crashed: again")
	})
}

func TestAPackThatIsSlowToLoadLeavesTheBuiltInRulesOn(t *testing.T) {
	inProject(t, files{".claude/packs/slow/a.rego": "package packs.slow"}, func(p *project) {
		var stalled atomic.Bool
		p.Options.VetPack = func(*workspace.Files, *workspace.Workspace, string) error {
			if !stalled.Swap(true) {
				<-p.Context().Done()
			}
			return nil
		}
		p.fire("policy-check", shell("echo K=1 > .env"), 2, "secrets.env-write", "the Rego of pack:slow was left out")
	})
}

func TestALateDecisionMeetsTheFailMode(t *testing.T) {
	inProject(t, withRule, func(p *project) {
		var stalled atomic.Bool
		p.Options.Now = func() time.Time {
			if !stalled.Swap(true) {
				<-p.Context().Done()
			}
			return time.Now()
		}
		p.fire(failClosed+"policy-check", tool("warn"), 2, "gave no answer within 3s")
	})
}

func TestASubmissionIsWitnessed(t *testing.T) {
	inProject(t, nil, func(p *project) {
		submit := shell("baton execute record --step 1; baton execute record --step 2")
		p.fire("policy-check", submit, 0)
		p.put(files{".claude/team-context/duties.json": `{"task_id": "t"}`})
		claim := func() *witness.Sighting {
			seen, err := witness.Claim(workspace.Find(p.root, nil), strings.Fields("execute record --step 1"), "")
			must(p.T, err)
			return seen
		}
		if p.fire("BATON_PROBE=1 policy-check", submit, 0); claim() != nil {
			p.Error("a probe left a sighting")
		}
		if p.fire("policy-check", submit, 0); claim() == nil {
			p.Error("the command finds no sighting")
		}
		p.fire("policy-check", shell("baton execute record --step 3; rm .claude/baton.json"), 2, "self.")
		p.logged(func(e audit.Entry) []any { return []any{e.Decision, e.TaskID, e.Call == nil, e.Details == nil} }, "t true false", "t true false", "deny t false true")
	})
}

func TestASubmissionThatCannotBeNotedSaysSo(t *testing.T) {
	inProject(t, files{".claude/team-context/duties.json": `{"task_id": "t"}`, logFile + "/a folder": ""}, func(p *project) {
		p.fire("policy-check", shell("baton execute record"), 0, "will count as unattributed")
	})
}
