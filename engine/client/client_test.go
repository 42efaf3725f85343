package client

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"baton/engine/action"
)

const patch = `"*** Begin Patch\n*** Delete File: a\n*** End Patch"`

func write(path, content string) []action.File {
	return []action.File{{Op: action.Write, Path: path, Content: content}}
}

func read(path string) []action.File { return []action.File{{Op: action.Read, Path: path}} }

func search(path string, filter ...string) action.File {
	return action.File{Op: action.Read, Path: path, Recursive: true, Filter: filter}
}

func mustParse(t *testing.T, payload string) Event {
	t.Helper()
	e, err := Parse([]byte(payload))
	if err != nil {
		t.Fatalf("%s: %v", payload, err)
	}
	return e
}

var calls = []struct {
	payload, client string
	kind            action.Kind
	want            action.Call
}{
	{`{"tool_name":"Bash","tool_input":{"command":"ls","workdir":"/ignored"}}`, Claude, action.KindShell, action.Call{Command: "ls"}},
	{"\uFEFF" + `{"tool_name":"Monitor","cwd":"/r","tool_input":{"command":"ls"}}` + "\r\n", Claude, action.KindShell, action.Call{Command: "ls", Dir: "/r"}},
	{`{"tool_name":"Write","tool_input":{"file_\u0070ath":"a","content":"x"}}`, Claude, action.KindWrite, action.Call{Files: write("a", "x")}},
	{`{"tool_name":"Write","tool_input":{"file_path":"a","path":"b"}}`, Claude, action.KindWrite, action.Call{Files: append(write("a", ""), write("b", "")...)}},
	{`{"tool_name":"MultiEdit","tool_input":{"file_path":"a","edits":[{"new_string":"x"},{"new_string":"y"}]}}`, Claude, action.KindEdit, action.Call{Files: write("a", "x\ny")}},
	{`{"tool_name":"NotebookEdit","tool_input":{"notebook_path":"a","new_source":"x"}}`, Claude, action.KindEdit, action.Call{Files: write("a", "x")}},
	{`{"tool_name":"Grep","tool_input":{"pattern":"x","glob":"*.go,.env"}}`, Claude, action.KindSearch, action.Call{Files: []action.File{search(".", "*.go", ".env")}}},
	{`{"tool_name":"Grep","tool_input":{"path":"a","glob":"*.{c,h}"}}`, Claude, action.KindSearch, action.Call{Files: []action.File{search("a", "*.{c,h}")}}},
	{`{"tool_name":"WebFetch","tool_input":{"url":"https://example.com","prompt":"see https://example.org"}}`, Claude, action.KindFetch, action.Call{URLs: []string{"https://example.com"}}},
	{`{"tool_name":"ExitPlanMode"}`, Claude, action.KindOther, action.Call{}},
	{`{"toolName":"bash","toolArgs":"{\"command\":\"ls\"}"}`, Copilot, action.KindShell, action.Call{Command: "ls"}},
	{`{"toolName":"write_bash","toolArgs":{"input":"ls{enter}"}}`, Copilot, action.KindShell, action.Call{Command: "ls\n"}},
	{`{"toolName":"create","toolArgs":{"path":"a","file_text":"x"}}`, Copilot, action.KindWrite, action.Call{Files: write("a", "x")}},
	{`{"toolName":"str_replace_editor","toolArgs":{"command":"view","path":"a"}}`, Copilot, action.KindRead, action.Call{Files: []action.File{{Op: action.Read, Path: "a"}}}},
	{`{"toolName":"grep","toolArgs":{"paths":["a","b"]}}`, Copilot, action.KindSearch, action.Call{Files: []action.File{search("a"), search("b")}}},
	{`{"toolName":"apply_patch","toolArgs":` + patch + `}`, Copilot, action.KindPatch, action.Call{}},
	{`{"hook_event_name":"PreToolUse","timestamp":"t","tool_name":"Edit","tool_input":` + patch + `}`, Copilot, action.KindPatch, action.Call{}},
	{`{"turn_id":"1","tool_name":"apply_patch","tool_input":{"command":` + patch + `}}`, Codex, action.KindPatch, action.Call{}},
	{`{"input":{"tool":"apply_patch"},"output":{"args":{"patchText":` + patch + `}}}`, OpenCode, action.KindPatch, action.Call{}},
	{`{"directory":"/r","input":{"tool":"bash"},"output":{"args":{"command":"ls","workdir":"/w"}}}`, OpenCode, action.KindShell, action.Call{Command: "ls", Dir: "/w"}},
	{`{"hook_event_name":"BeforeTool","cwd":"/r","tool_name":"run_shell_command","tool_input":{"command":"ls","dir_path":"web"}}`, Gemini, action.KindShell, action.Call{Command: "ls", Dir: "/r/web"}},
	{`{"hook_event_name":"BeforeTool","tool_name":"web_fetch","tool_input":{"prompt":"Read (https://example.com/a?b=c), then http://example.org."}}`, Gemini, action.KindFetch, action.Call{URLs: []string{"https://example.com/a?b=c", "http://example.org"}}},
	{`{"hook_event_name":"BeforeTool","tool_name":"read_many_files","tool_input":{"include":[".env","src/**/*.pem"]}}`, Gemini, action.KindSearch, action.Call{Files: []action.File{search(".env"), search("src/.", "*.pem")}}},
	{`{"cursor_version":"1","hook_event_name":"preToolUse","cwd":"","workspace_roots":["/r"],"tool_name":"Delete","tool_input":{"file_path":"a"}}`, Cursor, action.KindDelete, action.Call{Dir: "/r", Files: []action.File{{Op: action.Delete, Path: "a"}}}},
	{`{"cursor_version":"1","hook_event_name":"beforeShellExecution","command":"ls","cwd":"/r"}`, Cursor, action.KindShell, action.Call{Command: "ls", Dir: "/r"}},
	{`{"cursor_version":"1","hook_event_name":"beforeReadFile","file_path":"a","cwd":"/r","workspace_roots":["/w"]}`, Cursor, action.KindRead, action.Call{Dir: "/r", Files: read("a")}},
	{`{"tool_name":"Read","tool_input":{"file_path":"a","file_path":"a"},"timestamp":"t"}`, Claude, action.KindRead, action.Call{Files: read("a")}},
	{`{"tool_name":"Grep","tool_input":{"glob":"a b"}}`, Claude, action.KindSearch, action.Call{Files: []action.File{search(".", "a", "b")}}},
	{`{"tool_name":"Monitor","tool_input":{"ws":{}}}`, Claude, action.KindOther, action.Call{}},
	{`{"tool_name":"Monitor","tool_input":{"ws":{},"command":"ls"}}`, Claude, action.KindShell, action.Call{Command: "ls"}},
	{`{"hook_event_name":"PreToolUse","tool_name":"Read","tool_input":{"ws":{},"path":"a"}}`, Claude, action.KindRead, action.Call{Files: read("a")}},
	{`{"tool_name":"Edit","tool_input":{"input":` + patch + `}}`, Claude, action.KindPatch, action.Call{}},
	{`{"tool_name":"Edit","tool_input":{"path":"a","input":"x"}}`, Claude, action.KindEdit, action.Call{Files: write("a", "")}},
	{`{"toolName":"apply_patch","toolArgs":` + strconv.Quote(patch) + `}`, Copilot, action.KindPatch, action.Call{}},
	{`{"toolName":"str_replace_editor","toolArgs":{"command":"create","path":"a"}}`, Copilot, action.KindEdit, action.Call{Files: write("a", "")}},
	{`{"toolName":"-a"}`, Copilot, action.KindOther, action.Call{}},
	{`{"input":{"tool":"plan_enter"}}`, OpenCode, action.KindOther, action.Call{}},
	{`{"input":{"tool":"plan_exit"}}`, OpenCode, action.KindOther, action.Call{}},
	{`{"input":{"tool":"bash","args":{}},"output":{"args":{"command":"ls","workdir":"w"}}}`, OpenCode, action.KindShell, action.Call{Command: "ls", Dir: "w"}},
	{`{"hook_event_name":"BeforeTool","tool_name":"read_many_files","tool_input":{"paths":"*.pem"}}`, Gemini, action.KindSearch, action.Call{Files: []action.File{search(".", "*.pem")}}},
	{`{"hook_event_name":"BeforeTool","tool_name":"web_fetch","tool_input":{"url":"http://example.com","prompt":"http://example.org"},"tool_response":{"error":1}}`, Gemini, action.KindFetch, action.Call{URLs: []string{"http://example.com", "http://example.org"}}},
}

