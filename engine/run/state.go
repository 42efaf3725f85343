// Package run takes a saved plan through its gates. It keeps the state, gathers
// facts and runs the checks; the rules in policies/run say what may advance.
// Drive a run with a [Runner], and read one with a [Store].
//
// # Format
//
// All files are under .claude/team-context:
//
//   - executions/<task id>/execution-state.json is a [State], version 1.
//   - executions/<task id>/ended.txt is there once the run is complete or cancelled.
//     It tells a hook, which reads no state, that the saved plan picks no preset any more.
//   - run-intent.json is a transition under way: the next state,
//     and the audit entries that lead to it. It is written first, then the entries
//     are logged, then the state is replaced, and then it is removed. Whoever
//     finds one finishes it, so after a kill the state and the log agree.
//   - active-task-id.txt names the run that commands mean when they name none.
//
// Writers hold run.lock, but never while a command of a gate runs.
//
// Each transition has a number, and each record holds the number of the one that
// made it as its seq. "Later" always means a higher seq, and never a clock's time.
package run

import (
	"slices"
	"time"

	"baton/engine/duty"
	"baton/engine/plan"
	"baton/engine/submit"
	"baton/engine/witness"
)

// Version is that of the state that this package writes.
const Version = 1

// The statuses of a run and of a step. A run is Running, Complete, Failed or Cancelled.
const (
	Pending    = "pending"
	Dispatched = "dispatched"
	Running    = "running"
	Complete   = "complete"
	Failed     = "failed"
	Cancelled  = "cancelled"
)

// State is all that is known of one run.
type State struct {
	Version int    `json:"version"`
	TaskID  string `json:"task_id"`
	// RunID is random, so that nothing made for one run counts in another.
	RunID  string `json:"run_id"`
	Seq    int    `json:"seq"`
	Status string `json:"status"`
	// Reason says why the run failed or was cancelled.
	Reason    string    `json:"reason,omitempty"`
	StartedBy string    `json:"started_by"`
	StartedAt time.Time `json:"started_at"`
	EndedAt   time.Time `json:"ended_at,omitzero"`
	// Plan is the plan with every amendment so far.
	Plan *plan.Plan `json:"plan"`
	// ApprovalMode is BATON_APPROVAL_MODE as it was at the start.
	ApprovalMode string `json:"approval_mode,omitempty"`
	// GoalCheck is a command that passes once the goal is met.
	GoalCheck string `json:"goal_check,omitempty"`
	// NoCritic says why no model judged the evidence, once the caller has been told.
	NoCritic string `json:"no_critic,omitempty"`
	// PolicyDigest is that of the policy in force at the start.
	PolicyDigest string `json:"policy_digest,omitempty"`
	// EarlierPolicy is the text of active-policy.json before the start; empty if there was none.
	EarlierPolicy string `json:"earlier_policy,omitempty"`

	// Base is the commit that the run started from; empty outside git.
	Base string `json:"base,omitempty"`
	// Settled holds the files that differ from Base and are accounted for: the
	// user's work from before the start, and what accepted steps wrote.
	Settled Tree `json:"settled,omitempty"`
	// Byproducts are the files that baton's own commands left behind.
	Byproducts Tree `json:"byproducts,omitempty"`

	Steps      []*Step     `json:"steps,omitempty"`
	Passed     []Passage   `json:"passed_phases,omitempty"`
	Gates      []GateRun   `json:"gates,omitempty"`
	Checks     []Check     `json:"checks,omitempty"`
	Verdicts   []Verdict   `json:"verdicts,omitempty"`
	Approvals  []Approval  `json:"approvals,omitempty"`
	Overrides  []Override  `json:"overrides,omitempty"`
	Amendments []Amendment `json:"amendments,omitempty"`
	Goals      []GoalCheck `json:"goal_checks,omitempty"`
	Questions  []Question  `json:"questions,omitempty"`
	Advice     []Advice    `json:"advice,omitempty"`

	// events are those of the transition under way.
	events []event
}

// Tree maps each path that differs from the run's base to a digest of what is there.
type Tree map[string]string

