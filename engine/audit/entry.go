// Package audit keeps the hash-chained log. Start with [Open], then [Log.Append],
// [Log.Records] or [Log.Verify].
//
// # Format
//
// The log is one JSON object a line, as agent-baton writes it. entry_hash is the
// hex SHA-256 of the entry without its top-level prev_hash and entry_hash, in
// Python's canonical JSON: keys sorted, no spaces, ASCII only. prev_hash is the
// entry_hash before, or 64 zeros.
//
// That leaves the order of entries out of every hash, so baton's own entries
// carry these hashed fields too:
//
//	baton_format  1; a later number is refused
//	seq           the entry's number in the chain, from 1
//	parent_hash   the same value as prev_hash
//	adopted_hash  if agent-baton's entries come right before it: the SHA-256 of
//	              the first one's prev_hash and then each one's entry_hash, each
//	              followed by a newline
//	torn_hash     if torn lines come right before it: the SHA-256 of those lines,
//	              trimmed of white space, each followed by a newline
//
// A torn line is what an interrupted write leaves. It stays in the file, is no
// entry, and passes only at the very end or under the next entry's torn_hash.
//
// Writers hold an exclusive flock on "<log>.lock", and read the head from the
// file's tail.
//
// # Rotation
//
// A full log.jsonl is renamed to log.rotated-000001.jsonl, then -000002 and so
// on, always right after one of baton's entries. The log is those files and the
// current one, joined in that order: no entry marks a rotation, and the chain
// runs through it.
package audit

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// Format is the version of the entries that this release writes.
const Format = 1

// The event types of hooks.
const (
	// EventToolUse is a call that has run.
	EventToolUse = "hook_tool_use"
	// EventDecision is a call that was denied, asked about, warned of, excepted or left unjudged.
	EventDecision = "hook_decision"
	// EventSessionStop is the end of an agent's turn.
	EventSessionStop = "session_stop"
)

// The event types of what operators do, for [Event].
const (
	EventExceptionAdded   = "exception_added"
	EventExceptionRemoved = "exception_removed"
	EventPresetChanged    = "preset_changed"
	EventOverride         = "override"
	EventPackInstalled    = "pack_installed"
	EventRiskLowered      = "risk_lowered"
	EventRechained        = "log_rechained"
)

// Entry is one event. Only EventType is required.
type Entry struct {
	EventType string `json:"event_type"`
	// Timestamp is the time of the append, if left zero.
	Timestamp Time     `json:"timestamp"`
	ToolName  string   `json:"tool_name"`
	SessionID string   `json:"session_id"`
	FilePaths []string `json:"file_paths"`
	AgentName string   `json:"agent_name"`
	TaskID    string   `json:"task_id,omitempty"`

	// RequestID names one run of one hook. An entry is appended once for it.
	RequestID string `json:"request_id,omitempty"`
	// CallKey names the tool call, and Dialect the hook configuration that
	// reported it. Two configurations that report one call make one entry.
	CallKey string `json:"call_key,omitempty"`
	Dialect string `json:"dialect,omitempty"`

	Client       string `json:"client,omitempty"`
	Role         string `json:"role,omitempty"`
	Preset       string `json:"preset,omitempty"`
	PolicyDigest string `json:"policy_digest,omitempty"`
	// RegoDigest covers the Rego alone, where PolicyDigest covers its data too.
	RegoDigest string `json:"rego_digest,omitempty"`
	// Decision is "neutral", "warn", "ask" or "deny"; empty if the entry records none.
	Decision string     `json:"decision,omitempty"`
	Findings []Finding  `json:"findings,omitempty"`
	Excepted []Excepted `json:"excepted,omitempty"`
	Problems []Problem  `json:"problems,omitempty"`
	Call     *Call      `json:"call,omitempty"`

	// Actor is the person behind an operator's event, and Details its particulars.
	Actor   string          `json:"actor,omitempty"`
	Details json.RawMessage `json:"details,omitempty"`

	// Redacted is set by Append when it took a secret out of the entry.
	Redacted bool `json:"redacted,omitempty"`
}