func TestCalls(t *testing.T) {
	for _, c := range calls {
		e := mustParse(t, c.payload)
		if c.kind == action.KindPatch {
			c.want.Patch = "*** Begin Patch\n*** Delete File: a\n*** End Patch"
		}
		c.want.Tool = e.Call.Tool
		if e.Client != c.client || e.Phase != Before || e.Call.Tool.Kind != c.kind || !reflect.DeepEqual(e.Call, c.want) {
			t.Errorf("%s\n got %s %s %+v\nwant %s %s %+v", c.payload, e.Client, e.Phase, e.Call, c.client, c.kind, c.want)
		}
	}
}

func TestMCP(t *testing.T) {
	for payload, server := range map[string]string{
		`{"tool_name":"mcp__db__run_sql","tool_input":{"q":1}}`:                                                                                             "db",
		`{"tool_name":"mcp__my__db__run_sql","tool_input":{"q":1},"mcp_server":{"name":"my__db"}}`:                                                          "my__db",
		`{"toolName":"my-db-run_sql","toolArgs":"{\"q\":1}"}`:                                                                                               "my-db",
		`{"hook_event_name":"BeforeTool","tool_name":"mcp_my_db_run_sql","tool_input":{"q":1},"mcp_context":{"server_name":"my_db","tool_name":"run_sql"}}`: "my_db",
		`{"toolName":"mcp__my-db__run_sql","toolArgs":{"q":1}}`:                                                                                             "my-db",
		`{"input":{"tool":"db_run_sql"},"output":{"args":{"q":1}}}`:                                                                                         "db",
		`{"cursor_version":"1","hook_event_name":"beforeMCPExecution","tool_name":"run_sql","tool_input":"{\"q\":1}","mcp_server_name":"db"}`:               "db",
	} {
		tool := mustParse(t, payload).Call.Tool
		if tool.Kind != action.KindMCP || tool.Server != server || tool.Method != "run_sql" || string(tool.Input) != `{"q":1}` {
			t.Errorf("%s: got %+v", payload, tool)
		}
	}
}