// Step is the progress of a step, of a team's member, or of a review that baton
// adds: plan-review, <step>.checkpoint or final-audit. One that has not begun has none.
type Step struct {
	ID    string `json:"step_id"`
	Phase int    `json:"phase_id"`
	// Kind is work, design, review, plan-review, checkpoint or audit.
	Kind   string `json:"kind"`
	Agent  string `json:"agent_name"`
	Model  string `json:"model,omitempty"`
	Status string `json:"status"`
	// Seq is the transition that last changed Status.
	Seq int `json:"seq"`
	// Lease goes up each time that the step is handed out. Holder is the role that took it.
	Lease  int    `json:"lease"`
	Holder string `json:"holder,omitempty"`
	// Retries counts the times that it was refused or sent back, and Feedback says why it last was.
	Retries  int      `json:"retries"`
	Feedback []string `json:"feedback,omitempty"`
	// Refused is set from a refusal until the step is handed out again.
	Refused bool `json:"refused,omitempty"`
	// Recalled is set from when a review is taken back from its reviewer until it is handed out again.
	Recalled bool `json:"recalled,omitempty"`
	// Outcome is the agent's own account. No reviewer is shown it.
	Outcome string `json:"outcome,omitempty"`
	Error   string `json:"error,omitempty"`
	// Files are those that baton saw change.
	Files       []string `json:"files,omitempty"`
	Commit      string   `json:"commit,omitempty"`
	Obligations []string `json:"obligations,omitempty"`
	// Fingerprint is that of the change when the step was accepted; until then, when it was handed out.
	Fingerprint  string    `json:"fingerprint,omitempty"`
	Worktree     *Worktree `json:"worktree,omitempty"`
	Tokens       int       `json:"tokens"`
	Seconds      float64   `json:"seconds"`
	DispatchedAt time.Time `json:"dispatched_at,omitzero"`
	CompletedAt  time.Time `json:"completed_at,omitzero"`
}

// Worktree is a step's own checkout. The step's Commit is merged only onto Base.
type Worktree struct {
	Dir    string `json:"dir"`
	Branch string `json:"branch"`
	Base   string `json:"base"`
	// Merge is the commit that brought it in; empty until then.
	Merge string `json:"merge,omitempty"`
}

// Passage records that a phase is behind the run.
type Passage struct {
	Phase int       `json:"phase_id"`
	Seq   int       `json:"seq"`
	At    time.Time `json:"at"`
}

// GateRun is one attempt at a phase's gates. Its checks have the same Seq.
type GateRun struct {
	Phase  int  `json:"phase_id"`
	Seq    int  `json:"seq"`
	Passed bool `json:"passed"`
	// Unanswered is set if it did not pass only because the critic gave no answer.
	Unanswered bool `json:"unanswered,omitempty"`
	// Claim is what the orchestrator said the result was, and Notes its words.
	Claim       string `json:"claim,omitempty"`
	Notes       string `json:"notes,omitempty"`
	Fingerprint string `json:"fingerprint,omitempty"`
	// Files are those that changed after the phase's steps were accepted.
	Files []string  `json:"files,omitempty"`
	Actor string    `json:"actor"`
	At    time.Time `json:"at"`
}

// Check is the result of one thing that baton ran or judged.
type Check struct {
	// Gate is an id of the registry, and Type the plan's gate_type or the like.
	Gate string `json:"gate"`
	Type string `json:"gate_type"`
	// Source and ID name a gate that a pack or a preset brought.
	Source string `json:"source,omitempty"`
	ID     string `json:"id,omitempty"`
	// Description says what such a gate is for.
	Description string `json:"description,omitempty"`
	Phase       int    `json:"phase_id"`
	// Step is empty for a check at a phase's gate.
	Step    string `json:"step_id,omitempty"`
	Seq     int    `json:"seq"`
	Command string `json:"command,omitempty"`
	Passed  bool   `json:"passed"`
	// Problem says why it did not pass, where the exit code does not.
	Problem  string `json:"problem,omitempty"`
	ExitCode int    `json:"exit_code"`
	// Output is what baton captured, capped and without secrets.
	Output   string  `json:"output,omitempty"`
	Isolated bool    `json:"isolated,omitempty"`
	Seconds  float64 `json:"seconds,omitempty"`
	// Fingerprint is that of the exact bytes that it saw.
	Fingerprint string    `json:"fingerprint,omitempty"`
	At          time.Time `json:"checked_at"`
}

