package run

import (
	"context"
	"slices"

	"baton/engine/duty"
	"baton/engine/plan"
	"baton/engine/sandbox"
)

// The types of an [Action].
const (
	ActionDispatch = "dispatch"
	ActionGate     = "gate"
	ActionApproval = "approval"
	ActionInteract = "interact"
	ActionWait     = "wait"
	ActionBlocked  = "blocked"
	ActionComplete = "complete"
	ActionFailed   = "failed"
)

// The kinds of a [Step].
const (
	KindWork       = "work"
	KindDesign     = "design"
	KindReview     = "review"
	KindAudit      = "audit"
	KindPlanReview = "plan-review"
	KindCheckpoint = "checkpoint"
)

// Action is what the orchestrator is to do.
type Action struct {
	Type    string `json:"action_type"`
	Message string `json:"message"`
	Phase   *int   `json:"phase_id,omitempty"`
	Step    string `json:"step_id,omitempty"`
	Agent   string `json:"agent_name,omitempty"`
	Model   string `json:"agent_model,omitempty"`
	Prompt  string `json:"delegation_prompt,omitempty"`
	// RunID, Lease and Worktree are set once the step is handed out.
	RunID           string   `json:"run_id,omitempty"`
	Lease           int      `json:"lease,omitempty"`
	Worktree        string   `json:"worktree,omitempty"`
	GateType        string   `json:"gate_type,omitempty"`
	GateCommand     *string  `json:"gate_command,omitempty"`
	ApprovalContext string   `json:"approval_context,omitempty"`
	ApprovalOptions []string `json:"approval_options,omitempty"`
	Request         int      `json:"request,omitempty"`
	Question        int      `json:"question_id,omitempty"`
	Summary         string   `json:"summary,omitempty"`
	// Next holds the commands that carry it out.
	Next []string `json:"next"`
}

// input is what the rules in policies/run are asked with.
type input struct {
	State *State `json:"state"`
	// Fingerprint is that of the change as it is now; empty outside git.
	Fingerprint string `json:"fingerprint"`
	// Role is the BATON_ROLE that waits for a step, if one does.
	Role string `json:"role,omitempty"`
	// Keys is the Runner's KeyNames.
	Keys map[string]string `json:"keys,omitempty"`
	// Sandbox is absent for a plan with no packs, or if it cannot be read.
	Sandbox *sandbox.Standing `json:"sandbox,omitempty"`
}

// view is the value of data.baton.run.view.result.
type view struct {
	Status      string     `json:"status"`
	Tier        string     `json:"tier"`
	Phase       *int       `json:"phase_id"`
	Units       []unit     `json:"units"`
	Actions     []Action   `json:"actions"`
	Chore       *chore     `json:"chore"`
	Approval    *Approval  `json:"approval"`
	Overridable []Override `json:"overridable"`
	// Offered is the id of a unit that the waiting role can take now.
	Offered string `json:"offered"`
	// Concerns are what reviewers and approvers have asked the run to keep in mind.
	Concerns []string `json:"concerns"`
	// NeverStale are the verdicts that are taken whatever has changed since their reviewer read the work.
	NeverStale []string `json:"never_stale"`
	// Commands and Rulings make up the current phase's gate. Unproved are the commands with no fresh output.
	Commands []order `json:"commands"`
	Rulings  []order `json:"rulings"`
	Unproved []order `json:"unproved"`
	// Audited reports whether the auditor has accepted the plan as it stands.
	Audited   bool            `json:"audited"`
	Manifests []duty.Manifest `json:"manifests"`
	Unowned   []string        `json:"unowned"`
	Defects   []string        `json:"defects"`
	Notices   []string        `json:"notices"`
	Gates     []Enforced      `json:"gates"`
	// Artifacts say what the evidence must hold. Confirmations are the commands that let the phase's gate run.
	Artifacts     []string `json:"artifacts"`
	Confirmations []string `json:"confirmations"`
	// ManifestNotices say what the last verdict's manifest could not change.
	ManifestNotices []string `json:"manifest_notices"`
	Goal            struct {
		Stub  GoalVerdict `json:"stub"`
		Unmet struct {
			Failure string       `json:"failure"`
			Phases  []plan.Phase `json:"phases"`
		} `json:"unmet"`
	} `json:"goal"`
}

