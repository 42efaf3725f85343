package engine

import (
	"time"

	"baton/engine/action"
	"baton/engine/config"
)

// Action is what a finding, or a whole decision, asks of the client.
type Action string

// The actions, from the mildest. baton never answers "allow": with no finding
// it is neutral, and the client's own permission prompts apply.
const (
	Neutral Action = "neutral"
	Warn    Action = "warn"
	Ask     Action = "ask"
	Deny    Action = "deny"
)

// Finding is one rule's objection to a call.
type Finding struct {
	Rule    string `json:"rule"`
	Action  Action `json:"action"`
	Reason  string `json:"reason"`
	Instead string `json:"instead"`
	// Part is the command, and Path the file, that the rule objects to.
	Part string `json:"part,omitempty"`
	Path string `json:"path,omitempty"`
	// Source is "builtin", "project" or "pack:<name>". The engine sets it.
	Source string `json:"source"`
}

// Excepted is a finding that configuration set aside or softened.
type Excepted struct {
	Finding
	// By is an exception's id, "rule-action" or "observe".
	By  string `json:"by"`
	Why string `json:"why"`
	// Once is set when this use spends the exception.
	Once bool `json:"once,omitempty"`
}

// Problem is something that kept a part of the policy from judging a call.
type Problem struct {
	// Source is "project", "pack:<name>", "config", "preset", "integrity", "run", "hook" or "builtin".
	Source  string `json:"source"`
	Message string `json:"message"`
}

// Decision is the policy's answer to one call.
type Decision struct {
	Action Action `json:"action"`
	// Findings are those that stand, the strictest first.
	Findings []Finding  `json:"findings"`
	Excepted []Excepted `json:"excepted"`
	Problems []Problem  `json:"problems"`
	// Notices are what else the user must hear, such as how to let a call
	// through where the client cannot ask.
	Notices []string `json:"notices"`
}

// verdictInput is the input of data.baton.decision.result.
type verdictInput struct {
	Findings []Finding `json:"findings"`
	Problems []Problem `json:"problems"`
	// Root is the project's root, and Command the whole of a shell call.
	Root     string           `json:"root"`
	Command  string           `json:"command"`
	Cwd      string           `json:"cwd"`
	Commands []action.Command `json:"commands"`
	Use      config.Use       `json:"use"`
	// Recovery is set for a call that must pass even while the policy is broken.
	Recovery   bool      `json:"recovery"`
	CanAsk     bool      `json:"can_ask"`
	FailClosed bool      `json:"fail_closed"`
	Now        time.Time `json:"now"`
}
