// Package plan holds a plan's types, and stores plans and the history of runs.
// Package planner makes and judges them.
//
// All files are under .claude/team-context:
//
//   - plan.json is the plan that was saved last, and executions/<task id>/plan.json
//     is each plan's own copy. Both hold a [Plan] as JSON, version 1: agent-baton's
//     format with more fields. A file with no version is agent-baton's. Unknown
//     keys are ignored. A plan.md for people lies beside each.
//   - replaced/ keeps each plan that had no other copy when it was overwritten.
//   - history.jsonl holds one [Run] a line, each with its version, now 1.
package plan

import (
	"cmp"
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"baton/engine/text"
)

// Version is that of the formats that this package writes.
const Version = 1

// DefaultAmendCycles is how often a goal may amend a plan that does not say.
const DefaultAmendCycles = 3

// Plan is the shape of one task's work.
type Plan struct {
	Version    int    `json:"version"`
	TaskID     string `json:"task_id"`
	Summary    string `json:"task_summary"`
	Type       string `json:"task_type"`
	Complexity string `json:"complexity"`
	Risk       string `json:"risk_level"`
	Budget     string `json:"budget_tier"`
	// Preset is the key of the preset that a run activates, such as regulated or pack:phi-hipaa.
	Preset string `json:"preset,omitempty"`
	// Packs names the packs that the task matched.
	Packs []string `json:"packs,omitempty"`
	// RequiredAgents must each have a step.
	RequiredAgents []string `json:"required_agents,omitempty"`
	// RiskOverride is set when a person lowered the tier.
	RiskOverride  *RiskOverride `json:"risk_override,omitempty"`
	ExecutionMode string        `json:"execution_mode"`
	GitStrategy   string        `json:"git_strategy"`
	// Stack is the stack that the task is in, and Stacks all that the project has.
	Stack  string  `json:"detected_stack,omitempty"`
	Stacks []Stack `json:"stacks,omitempty"`
	// Files are those that the task is known to touch, from the project's root.
	Files         []string `json:"files,omitempty"`
	SharedContext string   `json:"shared_context,omitempty"`
	// CreatedAt is when the plan was saved.
	CreatedAt      string         `json:"created_at,omitempty"`
	Classification Classification `json:"classification,omitzero"`
	Phases         []Phase        `json:"phases"`
	Foresight      []Insight      `json:"foresight_insights"`
	Invariants     []Invariant    `json:"invariants,omitempty"`
	Obligations    []Obligation   `json:"obligations,omitempty"`
	// Goal is the condition that ends the run; empty for a plan that ends with its last phase.
	Goal           string   `json:"completion_condition,omitempty"`
	MaxAmendCycles int      `json:"max_amend_cycles"`
	Quality        Quality  `json:"quality,omitzero"`
	Forecast       Forecast `json:"forecast,omitzero"`
	Warnings       []string `json:"warnings,omitempty"`
	// Consultations are the times that a model was asked about the plan, or could not be.
	Consultations []Consultation `json:"model_calls,omitempty"`
	// Legacy is set on a plan that was read from agent-baton's format.
	Legacy bool `json:"-"`
}

// Phase is a group of steps that ends at its approval and its gates.
type Phase struct {
	ID    int    `json:"phase_id"`
	Name  string `json:"name"`
	Steps []Step `json:"steps"`
	// Gate is the first gate. Use [Phase.Gates] for all.
	Gate                *Gate  `json:"gate,omitempty"`
	ExtraGates          []Gate `json:"extra_gates,omitempty"`
	ApprovalRequired    bool   `json:"approval_required"`
	ApprovalDescription string `json:"approval_description,omitempty"`
	Risk                string `json:"risk_level,omitempty"`
	// Foresight is the id of the rule that inserted the phase.
	Foresight string `json:"foresight_rule,omitempty"`
}

// Step is one agent's piece of work, or a team's. Steps of one phase may run
// at once, unless DependsOn orders them.
type Step struct {
	ID          string   `json:"step_id"`
	Agent       string   `json:"agent_name"`
	Description string   `json:"task_description"`
	Model       string   `json:"model"`
	DependsOn   []string `json:"depends_on,omitempty"`
	// Type is developing, testing or automation for a step that writes, and
	// planning or reviewing for one that does not.
	Type string `json:"step_type"`
	// Command is what an automation step runs.
	Command      string   `json:"command,omitempty"`
	Deliverables []string `json:"deliverables,omitempty"`
	// AllowedPaths is the write surface: files, folders (ending in "/") and
	// globs, from the project's root. It is empty where the files are not known.
	AllowedPaths []string `json:"allowed_paths,omitempty"`
	BlockedPaths []string `json:"blocked_paths,omitempty"`
	ContextFiles []string `json:"context_files,omitempty"`
	// Tests are the declared tests: commands that run from the project's root.
	// The planner starts one for a folder below the root with "cd DIR && ".
	Tests    []string `json:"tests,omitempty"`
	Criteria []string `json:"acceptance_criteria,omitempty"`
	// Obligations are the ids of those that the step claims.
	Obligations     []string   `json:"obligations,omitempty"`
	Knowledge       []Document `json:"knowledge,omitempty"`
	Hints           []string   `json:"hints,omitempty"`
	ExpectedOutcome string     `json:"expected_outcome,omitempty"`
	TimeoutSeconds  int        `json:"timeout_seconds,omitempty"`
	Team            []Member   `json:"team,omitempty"`
}