func TestPhases(t *testing.T) {
	for payload, want := range map[string]Phase{
		`{"tool_name":"Bash","tool_response":{}}`:                                                        After,
		`{"hook_event_name":"PostToolUseFailure","tool_name":"Write","tool_input":[]}`:                   Failure,
		`{"hook_event_name":"Renamed","tool_name":"Glob"}`:                                               Before,
		`{"hook_event_name":"SubagentStop"}`:                                                             Other,
		`{"toolName":"view","error":"gone"}`:                                                             Failure,
		`{"sessionId":"s","stopReason":"end_turn"}`:                                                      Stop,
		`{"hook_event_name":"AfterTool","tool_response":{"error":{}}}`:                                   Failure,
		`{"hook_event_name":"AfterAgent"}`:                                                               Stop,
		`{"input":{"tool":"glob","args":{}},"output":{}}`:                                                After,
		`{"event":{"type":"session.idle"}}`:                                                              Stop,
		`{"event":{"type":"file.edited"}}`:                                                               Other,
		`{"event":{"type":"message.part.updated","properties":{"part":{"state":{"status":"running"}}}}}`: Other,
		`{"input":{"sessionID":"s"}}`:                                                                    Other,
		`{"hook_event_name":"AfterTool","tool_response":{}}`:                                             After,
		`{"sessionId":"s","source":"new"}`:                                                               Start,
		`{"sessionId":"s","error":"gone","toolResult":{}}`:                                               Other,
		`{"event":{"type":"session.created"}}`:                                                           Start,
	} {
		if got := mustParse(t, payload).Phase; got != want {
			t.Errorf("%s: got %s, want %s", payload, got, want)
		}
	}
}

