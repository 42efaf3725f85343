package client

import (
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"baton/engine/action"
)

// copilot is GitHub Copilot CLI, running the hooks in its own config.
type copilot struct{}

// copilotAsClaude is Copilot running the hooks in .claude/settings.json: the
// fields and the tools' names are Claude Code's, and the arguments its own.
type copilotAsClaude struct{}

var copilotTools = toolset{
	kinds: claudeAnd(map[string]action.Kind{
		"bash": action.KindShell, "powershell": action.KindShell,
		"create": action.KindWrite, "edit": action.KindEdit, "str_replace": action.KindEdit,
		"str_replace_editor": action.KindEdit, "apply_patch": action.KindPatch,
		"view": action.KindRead, "grep": action.KindSearch, "rg": action.KindSearch, "glob": action.KindList,
		"web_fetch": action.KindFetch, "task": action.KindAgent,
	}),
	// In <server>-<tool>, a server's name has hyphens more often than a tool's.
	mcp: func(name string) (server, method string, ok bool) {
		if at := strings.LastIndexByte(name, '-'); at > 0 && !strings.HasPrefix(name, "mcp__") {
			return name[:at], name[at+1:], true
		}
		return claudeTools.mcp(name)
	},
	stringArgs: true,
}

func (copilot) read(p object, e *Event) {
	e.Dialect = Copilot
	e.Session, e.Agent, e.Cwd = p.text("sessionId"), p.text("agentType"), p.text("cwd")
	// The payload has no name for its event.
	switch call := p.has("toolName", "toolArgs"); {
	case call && p.has("toolResult"):
		e.Phase = After
	case call && p.has("error"):
		e.Phase = Failure
	case call: // it is yet to run
	case p.has("agentName", "prompt", "reason", "error"):
		e.Phase = Other
	case p.has("stopReason"):
		e.Phase = Stop
	case p.has("source"):
		e.Phase = Start
	}
	readCopilotCall(p, e, "toolName", "toolArgs")
}

func (copilotAsClaude) read(p object, e *Event) {
	e.Dialect = Copilot + "-" + Claude
	readCommon(p, e, claudePhases)
	readCopilotCall(p, e, "tool_name", "tool_input")
}

func readCopilotCall(p object, e *Event, nameKey, argsKey string) {
	e.Client, e.CanAsk = Copilot, true
	copilotTools.readCall(p, e, p.text(nameKey), p.get(argsKey))
	args := e.Call.Tool.Input
	switch call := &e.Call; call.Tool.Name {
	case "write_bash", "write_powershell": // these type into a running shell
		call.Tool.Kind, call.Command = action.KindShell, strings.ReplaceAll(gjson.GetBytes(args, "input").Str, "{enter}", "\n")
	case "str_replace_editor":
		if gjson.GetBytes(args, "command").Str == "view" && len(call.Files) == 1 {
			call.Tool.Kind, call.Files[0].Op = action.KindRead, action.Read
		}
	}
	// There is no call id, but both firings have the same time: as milliseconds, and as a date.
	stamp := p.get("timestamp").String()
	if at, err := time.Parse(time.RFC3339Nano, stamp); err == nil {
		stamp = strconv.FormatInt(at.UnixMilli(), 10)
	}
	e.identify(stamp)
}

func (copilot) reply(phase Phase, v Verdict) *reply {
	if v.Action == neutral || phase == Stop || phase == Other {
		return nil
	}
	return &reply{flat: flatten(v)}
}

func (copilotAsClaude) reply(phase Phase, v Verdict) *reply {
	if v.Action == warn {
		return copilot{}.reply(phase, v)
	}
	return claude{}.reply(phase, v)
}