// Member is one agent of a team step.
type Member struct {
	ID           string   `json:"member_id"`
	Agent        string   `json:"agent_name"`
	Role         string   `json:"role,omitempty"`
	Description  string   `json:"task_description,omitempty"`
	Model        string   `json:"model,omitempty"`
	DependsOn    []string `json:"depends_on,omitempty"`
	AllowedPaths []string `json:"allowed_paths,omitempty"`
}

// Gate is a check that a phase must pass. Its command runs from the project's
// root, and may start with "cd DIR && ". A gate with no command is a reviewer's verdict.
type Gate struct {
	Type        string   `json:"gate_type"`
	Command     string   `json:"command,omitempty"`
	Description string   `json:"description,omitempty"`
	FailOn      []string `json:"fail_on,omitempty"`
	// Source is "pack:<name>" or "preset:<key>" for a gate that one of those adds, and ID is its id there.
	Source string `json:"source,omitempty"`
	ID     string `json:"id,omitempty"`
}

// UnmarshalJSON also takes "type" for "gate_type", as agent-baton does.
func (g *Gate) UnmarshalJSON(raw []byte) error {
	type plain Gate
	both := struct {
		*plain
		Alias *string `json:"type"`
	}{(*plain)(g), &g.Type}
	return json.Unmarshal(raw, &both)
}

// Name returns the gate's command, or else its id or its type.
func (g Gate) Name() string { return cmp.Or(g.Command, g.ID, g.Type) }

// Document is a file that a step's agent is given to read.
type Document struct {
	Path   string `json:"path"`
	Tokens int    `json:"tokens"`
	Why    string `json:"why,omitempty"`
}

// Invariant is something that must stay true.
type Invariant struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// Obligation is a proof of invariants that one step must give.
type Obligation struct {
	ID              string   `json:"id"`
	Invariants      []string `json:"invariant_ids,omitempty"`
	Subject         string   `json:"subject,omitempty"`
	Scenario        string   `json:"scenario,omitempty"`
	ExpectedOutcome string   `json:"expected_outcome,omitempty"`
	Evidence        []string `json:"evidence,omitempty"`
}

// Gates returns all of the phase's gates, in order.
func (p Phase) Gates() []Gate {
	if p.Gate == nil {
		return p.ExtraGates
	}
	return slices.Concat([]Gate{*p.Gate}, p.ExtraGates)
}

// Reword gives the step a new description, also in each criterion that ends by quoting it.
func (s *Step) Reword(description string) {
	s.Criteria = slices.Clone(s.Criteria)
	for i, criterion := range s.Criteria {
		if lead, quotes := strings.CutSuffix(criterion, s.Description); quotes && s.Description != "" {
			s.Criteria[i] = lead + description
		}
	}
	s.Description = description
}

// Steps yields each step with its phase, in order.
func (p *Plan) Steps() iter.Seq2[*Phase, *Step] {
	return func(yield func(*Phase, *Step) bool) {
		for i := range p.Phases {
			for j := range p.Phases[i].Steps {
				if !yield(&p.Phases[i], &p.Phases[i].Steps[j]) {
					return
				}
			}
		}
	}
}

// Step returns the step with an id and its phase, or two nils.
func (p *Plan) Step(id string) (*Phase, *Step) {
	for phase, step := range p.Steps() {
		if step.ID == id {
			return phase, step
		}
	}
	return nil, nil
}

// Clone returns a copy that shares nothing with p.
func (p *Plan) Clone() *Plan {
	raw, _ := json.Marshal(p) // a Plan always encodes, and decodes again
	clone := &Plan{}
	_ = json.Unmarshal(raw, clone)
	return clone
}

// Parse reads the named file's bytes. It does not judge the plan.
func Parse(file string, raw []byte) (*Plan, error) {
	p := &Plan{MaxAmendCycles: DefaultAmendCycles}
	if err := text.Stored(file, raw, Version, p); err != nil {
		return nil, err
	}
	p.Legacy, p.Version = p.Version == 0, Version
	return p, nil
}

// Slips returns a warning for each unknown key of a plan's file that looks like
// one that its object lacks. Other unknown keys are the author's own.
func Slips(file string, raw []byte) (warnings []string) {
	keys, _ := text.Keys(file, raw, Plan{}) // Parse reports it
	for _, key := range keys {
		if key.Meant != "" && key.Name != "type" && !strings.HasPrefix(key.Name, "_") {
			warnings = append(warnings, key.Fault(file, raw).Error()+" It is ignored.")
		}
	}
	return warnings
}