func TestBadInput(t *testing.T) {
	for _, c := range []struct{ payload, client, cause string }{
		{" \n", Unknown, "is empty"},
		{`{"tool_name":"Bash","tool_in`, Unknown, "cut short"},
		{`{"turn_id":"1","tool_name":"Ba`, Codex, "cut short"},
		{`{"tool_name":"Glob"} {}`, Unknown, "not valid JSON"},
		{strings.Repeat("[", 1<<20), Unknown, "max depth"},
		{`[]`, Unknown, "must be a JSON object, but is a list"},
		{`null`, Unknown, "but is null"},
		{`{}`, Unknown, "names no tool"},
		{`{"tool_name":7}`, Claude, `"tool_name" in the hook's input must be a string, but is a number`},
		{`{"tool_name":"Bash","tool_input":"ls"}`, Claude, "must be a JSON object, but is a string"},
		{`{"tool_name":"Bash","tool_input":{"command":["ls"]}}`, Claude, `"command" in the input of the tool "Bash" must be a string`},
		{`{"tool_name":"Bash","tool_input":{}}`, Claude, `has no "command"`},
		{`{"tool_name":"Write","tool_input":{"file_path":""}}`, Claude, "has no path"},
		{`{"tool_name":"Bash","tool_input":{"command":"ls","comm\u0061nd":"pwd"}}`, Claude, `"command" twice`},
		{`{"tool_name":"Bash","tool_name":"Glob"}`, Claude, `"tool_name" twice`},
		{`{"toolName":"bash","toolArgs":"ls"}`, Copilot, "must be a JSON object"},
		{`{"toolName":"edit","toolArgs":"{\"path\":"}`, Copilot, "must be a JSON object"},
		{`{"toolName":"grep","toolArgs":{"paths":[1]}}`, Copilot, "must list strings"},
		{`{"toolName":"apply_patch","toolArgs":{"patch":"a"}}`, Copilot, "has no single patch"},
		{`{"toolName":"bash","toolArgs":` + patch + `}`, Copilot, "must be a JSON object"},
		{`{"sessionId":"s"}`, Copilot, "names no tool"},
		{`{"session_id":"s"}`, Claude, "names no tool"},
		{`{"input":{},"output":{}}`, OpenCode, "names no tool"},
		{`{"cursor_version":"1","hook_event_name":"beforeMCPExecution"}`, Cursor, `has no "tool_name"`},
		{`{"tool_name":{}}`, Claude, "but is an object"},
		{`{"tool_name":true}`, Claude, "but is true"},
		{`{"tool_name":"Glob","tool_input":"{}"}`, Claude, "but is a string"},
		{`{"tool_name":"Monitor","tool_input":{}}`, Claude, `has no "command"`},
		{`{"tool_name":"WebFetch","tool_input":{}}`, Claude, `has no "url"`},
		{`{"tool_name":"Edit","tool_input":{}}`, Claude, "has no path"},
		{`{"tool_name":"Edit","tool_input":{"path":"a","edits":"x"}}`, Claude, `has no list in "edits"`},
		{`{"toolName":"str_replace_editor","toolArgs":{"command":"view"}}`, Copilot, "has no path"},
		{`{"turn_id":"1","tool_name":"Glob","tool_input":{"a":`, Codex, "cut short"},
		{`{"toolName":"apply_patch","toolArgs":{}}`, Copilot, "has no single patch"},
	} {
		e, err := Parse([]byte(c.payload))
		if err == nil || !strings.Contains(err.Error(), c.cause) || e.Client != c.client {
			t.Errorf("%.70s: got %s, %v; want %s, %q", c.payload, e.Client, err, c.client, c.cause)
		}
		if input := e.Call.Tool.Input; !json.Valid(input) || input[0] != '{' {
			t.Errorf("%.70s: the tool's input is %q", c.payload, input)
		}
	}
}

func TestCopilotsTwoFiringsShareAKey(t *testing.T) {
	const own = `{"sessionId":"s","timestamp":1500,"toolName":"bash","toolArgs":{"command": "ls"}}`
	first := mustParse(t, own)
	second := mustParse(t, `{"hook_event_name":"PreToolUse","session_id":"s","timestamp":"1970-01-01T00:00:01.500Z","tool_name":"Bash","tool_input":{"command":"ls"}}`)
	if first.Key == "" || first.Key != second.Key || first.Dialect == second.Dialect {
		t.Errorf("got %q in %s and %q in %s", first.Key, first.Dialect, second.Key, second.Dialect)
	}
	for from, to := range map[string]string{"1500": "1501", `"ls"`: `"pwd"`, `"s"`: `"t"`, "}}": `},"toolResult":{}}`} {
		if mustParse(t, strings.Replace(own, from, to, 1)).Key == first.Key {
			t.Errorf("with %s for %s, the key is the same", to, from)
		}
	}
}

