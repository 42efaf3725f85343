package hook

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"baton/engine"
	"baton/engine/action"
	"baton/engine/audit"
	"baton/engine/client"
	"baton/engine/resident/wire"
)

// record logs a call that has run, or the end of a turn. It never exits 2,
// which would send a stopping agent back to work.
func (r *run) record(ctx context.Context) wire.Response {
	// agent-baton logs an event with no payload, too.
	if errors.Is(r.unread, client.ErrEmpty) || errors.Is(r.unread, client.ErrNoTool) {
		r.unread = nil
	}
	eventType := cmp.Or(r.eventType, audit.EventToolUse)
	if r.eventType == "" && r.event.Phase == client.Stop {
		eventType = audit.EventSessionStop
	}
	if r.event.Phase == client.Before {
		r.event.Phase = client.After
	}
	j := r.recall(ctx)
	warnings := warningsOf(j.Decision)
	j.Decision = engine.Decision{Problems: j.Decision.Problems}
	for _, problem := range j.Decision.Problems {
		r.notef("this event was logged without its call: %s", problem.Message)
	}

	err := r.append(ctx, r.entry(eventType, j), eventType == audit.EventSessionStop)
	if err != nil {
		r.notes = nil
		r.notef("this event was not logged: %v", err)
	}
	response := r.answer(warnings)
	if (err != nil || r.unread != nil) && r.env.On("BATON_COMPLIANCE_FAIL_CLOSED") {
		response.Exit = 1
	}
	return response
}

// recall describes a call that has run. It judges it again only for a client
// that shows warnings afterwards.
func (r *run) recall(ctx context.Context) (j judgement) {
	ctx, cancel := context.WithTimeout(ctx, decideDeadline)
	defer cancel()
	policy, err := start(func() (*engine.Engine, error) { return r.engine(ctx) }).wait(ctx)
	if err = cmp.Or(r.unread, err); err == nil && r.event.Call.Tool.Name != "" {
		j.Result, err = start(func() (engine.Result, error) {
			if r.event.WarnsAfter() {
				return policy.Check(ctx, r.engineRequest())
			}
			return engine.Result{Input: policy.Describe(ctx, r.engineRequest())}, nil
		}).wait(ctx)
	}
	j.policy, j.Decision.Problems = policy, nil
	if err != nil {
		j.Decision.Problems = []engine.Problem{{Source: "hook", Message: err.Error()}}
	}
	return j
}

func warningsOf(d engine.Decision) engine.Decision {
	warnings := slices.DeleteFunc(d.Findings, func(f engine.Finding) bool { return f.Action != engine.Warn })
	if len(warnings) == 0 {
		return engine.Decision{Action: engine.Neutral}
	}
	return engine.Decision{Action: engine.Warn, Findings: warnings}
}

func (r *run) auditLog() audit.Log {
	if r.log != "" {
		return audit.At(r.abs(r.log), r.env)
	}
	return audit.Open(r.ws)
}

func (r *run) append(ctx context.Context, entry audit.Entry, sync bool) error {
	if r.probing() {
		return nil
	}
	if r.lost && r.log == "" {
		return errLost
	}
	return r.auditLog().Append(ctx, entry, audit.AppendOptions{
		Sync:        sync || r.env.On("BATON_COMPLIANCE_FAIL_CLOSED"),
		Retry:       r.request.MayBeRepeated(),
		OnUnrotated: func(err error) { r.notef("the audit log is full and was not rotated: %v", err) },
		OnTorn: func(int) {
			r.notef("the audit log ended in a torn line; it is kept, and the chain goes on after it")
		},
	})
}

// maxPaths bounds the paths that one entry lists. Its call holds the rest.
const maxPaths = 100

func (r *run) entry(eventType string, j judgement) audit.Entry {
	actor, d := r.actor(), j.Decision
	entry := audit.Entry{
		EventType: eventType, Timestamp: audit.Time{Time: r.handler.now()},
		ToolName: r.event.Call.Tool.Name, SessionID: actor.Session, AgentName: cmp.Or(actor.Agent, audit.UnknownAgent),
		TaskID: r.env["BATON_TASK_ID"], Role: actor.Role, Client: r.event.Client, FilePaths: []string{},
		RequestID: r.request.ID, CallKey: r.event.Key, Dialect: string(r.command) + " " + r.event.Dialect,
		Decision: string(d.Action),
	}
	if r.event.Client != client.Claude {
		// The others may run one command from both the user's config and the project's.
		entry.Dialect += " " + r.request.ID
	}
	if j.policy != nil {
		entry.Preset, entry.PolicyDigest, entry.RegoDigest = j.policy.Preset(), j.policy.Digest(), j.policy.RegoDigest()
		entry.TaskID = cmp.Or(entry.TaskID, j.policy.ActiveTask())
	}
	if r.unread == nil && entry.ToolName != "" {
		entry.Call = audit.CallOf(r.event.Call)
		entry.Call.Root = r.ws.Root
	}
	for _, effect := range j.Input.Effects {
		if effect.Op != action.Network && len(entry.FilePaths) < maxPaths && !slices.Contains(entry.FilePaths, effect.Path) {
			entry.FilePaths = append(entry.FilePaths, effect.Path)
		}
	}
	for _, f := range d.Findings {
		entry.Findings = append(entry.Findings, logged(f))
	}
	for _, x := range d.Excepted {
		entry.Excepted = append(entry.Excepted, audit.Excepted{Finding: logged(x.Finding), By: x.By, Why: x.Why})
	}
	for _, problem := range d.Problems {
		entry.Problems = append(entry.Problems, audit.Problem(problem))
	}
	return entry
}

func logged(f engine.Finding) audit.Finding {
	return audit.Finding{Rule: f.Rule, Action: string(f.Action), Reason: f.Reason, Part: f.Part, Path: f.Path, Source: f.Source}
}