// unit is what can be handed to one agent.
type unit struct {
	ID string `json:"step_id"`
	// Parent is the plan's step; empty for a review that baton adds. Of is the unit that a checkpoint checks.
	Parent   string   `json:"parent"`
	Of       string   `json:"of"`
	Phase    int      `json:"phase_id"`
	Kind     string   `json:"kind"`
	Writes   bool     `json:"writes"`
	Agent    string   `json:"agent_name"`
	Roles    []string `json:"roles"`
	Model    string   `json:"model"`
	Task     string   `json:"task_description"`
	Command  string   `json:"command"`
	Allowed  []string `json:"allowed_paths"`
	Blocked  []string `json:"blocked_paths"`
	Tests    []string `json:"tests"`
	Criteria []string `json:"criteria"`
	Timeout  int      `json:"timeout_seconds"`
	Status   string   `json:"status"`
	Due      bool     `json:"due"`
	// Checks must pass before it is accepted; CommitChecks, if it comes as a commit.
	Checks       []order `json:"checks"`
	CommitChecks []order `json:"commit_checks"`
	// SendsBackOn are the verdicts with which it reopens units, and SendsBack those units if it names none.
	SendsBackOn     []string `json:"sends_back_on"`
	SendsBack       []string `json:"sends_back"`
	VerdictOptional bool     `json:"verdict_optional"`
	// KeyFlag ends the command that submits it, if a key is trusted for its verdict.
	KeyFlag string `json:"key_flag"`
	// Unready is the refusal to dispatch it, if there is one.
	Unready *Action `json:"unready"`
}

// judges reports whether the unit hands back a verdict.
func (u unit) judges() bool { return u.Kind != KindWork && u.Kind != KindDesign }

// readsWork reports whether the unit judges the change so far.
func (u unit) readsWork() bool { return u.Kind == KindReview || u.Kind == KindAudit }

// surface returns the unit as the surface gate takes it.
func (u unit) surface() plan.Step {
	return plan.Step{ID: u.ID, Agent: u.Agent, Type: "developing", AllowedPaths: u.Allowed, BlockedPaths: u.Blocked}
}

// order is a check to make.
type order struct {
	Gate    string `json:"gate"`
	Type    string `json:"gate_type"`
	Command string `json:"command"`
	Source  string `json:"source"`
	ID      string `json:"id"`
	// Description is the purpose of a pack's gate.
	Description string `json:"description"`
	// Declared is set for a command that must be translated, and run with no shell.
	Declared bool `json:"declared"`
	Reusable bool `json:"reusable"`
	// Passed is the result of a ruling.
	Passed bool `json:"passed"`
}

// chore is something that baton does by itself.
type chore struct {
	Do     string   `json:"do"`
	Phase  *int     `json:"phase_id"`
	Steps  []string `json:"steps"`
	Reason string   `json:"reason"`
}

// turn is a run as it stood at one moment: its state, its files, and what the rules make of both.
type turn struct {
	*State
	files files
	view  view
}

// judge brings the turn's view up to date with its state.
func (r *Runner) judge(ctx context.Context, t *turn) error {
	state := *t.State
	state.Settled, state.Byproducts, state.Checks = nil, nil, slices.Clone(t.Checks)
	for i := range state.Checks {
		state.Checks[i].Output = "" // no rule may be swayed by what a command prints
	}
	in := input{State: &state, Fingerprint: t.files.fingerprint(), Role: r.role, Keys: r.KeyNames}
	if len(t.Plan.Packs) > 0 {
		// The sandbox reports a fault when the gate is run.
		if standing, err := sandbox.ReadStanding(r.ws()); err == nil {
			in.Sandbox = &standing
		}
	}
	t.view = view{}
	return r.Engine.Query(ctx, "data.baton.run.view.result", in, &t.view)
}

// unit returns the unit with an id, or nil.
func (t *turn) unit(id string) *unit {
	if at := slices.IndexFunc(t.view.Units, func(u unit) bool { return u.ID == id }); at >= 0 {
		return &t.view.Units[at]
	}
	return nil
}

// units returns those that match.
func (t *turn) units(match func(unit) bool) []unit {
	return slices.DeleteFunc(slices.Clone(t.view.Units), func(u unit) bool { return !match(u) })
}

func ids(units []unit) []string {
	names := make([]string, len(units))
	for i, u := range units {
		names[i] = u.ID
	}
	return names
}
