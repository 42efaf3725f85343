// Package hook answers an agent client's hook: it reads the payload, decides or
// records the call, and gives the answer in the client's own form. The resident
// and a lone process both call [Handler.Handle], so they cannot disagree.
package hook

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"baton/engine"
	"baton/engine/client"
	"baton/engine/resident/wire"
	"baton/engine/text"
	"baton/engine/workspace"
)

// A late hook is consent on most clients, so baton answers first.
const (
	// decideDeadline bounds loading the policy and judging the call.
	decideDeadline = 3 * time.Second
	// secondTry bounds judging it without the Rego that did not load in that time.
	secondTry = 800 * time.Millisecond
	// answerDeadline bounds those and the wait for the log.
	answerDeadline = 4 * time.Second
)

// Handler answers hooks, and keeps each project's policy loaded between them.
// It is safe for concurrent use.
type Handler struct {
	// Options is what engines are loaded with. Each request brings its own Dir and Env.
	Options engine.Options

	mu      sync.Mutex
	engines map[string]*loaded
}

// A run is one firing of a hook.
type run struct {
	*Flags
	handler *Handler
	request wire.Request
	env     workspace.Env
	event   client.Event
	// unread says why the payload could not be read.
	unread error
	ws     *workspace.Workspace
	// lost is set when no project could be found, so that ws is a stand-in.
	lost bool
	// notes are lines for stderr.
	notes []string
}

// Handle answers one request. A panic, a deadline and bad input all become answers.
func (h *Handler) Handle(ctx context.Context, request wire.Request) (response wire.Response) {
	flags, err := parseArgs(request.Args)
	if err != nil {
		return wire.Response{Exit: 2, Stderr: fmt.Appendf(nil, "baton: %s\nbaton: hint: add --help to see how the command is used\n", text.Line(err.Error()))}
	}
	ctx, cancel := context.WithTimeout(ctx, answerDeadline)
	defer cancel()
	r := &run{Flags: flags, handler: h, request: request, env: workspace.Environ(request.Env)}
	defer func() {
		if cause := recover(); cause != nil {
			response = r.crashed(cause)
		}
	}()
	if len(request.Stdin) > wire.MaxPayload {
		r.event, _ = client.Parse(nil)
		r.unread = fmt.Errorf("the hook's input is over the limit of %d MiB", wire.MaxPayload>>20)
	} else {
		r.event, r.unread = client.Parse(request.Stdin)
	}
	r.locate()
	if r.command == ComplyRecord {
		return r.record(ctx)
	}
	return r.check(ctx)
}

// crashed answers after a panic that left the fail mode unknown.
func (r *run) crashed(cause any) wire.Response {
	why := fmt.Sprintf("baton has a bug, and crashed: %v", cause)
	if r.command == ComplyRecord {
		return wire.Response{Exit: 1, Stderr: []byte("baton: this event was not logged: " + text.Line(why) + "\n")}
	}
	return r.answer(engine.Decision{Action: engine.Deny, Findings: []engine.Finding{cannotDecide(why)}})
}

func (r *run) answer(decision engine.Decision) wire.Response {
	answer := r.event.Answer(client.Verdict{Action: string(decision.Action), Reason: Reason(decision)})
	for _, note := range r.notes {
		answer.Stderr = append(answer.Stderr, "baton: "+text.Line(note)+"\n"...)
	}
	return wire.Response(answer)
}

func (r *run) notef(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

func (r *run) abs(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(r.request.Dir, path)
}

func (r *run) actor() engine.Actor {
	return engine.Actor{
		Role:    r.env["BATON_ROLE"],
		Agent:   cmp.Or(r.event.Agent, r.agent, r.env["CLAUDE_AGENT_NAME"]),
		Session: r.event.Session,
	}
}

// probing reports whether baton doctor made the call up. It then leaves no trace.
func (r *run) probing() bool { return r.env.On("BATON_PROBE") }

func (h *Handler) now() time.Time {
	if h.Options.Now == nil {
		return time.Now()
	}
	return h.Options.Now()
}
