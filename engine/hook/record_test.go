package hook

import (
	"os"
	"testing"
	"time"

	"baton/engine/audit"
	"baton/engine/resident/wire"
)

func TestWhatAnEntryHolds(t *testing.T) {
	inProject(t, nil, func(p *project) {
		p.Options.Now = func() time.Time { return time.Unix(1, 0) }
		p.fire("BATON_ROLE=r BATON_TASK_ID=t CLAUDE_AGENT_NAME=a comply-record", shell("cat a b a; curl example.com"), 0)
		p.fire("comply-record --agent b", `{"hook_event_name": "Stop", "session_id": "s"}`, 0)
		p.fire("comply-record --event-type own", `{"hook_event_name": "Stop"}`, 0)
		p.fire("comply-record", "", 0)
		p.fire("comply-record", "{}", 0)
		p.logged(func(e audit.Entry) []any {
			root := ""
			if e.Call != nil {
				root = e.Call.Root
			}
			return []any{e.EventType, e.Timestamp.Unix(), e.Role, e.TaskID, e.AgentName, e.SessionID, e.Preset, e.Decision, root, e.FilePaths}
		}, "hook_tool_use 1 r t a standard_dev ~/app [~/app/a ~/app/b]", "session_stop 1 b s standard_dev []", "own 1 unknown-agent standard_dev []",
			"hook_tool_use 1 unknown-agent standard_dev []", "hook_tool_use 1 unknown-agent standard_dev []")
	})
}

func TestAnEntryListsAHundredPaths(t *testing.T) {
	inProject(t, nil, func(p *project) {
		p.fire("comply-record", shell("cat {0..100}"), 0)
		p.logged(func(e audit.Entry) []any { return []any{len(e.FilePaths)} }, "100")
	})
}

func TestAnUnreadableEventIsLoggedWithoutItsCall(t *testing.T) {
	inProject(t, nil, func(p *project) {
		p.fire("comply-record", tool("Bash"), 0, "logged without its call")
		p.fire(mustLog+"comply-record", tool("Bash"), 1, "logged without its call")
		p.fire(mustLog+"comply-record", tool("a"), 0)
		p.logged(func(e audit.Entry) []any { return []any{e.Call != nil, len(e.Problems)} }, "false 1", "false 1", "true 0")
	})
}

func TestAnEventThatCannotBeLogged(t *testing.T) {
	inProject(t, files{logFile + "/a folder": ""}, func(p *project) {
		p.fire("comply-record", tool("Bash"), 0, "was not logged", "!without its call")
		p.fire(mustLog+"comply-record", tool("a"), 1, "was not logged")
		p.fire("comply-record --log other.jsonl", tool("a"), 0)
		_, err := os.Stat(p.root + "/other.jsonl")
		must(p.T, err)
	})
}

func TestATornLogIsToldOf(t *testing.T) {
	inProject(t, files{logFile: `{"event_`}, func(p *project) { p.fire("comply-record", tool("a"), 0, "torn line") })
}

func TestOneCallMakesOneEntry(t *testing.T) {
	inProject(t, nil, func(p *project) {
		for range 2 { // from the user's config and the project's
			p.fire("comply-record", `{"turn_id": "1", "tool_use_id": "c", "tool_name": "a"}`, 0)
		}
		for _, retry := range []bool{false, true} {
			p.send(wire.Request{ID: "same", Retry: retry, Args: []string{"comply-record"}, Dir: p.root, Env: []string{"HOME=" + p.home}, Stdin: []byte(tool("b"))}, 0)
		}
		p.logged(func(e audit.Entry) []any { return []any{e.ToolName, e.Dialect} }, "a comply-record codex 1", "b comply-record claude")
	})
}

func TestAWarningComesAfterTheCallWhereItCannotComeBefore(t *testing.T) {
	inProject(t, files{".claude/policies/own.rego": judged, ".claude/policies/broken.rego": "package"}, func(p *project) {
		p.fire("comply-record", `{"hook_event_name": "BeforeTool", "tool_name": "warn"}`, 0, "additionalContext", "own.rule")
		p.fire("comply-record", `{"hook_event_name": "AfterTool", "tool_name": "deny"}`, 0)
		p.fire("comply-record", tool("warn"), 0)
		p.logged(decisions, "0 0 0", "0 0 0", "0 0 0")
	})
}
