package client

import (
	"strings"
	"testing"
)

var openings = map[string]string{
	"claude":         `{"tool_name":"Glob"}`,
	"codex":          `{"turn_id":"1","tool_name":"Glob"}`,
	"copilot":        `{"toolName":"glob"}`,
	"copilot-claude": `{"hook_event_name":"PreToolUse","timestamp":"t","tool_name":"Glob"}`,
	"gemini":         `{"hook_event_name":"BeforeTool","tool_name":"glob"}`,
	"cursor":         `{"cursor_version":"1","hook_event_name":"preToolUse","tool_name":"Grep"}`,
	"cursor-shell":   `{"cursor_version":"1","hook_event_name":"beforeShellExecution","command":"ls"}`,
	"cursor-mcp":     `{"cursor_version":"1","hook_event_name":"beforeMCPExecution","tool_name":"a"}`,
	"opencode":       `{"input":{"tool":"glob"},"output":{}}`,
	"unknown":        ``,
}

func TestAnswers(t *testing.T) {
	const (
		flatDeny   = `"permissionDecision":"deny","permissionDecisionReason":"Why."}`
		flatAsk    = `"permissionDecision":"ask","permissionDecisionReason":"Why."}`
		nested     = `{"hookSpecificOutput":{"hookEventName":"PreToolUse",`
		decision   = `{"decision":"deny","reason":"Why."}`
		permission = `","user_message":"Why.","agent_message":"Why."}`
		context    = `"additionalContext":"Why."}`
	)
	for _, c := range []struct {
		dialect string
		phase   Phase
		action  string
		exit    int
		stdout  string
	}{
		{"claude", Before, neutral, 0, ""},
		{"claude", Before, deny, 2, nested + flatDeny + "}"},
		{"claude", Before, "allow", 2, nested + flatDeny + "}"},
		{"claude", Before, ask, 0, nested + flatAsk + "}"},
		{"claude", Before, warn, 0, nested + context + "}"},
		{"claude", After, deny, 0, `{"hookSpecificOutput":{"hookEventName":"PostToolUse",` + context + "}"},
		{"codex", Before, ask, 2, nested + flatDeny + "}"},
		{"copilot", Before, deny, 2, "{" + flatDeny},
		{"copilot", Before, ask, 0, "{" + flatAsk},
		{"copilot", Before, warn, 0, "{" + context},
		{"copilot-claude", Before, ask, 0, nested + flatAsk + "}"},
		{"copilot-claude", Before, warn, 0, "{" + context},
		{"gemini", Before, ask, 2, decision},
		{"gemini", Before, warn, 0, `{"systemMessage":"Why."}`},
		{"gemini", After, warn, 0, `{"hookSpecificOutput":{"hookEventName":"AfterTool",` + context + "}"},
		{"cursor", Before, neutral, 0, "{}"},
		{"cursor", Before, ask, 2, `{"permission":"deny` + permission},
		{"cursor-shell", Before, ask, 0, `{"permission":"ask` + permission},
		{"cursor", After, warn, 0, `{"additional_context":"Why."}`},
		{"opencode", Before, ask, 2, decision},
		{"opencode", After, warn, 0, "{" + context},
		{"claude", Before, "", 0, ""},
		{"claude", Stop, warn, 0, `{"systemMessage":"Why."}`},
		{"copilot", Before, neutral, 0, ""},
		{"copilot", Stop, warn, 0, ""},
		{"copilot", Other, warn, 0, ""},
		{"gemini", Before, neutral, 0, ""},
		{"gemini", Failure, warn, 0, `{"hookSpecificOutput":{"hookEventName":"AfterTool",` + context + "}"},
		{"cursor-mcp", Before, ask, 0, `{"permission":"ask` + permission},
		{"cursor", Before, warn, 0, "{}"},
		{"cursor", After, neutral, 0, "{}"},
		{"cursor", Failure, warn, 0, `{"additional_context":"Why."}`},
		{"cursor", Start, warn, 0, `{"additional_context":"Why."}`},
		{"opencode", Before, warn, 0, ""},
		{"opencode", After, neutral, 0, ""},
		{"unknown", Before, ask, 2, `{"decision":"block","reason":"Why.",` + flatDeny},
	} {
		e, _ := Parse([]byte(openings[c.dialect]))
		e.Phase = c.phase
		if c.stdout != "" {
			c.stdout += "\n"
		}
		got := e.Answer(Verdict{Action: c.action, Reason: "Why."})
		if got.Exit != c.exit || string(got.Stdout) != c.stdout || c.exit == 2 && string(got.Stderr) != "Why.\n" {
			t.Errorf("%s %s %s: got %d, %s, %q; want %d, %s", c.dialect, c.phase, c.action, got.Exit, got.Stdout, got.Stderr, c.exit, c.stdout)
		}
	}
}

func TestAWarningThatTheModelCannotSeeGoesToStderr(t *testing.T) {
	for name, payload := range openings {
		e, _ := Parse([]byte(payload))
		shown := strings.HasPrefix(name, "co") || name == "claude"
		if got := e.Answer(Verdict{Action: warn, Reason: "Why."}).Stderr; (got == nil) != shown {
			t.Errorf("%s: before the call, stderr is %q", name, got)
		}
		e.Phase = After
		if warned, quiet := e.Answer(Verdict{Action: warn, Reason: "Why."}), e.Answer(Verdict{}); warned.Stderr == nil || quiet.Stderr != nil {
			t.Errorf("%s: after the call, stderr is %q, and with no verdict %q", name, warned.Stderr, quiet.Stderr)
		}
	}
}

func TestADenialAlwaysHasAReason(t *testing.T) {
	if got := (Event{}).Answer(Verdict{Action: deny, Reason: " "}); !strings.Contains(string(got.Stdout), "gave no reason") {
		t.Errorf("got %s", got.Stdout)
	}
}

func TestNoAnswerLoopsAStoppingAgent(t *testing.T) {
	for name, payload := range openings {
		e, _ := Parse([]byte(payload))
		e.Phase = Stop
		got := e.Answer(Verdict{Action: deny, Reason: "Why."})
		if out := string(got.Stdout); got.Exit != 0 || strings.Contains(out, "ecision") || strings.Contains(out, "followup") {
			t.Errorf("%s: got %d, %s", name, got.Exit, out)
		}
	}
}