// UnknownAgent is the AgentName of a call whose agent has no name, as agent-baton writes it.
const UnknownAgent = "unknown-agent"

// Subject says in one text what the entry is about: a command, paths, or an event's details.
func (e *Entry) Subject() string {
	var call Call
	if e.Call != nil {
		call = *e.Call
	}
	names := slices.Concat(e.FilePaths, call.URLs)
	if len(e.FilePaths) == 0 {
		for _, file := range call.Files {
			names = append(names, file.Path)
		}
	}
	var problem string
	if len(e.Problems) > 0 {
		problem = e.Problems[0].Message
	}
	return cmp.Or(call.Command, strings.Join(names, " "), string(call.Arguments), string(e.Details), problem, e.TaskID)
}

// Finding is a rule's objection.
type Finding struct {
	Rule   string `json:"rule"`
	Action string `json:"action"`
	Reason string `json:"reason,omitempty"`
	Part   string `json:"part,omitempty"`
	Path   string `json:"path,omitempty"`
	Source string `json:"source,omitempty"`
}

// Excepted is a finding that configuration set aside: By what, and Why.
type Excepted struct {
	Finding
	By  string `json:"by"`
	Why string `json:"why,omitempty"`
}

// Problem is something that kept a part of the policy from judging.
type Problem struct {
	Source  string `json:"source"`
	Message string `json:"message"`
}

// Event returns the entry for something that an operator did. Details is a
// struct of the caller's, which must encode as JSON.
func Event(eventType, actor string, details any) (Entry, error) {
	raw, err := json.Marshal(details)
	return Entry{EventType: eventType, Actor: actor, Details: raw}, err
}

// Time is an entry's time, in the form that Python's isoformat gives.
type Time struct{ time.Time }

// MarshalJSON writes the time in UTC, to the microsecond.
func (t Time) MarshalJSON() ([]byte, error) {
	return t.UTC().AppendFormat(nil, `"2006-01-02T15:04:05.000000-07:00"`), nil
}

// UnmarshalJSON takes a time with no zone, as agent-baton's overrides have, as
// local. What is no time at all reads as zero: the format has no schema.
func (t *Time) UnmarshalJSON(raw []byte) error {
	if t.Time.UnmarshalJSON(raw) != nil {
		t.Time, _ = time.ParseInLocation(`"2006-01-02T15:04:05"`, string(raw), time.Local)
	}
	return nil
}

// link is the hashed fields that tie one of baton's entries to all before it.
type link struct {
	Format  int    `json:"baton_format"`
	Seq     int64  `json:"seq"`
	Parent  string `json:"parent_hash"`
	Adopted string `json:"adopted_hash,omitempty"`
	Torn    string `json:"torn_hash,omitempty"`
}

// encode returns the entry's line, without a newline.
func encode(e Entry, l link) ([]byte, error) {
	if e.FilePaths == nil {
		e.FilePaths = []string{}
	}
	raw, err := json.Marshal(struct {
		Entry
		link
		ToolName  *string `json:"tool_name"`
		SessionID *string `json:"session_id"`
	}{e, l, orNull(e.ToolName), orNull(e.SessionID)})
	if err != nil {
		return nil, err
	}
	var c canonical
	if err := c.parse(raw); err != nil {
		return nil, err
	}
	return c.sealed(l.Parent), nil
}

func orNull(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

// Who names the person behind an entry, or else the agent and its client.
func (e Entry) Who() string {
	switch {
	case e.Actor != "" || e.Client == "":
		return cmp.Or(e.Actor, e.AgentName)
	case e.AgentName == "" || e.AgentName == UnknownAgent:
		return e.Client
	}
	return e.Client + "/" + e.AgentName
}
