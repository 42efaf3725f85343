// Package planner takes a task, or a plan that exists, through the seven stages
// in policies/plan. It gathers their facts and writes nothing. Start with [New];
// a plan that was changed in any other way goes through [Check].
package planner

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"baton/engine"
	"baton/engine/plan"
	"baton/engine/text"
	"baton/engine/workspace"
)

// Request is what the user asks for. Only Now is required, and for [New] Task.
type Request struct {
	Task string
	// Now dates the task's id.
	Now time.Time
	// Files are those that the task touches, and Knowledge documents to attach; absolute, or from the project's root.
	Files, Knowledge []string
	// KnowledgePacks names folders of .claude/knowledge, or packs, to attach.
	KnowledgePacks []string
	// Type, Complexity and Agents replace what the stages would pick. Risk is a tier that the plan may not fall below.
	Type, Complexity, Risk string
	Agents                 []string
	// Model is the model of each step that names none.
	Model string
	// GateScope is full, focused or smoke; full if empty.
	GateScope      string
	Goal           string
	MaxAmendCycles int
	// Trace, if set, is given a span for each stage.
	Trace *Trace
}

// InputError lists all that is wrong with a request.
type InputError struct{ Problems []string }

func (e *InputError) Error() string { return strings.Join(e.Problems, "\n") }

// BlockedError is the hard gate's refusal. It holds every defect, the lesser ones too.
type BlockedError struct {
	Defects []plan.Defect
	// Missing are the phases that would give the plan the oversight that it lacks.
	Missing []NewPhase
}

func (e *BlockedError) Error() string {
	lines := []string{"the plan is blocked by these defects:"}
	for _, defect := range e.Defects {
		if defect.Blocks {
			lines = append(lines, fmt.Sprintf("  %s: %s", defect.Code, text.Line(defect.Message)))
		}
	}
	return strings.Join(lines, "\n")
}

// New plans a task.
func New(ctx context.Context, e *engine.Engine, req Request) (*Result, error) {
	p := &plan.Plan{Summary: strings.TrimSpace(req.Task), Risk: req.Risk, Goal: req.Goal, MaxAmendCycles: req.MaxAmendCycles}
	r := newRun(e, modeNew, p, req)
	if p.Summary == "" {
		r.refuse(`the task is empty; say what to do, as in: baton plan "Add a search box"`)
	}
	return r.all(ctx)
}

// Import reads a plan in baton's or agent-baton's format, and classifies and
// validates it. Its steps stay as they were written.
func Import(ctx context.Context, e *engine.Engine, path string, req Request) (*Result, error) {
	raw, err := new(workspace.Files).Read(path)
	if err != nil {
		return nil, err
	}
	p, err := plan.Parse(e.Workspace().Rel(path), raw)
	if err != nil {
		return nil, err
	}
	p.Summary = cmp.Or(p.Summary, req.Task)
	if req.Goal != "" {
		p.Goal, p.MaxAmendCycles = req.Goal, req.MaxAmendCycles
	}
	r := newRun(e, modeImport, p, req)
	r.in.Request.Legacy = p.Legacy
	r.note(plan.Slips(e.Workspace().Rel(path), raw)...)
	if p.RiskOverride != nil {
		p.RiskOverride = nil
		r.note("an imported plan cannot lower its own risk, so its risk_override is dropped")
	}
	if err := plan.CheckID(p.TaskID); p.TaskID != "" && err != nil {
		p.TaskID = ""
		r.note(fmt.Sprintf("%v; the plan has a new one", err))
	}
	return r.all(ctx)
}

// Check classifies, validates and forecasts a plan again, after an amendment or
// a review. It keeps the phases, the steps and their ids, adds the approvals and
// gates that the risk requires, and does not change p.
func Check(ctx context.Context, e *engine.Engine, p *plan.Plan) (*Result, error) {
	return newRun(e, modeCheck, p.Clone(), Request{}).all(ctx)
}

// Result is a plan that has passed the hard gate, with the reasons for it.
type Result struct {
	Plan *plan.Plan
	// Lowered is set when an edit lowered the risk. Log it before saving the plan.
	Lowered *plan.RiskOverride

	in        input
	foresight layout
}

// A run is one pass through the stages.
type run struct {
	Result
	e        *engine.Engine
	req      Request
	notes    []string
	refusals []string
	// renumber is set when phases were removed.
	renumber      bool
	justification string
}

func newRun(e *engine.Engine, mode string, p *plan.Plan, req Request) *run {
	r := &run{e: e, req: req}
	r.Plan = p
	r.in.Plan = p
	r.in.Request = request{
		Mode: mode, Task: p.Summary, Date: req.Now.Format(time.DateOnly),
		Type: cmp.Or(req.Type, p.Type), Complexity: cmp.Or(req.Complexity, p.Complexity), DeclaredRisk: p.Risk,
		Chosen: choices{Type: req.Type, Complexity: req.Complexity, Agents: req.Agents},
		Agents: req.Agents, Model: req.Model, GateScope: req.GateScope, KnowledgePacks: req.KnowledgePacks, Switches: []string{},
	}
	if p.MaxAmendCycles < 0 {
		r.refuse(fmt.Sprintf("the number of amendments cannot be %d", p.MaxAmendCycles))
	}
	return r
}

func (r *run) note(notes ...string) { r.notes = append(r.notes, notes...) }

func (r *run) refuse(problems ...string) { r.refusals = append(r.refusals, problems...) }

// Revise is [Check] for a plan that has gained steps: it numbers them all afresh.
func Revise(ctx context.Context, e *engine.Engine, p *plan.Plan) (*Result, error) {
	r := newRun(e, modeCheck, p.Clone(), Request{})
	r.renumber = true
	return r.all(ctx)
}

// Facts returns what the stages were asked with, for other rules to read as schema.plan.schema.
func (r *Result) Facts() any { return r.in }
