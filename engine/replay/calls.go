package replay

import (
	"crypto/sha256"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"baton/engine"
	"baton/engine/action"
	"baton/engine/audit"
)

// maxRemembered bounds each map that would otherwise grow with the log.
const maxRemembered = 1 << 16

// hookSpread is how far apart two hooks' decisions on one call can lie.
const hookSpread = 10 * time.Second

type fingerprint [sha256.Size]byte

func fingerprintOf(parts ...any) fingerprint {
	raw, _ := json.Marshal(parts) // what was decoded always encodes
	return sha256.Sum256(raw)
}

// calls tells a call's first entry from its later ones. A call can have a decision
// from each hook that judged it, and one more entry when it has run.
type calls map[fingerprint]decided

// decided is the latest decision on a call.
type decided struct {
	dialect string
	at      time.Time
	// toRun counts the decisions on it that let it go on, and that no entry has followed yet.
	toRun int
}

// first reports whether an entry is the first of a call.
func (seen calls) first(e *audit.Entry) bool {
	if e.Call == nil {
		return e.EventType == audit.EventDecision || e.EventType == audit.EventToolUse
	}
	// A command may change the folder between its two entries.
	key := fingerprintOf(e.SessionID, e.ToolName, e.Call.Command, e.Call.Files, e.Call.Patch, e.Call.Arguments)
	last, known := seen[key]
	if e.EventType != audit.EventDecision {
		if last.toRun--; last.toRun > 0 {
			seen[key] = last
		} else {
			delete(seen, key)
		}
		return last.toRun < 0
	}
	// The log has merged the twins that have a key.
	if known && e.CallKey == "" && last.dialect != e.Dialect && e.Timestamp.Sub(last.at) < hookSpread {
		return false
	}
	if len(seen) == maxRemembered {
		clear(seen)
	}
	if e.Decision != string(engine.Deny) {
		last.toRun++
	}
	seen[key] = decided{e.Dialect, e.Timestamp.Time, last.toRun}
	return true
}

// request returns a recorded call as if it were made in the checkout at root.
func request(e *audit.Entry, root string) engine.Request {
	call := e.Call.Action(e.ToolName)
	if old := e.Call.Root; old != root && len(old) > 1 {
		moved := func(text string) string {
			return strings.TrimSuffix(strings.ReplaceAll(text+"/", old+"/", root+"/"), "/")
		}
		call.Dir, call.Command, call.Patch = moved(call.Dir), moved(call.Command), moved(call.Patch)
		for i := range call.Files {
			call.Files[i].Path = moved(call.Files[i].Path)
		}
	}
	actor := action.Actor{Role: e.Role, Agent: e.AgentName, Session: e.SessionID}
	if actor.Agent == audit.UnknownAgent {
		actor.Agent = ""
	}
	return engine.Request{Call: call, Client: e.Client, Actor: actor}
}

// verdict is as much of a decision as is compared.
type verdict struct {
	action   engine.Action
	findings []engine.Finding
}

func recorded(e *audit.Entry) verdict {
	v := verdict{action: engine.Neutral}
	if e.Decision != "" {
		v.action = engine.Action(e.Decision)
	}
	for _, f := range e.Findings {
		v.findings = append(v.findings, engine.Finding{Rule: f.Rule, Action: engine.Action(f.Action), Reason: f.Reason, Source: f.Source})
	}
	return v
}

// beyond returns v's findings, one for each rule and action, that other lacks.
func (v verdict) beyond(other verdict) []engine.Finding {
	var more []engine.Finding
	for _, f := range v.findings {
		same := func(g engine.Finding) bool { return f.Rule == g.Rule && f.Action == g.Action }
		if !slices.ContainsFunc(other.findings, same) && !slices.ContainsFunc(more, same) {
			more = append(more, f)
		}
	}
	return more
}