// Verdict is a reviewer's ruling, in canonical form.
type Verdict struct {
	Step  string `json:"step_id"`
	Phase int    `json:"phase_id"`
	// Kind is that of the step.
	Kind  string `json:"kind"`
	Agent string `json:"agent_name"`
	Seq   int    `json:"seq"`
	// Verdict is APPROVE, APPROVE_WITH_CONCERNS, REQUEST_CHANGES or VETO; at a checkpoint, CONTINUE, PAUSE or HALT.
	Verdict   string   `json:"verdict"`
	Rationale string   `json:"rationale,omitempty"`
	Concerns  []string `json:"concerns,omitempty"`
	// Steps are those that it sends back or halts.
	Steps    []string        `json:"steps,omitempty"`
	Manifest []duty.Manifest `json:"manifest,omitempty"`
	// Criteria holds its view of each acceptance criterion, if it gave one.
	Criteria []submit.Judgement `json:"criteria,omitempty"`
	// Text is what was submitted.
	Text string `json:"text"`
	// Attribution says whether it counts as the reviewer's, and holds its signature.
	Attribution witness.Attribution `json:"attribution"`
	Fingerprint string              `json:"fingerprint,omitempty"`
	At          time.Time           `json:"at"`
}

// Approval is a request for a person's decision. It is pending while Result is empty.
type Approval struct {
	// Phase is 0 for what is approved before the first phase.
	Phase int `json:"phase_id"`
	// Kind is start, phase, or verdict for a step's unattributed verdict or PAUSE.
	Kind        string    `json:"kind"`
	Step        string    `json:"step_id,omitempty"`
	Context     string    `json:"context"`
	Seq         int       `json:"seq"`
	Requester   string    `json:"requester"`
	RequestedAt time.Time `json:"requested_at"`
	// Result is approve, approve-with-feedback or reject; or withdrawn, if the run moved away from the request.
	Result    string    `json:"result,omitempty"`
	Feedback  string    `json:"feedback,omitempty"`
	Decider   string    `json:"decider,omitempty"`
	DecidedAt time.Time `json:"decided_at,omitzero"`
	// Fingerprint is that of the change when it was decided.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Mode is the approval mode that it was asked in and, once decided, decided in. Account is the decider's on the machine.
	Mode    string          `json:"mode,omitempty"`
	Account string          `json:"account,omitempty"`
	Signed  *witness.Signed `json:"signed,omitempty"`
}

// Override is a person's decision to pass what stopped the run.
type Override struct {
	// What is VETO, HALT, REQUEST_CHANGES, gate, surface or test. Of is the seq of that verdict or gate run.
	What          string    `json:"what"`
	Of            int       `json:"of"`
	Phase         int       `json:"phase_id"`
	Step          string    `json:"step_id,omitempty"`
	Files         []string  `json:"files,omitempty"`
	Justification string    `json:"justification"`
	Actor         string    `json:"actor"`
	Seq           int       `json:"seq"`
	At            time.Time `json:"at"`
}

// Amendment is a change to the plan during the run.
type Amendment struct {
	Description string `json:"description"`
	// Source is orchestrator, design or goal.
	Source  string    `json:"source"`
	Changes []string  `json:"changes"`
	Actor   string    `json:"actor"`
	Seq     int       `json:"seq"`
	At      time.Time `json:"at"`
}

// GoalCheck is one evaluation of the plan's goal.
type GoalCheck struct {
	Phase     int       `json:"phase_id"`
	Met       bool      `json:"met"`
	Reason    string    `json:"reason"`
	Evaluator string    `json:"evaluator"`
	Seq       int       `json:"seq"`
	At        time.Time `json:"at"`
}

// Question is what an agent in a role asked the orchestrator. It is open while Answer is empty.
type Question struct {
	ID      int       `json:"id"`
	Role    string    `json:"role"`
	Step    string    `json:"step_id,omitempty"`
	Text    string    `json:"text"`
	Answer  string    `json:"answer,omitempty"`
	AskedAt time.Time `json:"asked_at"`
}

// Advice is a remark of a gate's that stops nothing.
type Advice struct {
	Gate    string `json:"gate"`
	Step    string `json:"step_id,omitempty"`
	Message string `json:"message"`
}

// Step returns the progress of a step, or nil if it has not begun.
func (s *State) Step(id string) *Step {
	if at := slices.IndexFunc(s.Steps, func(step *Step) bool { return step.ID == id }); at >= 0 {
		return s.Steps[at]
	}
	return nil
}

// pendingApproval returns the request that waits for a person, or nil.
func (s *State) pendingApproval() *Approval {
	if at := slices.IndexFunc(s.Approvals, func(a Approval) bool { return a.Result == "" }); at >= 0 {
		return &s.Approvals[at]
	}
	return nil
}
