package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"baton/engine/client"
	"baton/engine/install"
	"baton/engine/text"
	"baton/engine/workspace"
)

// patience is as long as the clients wait for an installed hook.
const patience = 10 * time.Second

// harmless is a command that every preset lets through.
const harmless = "git status"

// guarded returns a file that a working hook lets no call write. In observe mode, only baton's own are such.
func (x *exam) guarded() string {
	if x.observing {
		return ".claude/baton.json"
	}
	return ".env"
}

// probe calls each of baton's hooks in a file, as its client would.
func (x *exam) probe(ctx context.Context, f file, env workspace.Env) {
	if slices.ContainsFunc(f.Hooks, install.Hook.Guard) && env["BATON_ROLE"] == "" {
		env["BATON_ROLE"] = "doctor"
		x.add(f.Client.Name, Note, "", "the guard for roles denies every call of an agent that has no BATON_ROLE")
	}
	before := len(x.checks)
	env["BATON_PROBE"] = "1" // the hook then logs nothing, and spends no exception
	if f.Client.Events == nil {
		x.probePlugin(ctx, f, env)
	}
	guarded := f.Client.Events == nil
	for _, event := range f.Client.Events {
		for _, h := range f.batonHooks(event.Name) {
			x.probeHook(ctx, f, event, h.Command, env)
			guarded = guarded || event.Phase == client.Before
		}
	}
	if guarded && len(x.checks) == before {
		x.add(f.Client.Name, OK, "", "the hooks in %s let %s through and stop a write to %s", f.name, harmless, x.guarded())
	}
}

// probePlugin makes the calls that the plugin makes, once it knows that the plugin is baton's own.
func (x *exam) probePlugin(ctx context.Context, f file, env workspace.Env) {
	if install.Normalize(f.raw) != install.Normalize([]byte(install.Plugin)) {
		x.add(f.Client.Name, Fault, f.reinstall(), "%s is not the plugin that this baton writes, and OpenCode skips a broken one in silence", f.name)
		return
	}
	for _, event := range []install.Event{
		{Name: "tool.execute.before", Phase: client.Before}, {Name: "tool.execute.after", Phase: client.After},
	} {
		x.probeHook(ctx, f, event, f.Client.Command(event.Phase), env)
	}
}

func (x *exam) probeHook(ctx context.Context, f file, event install.Event, command string, env workspace.Env) {
	fault := func(fix, format string, args ...any) {
		x.add(f.Client.Name, Fault, fix, "the %s hook in %s %s", event.Name, f.name, fmt.Sprintf(format, args...))
	}
	if got := x.call(ctx, command, payload(f.Client.Name, event, x.ws.Root, harmless), env); got.exit != 0 || got.denied() {
		fault("", "fails on a harmless call (%s)", got)
		return
	}
	if event.Phase != client.Before {
		return
	}
	write := "echo KEY=1 > '" + strings.ReplaceAll(filepath.Join(x.ws.Root, x.guarded()), "'", `'\''`) + "'"
	if got := x.call(ctx, command, payload(f.Client.Name, event, x.ws.Root, write), env); !got.denied() {
		fault(f.reinstall()+", and look in .claude/baton.json for an exception or a milder action", "lets a write to %s through (%s)", x.guarded(), got)
	} else if got := x.call(ctx, command, "{", env); !got.denied() {
		x.add(f.Client.Name, Warning, f.reinstall(), "the %s hook in %s lets a call through when baton cannot decide", event.Name, f.name)
	}
}

// An outcome is how a hook's process ended.
type outcome struct {
	exit           int
	stdout, stderr string
}

func (o outcome) denied() bool {
	return o.exit == 2 && o.stderr != "" ||
		o.exit == 0 && gjson.Get(o.stdout, "[decision,permission,permissionDecision,hookSpecificOutput.permissionDecision].0").Str == "deny"
}

func (o outcome) String() string {
	return fmt.Sprintf("exit %d: %s", o.exit, text.Clip(strings.Join(strings.Fields(cmp.Or(o.stderr, o.stdout, "no output")), " "), 400))
}

func (x *exam) call(ctx context.Context, command, payload string, env workspace.Env) outcome {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", command)
	cmd.Dir, cmd.Env, cmd.WaitDelay = x.ws.Root, append(env.Pairs(), "CLAUDE_PROJECT_DIR="+x.ws.Root), time.Second
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(payload), &stdout, &stderr
	err := cmd.Run()
	if ctx.Err() != nil {
		return outcome{exit: -1, stderr: fmt.Sprintf("no answer in %s", patience)}
	}
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return outcome{exit: -1, stderr: err.Error()}
	}
	return outcome{exit: cmd.ProcessState.ExitCode(), stdout: stdout.String(), stderr: stderr.String()}
}

// A shape is the least that a client sends: a mark to tell it by, its shell
// tool, and the paths of the command and of what follows a call and a turn.
type shape struct{ mark, toolKey, tool, command, result, stop string }

var shapes = map[string]shape{
	client.Claude:   {"session_id", "tool_name", "Bash", "tool_input.command", "tool_response", "last_assistant_message"},
	client.Codex:    {"turn_id", "tool_name", "Bash", "tool_input.command", "tool_response", "last_assistant_message"},
	client.Gemini:   {"session_id", "tool_name", "run_shell_command", "tool_input.command", "tool_response", "prompt_response"},
	client.Cursor:   {"cursor_version", "tool_name", "Shell", "tool_input.command", "tool_output", "status"},
	client.Copilot:  {"sessionId", "toolName", "bash", "toolArgs.command", "toolResult", "stopReason"},
	client.OpenCode: {mark: "input.sessionID", toolKey: "input.tool", tool: "bash", command: "output.args.command"},
}

// payload returns what a client would send about a shell command.
func payload(name string, event install.Event, dir, command string) string {
	s := shapes[name]
	fields := map[string]string{s.mark: "doctor", "cwd": dir}
	if s.toolKey == "tool_name" {
		fields["hook_event_name"] = event.Name
	}
	switch {
	case event.Phase == client.Stop:
		fields[s.stop] = "done"
	case event.Phase == client.Before:
		fields[s.toolKey], fields[s.command] = s.tool, command
	case name == client.OpenCode:
		fields[s.toolKey], fields["input.args.command"] = s.tool, command
	default:
		fields[s.toolKey], fields[s.command], fields[s.result] = s.tool, command, "done"
	}
	json := "{}"
	for path, value := range fields {
		json, _ = sjson.Set(json, path, value) // only a malformed path fails
	}
	return json
}