func TestWhoAndWhere(t *testing.T) {
	for payload, want := range map[string]string{
		`{"hook_event_name":"Stop","session_id":"s","agent_type":"a","tool_use_id":"c","cwd":"/r"}`:                                               "claude stop s a c /r other",
		`{"hook_event_name":"Stop","turn_id":"1","session_id":"s","agent_type":"a","tool_use_id":"c","cwd":"/r"}`:                                 "codex stop s a c /r other",
		`{"toolName":"glob","sessionId":"s","agentType":"a","cwd":"/r"}`:                                                                          "copilot before s a /r list",
		`{"hook_event_name":"Stop","timestamp":"t","transcript_path":"p"}`:                                                                        "copilot-claude stop other",
		`{"hook_event_name":"SessionStart","timestamp":"t"}`:                                                                                      "copilot-claude start other",
		`{"hook_event_name":"SessionStart","transcript_path":"p"}`:                                                                                "claude start other",
		`{"hook_event_name":"SessionStart","timestamp":"t","transcript_path":"p"}`:                                                                "gemini start other",
		`{"cursor_version":"1","hook_event_name":"afterFileEdit","conversation_id":"s","file_path":"a"}`:                                          "cursor-afterFileEdit after s write",
		`{"directory":"/r","agent":"a","input":{"tool":"glob","sessionID":"s","callID":"c"}}`:                                                     "opencode before s a c /r list",
		`{"event":{"type":"message.part.updated","properties":{"sessionID":"s","part":{"tool":"glob","callID":"c","state":{"status":"error"}}}}}`: "opencode failure s c list",
	} {
		e := mustParse(t, payload)
		got := strings.Fields(fmt.Sprintln(e.Dialect, e.Phase, e.Session, e.Agent, e.CallID, e.Cwd, e.Call.Tool.Kind))
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s, want %s", payload, got, want)
		}
	}
}

// In each payload, @ marks what tells one event from the next, and # what does not.
func TestKeys(t *testing.T) {
	for _, payload := range []string{
		`{"turn_id":"#","tool_use_id":"@","tool_name":"Glob"}`,
		`{"turn_id":"@","hook_event_name":"Stop"}`,
		`{"cursor_version":"1","generation_id":"#","tool_use_id":"@","tool_name":"Glob"}`,
		`{"cursor_version":"1","generation_id":"@","hook_event_name":"stop"}`,
		`{"timestamp":1,"toolName":"apply_patch","toolArgs":{"patch":"*** @","note":"#"}}`,
		`{"timestamp":1,"toolName":"create","toolArgs":{"path":"@","file_text":"#"}}`,
		`{"timestamp":1,"toolName":"edit","toolArgs":{"path":"a","new_str":"@"}}`,
		`{"timestamp":"@","toolName":"create","toolResult":{}}`,
	} {
		key := func(tells, idle string) string {
			return mustParse(t, strings.NewReplacer("@", tells, "#", idle).Replace(payload)).Key
		}
		if key("a", "a") == key("b", "a") || key("a", "a") != key("a", "b") {
			t.Errorf("%s: got the keys %q, %q and %q", payload, key("a", "a"), key("b", "a"), key("a", "b"))
		}
	}
	if key := mustParse(t, `{"turn_id":"1","tool_name":"Glob"}`).Key; key != "" {
		t.Errorf("a call with no id has the key %q, and so would pass for a repeat", key)
	}
}

func TestCapturedPayloads(t *testing.T) {
	files, _ := filepath.Glob("../../../shared/fixtures/hooks/*/*.json")
	if files == nil {
		t.Skip("there are no captured payloads beside this checkout")
	}
	for _, file := range files {
		raw, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		want, _, _ := strings.Cut(filepath.Base(filepath.Dir(file)), "-")
		if e := mustParse(t, string(raw)); e.Client != want && e.Phase != Start {
			t.Errorf("%s: got the client %s", file, e.Client)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range calls {
		f.Add([]byte(c.payload))
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		e, _ := Parse(payload)
		if input := e.Call.Tool.Input; !json.Valid(input) || input[0] != '{' {
			t.Errorf("the tool's input is %q", input)
		}
		answer := e.Answer(Verdict{Action: deny, Reason: string(payload)})
		if (answer.Exit == 2) != (e.Phase == Before) || len(answer.Stderr) == 0 || answer.Stdout != nil && !json.Valid(answer.Stdout) {
			t.Errorf("in the phase %s, a denial is %+v", e.Phase, answer)
		}
	})
}

func BenchmarkLargeWrite(b *testing.B) {
	content := strings.Repeat(`a line of a file, some 40 bytes in all\n`, 10<<20/40)
	payload := []byte(`{"tool_name":"Write","tool_input":{"file_path":"a","content":"` + content + `"}}`)
	for b.Loop() {
		if _, err := Parse(payload); err != nil {
			b.Fatal(err)
		}
	}
}
