package run

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"baton/engine/change"
	"baton/engine/declared"
	"baton/engine/plan"
	"baton/engine/plan/planner"
	"baton/engine/surface"
	"baton/engine/workspace"
)

// StartRequest says which plan to run, and how.
type StartRequest struct {
	// File is the absolute path of a plan to import. Without it, the plan is the Runner's task's, or else the one saved last.
	File string
	// GoalCheck is a command that passes once the plan's goal is met.
	GoalCheck string
	// DryRun stores nothing.
	DryRun bool
}

// Started is a run's announcement.
type Started struct {
	TaskID string `json:"task_id"`
	RunID  string `json:"run_id"`
	DryRun bool   `json:"dry_run,omitempty"`
	Risk   string `json:"risk_level"`
	Preset string `json:"preset"`
	// Gates are those that will be enforced, and Notices what stands in the way already.
	Gates   []Enforced `json:"gates"`
	Notices []string   `json:"notices"`
	Unowned []string   `json:"unowned_obligations"`
	Action  Action     `json:"action"`
}

// Start begins a run of a plan, and activates the plan's preset.
func (r *Runner) Start(ctx context.Context, req StartRequest) (*Started, error) {
	p, imported, err := r.load(ctx, req.File)
	if err != nil {
		return nil, err
	}
	if err := r.unstarted(p.TaskID, imported); err != nil {
		return nil, err
	}
	t, notices, err := r.draft(ctx, p, req)
	if err != nil {
		return nil, err
	}
	if !req.DryRun {
		if err := r.begin(ctx, t, imported); err != nil {
			return nil, err
		}
		if t, err = r.advance(ctx, t); err != nil {
			return nil, err
		}
	}
	actions, err := r.offer(ctx, t, t.view.Actions[:1])
	if err != nil {
		return nil, err
	}
	return &Started{
		TaskID: t.TaskID, RunID: t.RunID, DryRun: req.DryRun, Risk: p.Risk, Preset: p.Preset,
		Gates: t.view.Gates, Notices: append(t.view.Notices, notices...), Unowned: t.view.Unowned, Action: actions[0],
	}, nil
}

// load returns the plan, classified and validated again: it may have been edited by hand since it was saved.
func (r *Runner) load(ctx context.Context, file string) (p *plan.Plan, imported bool, err error) {
	plans := plan.NewStore(r.ws())
	if file == "" {
		if _, err = plans.Load(r.Task); errors.Is(err, plan.ErrNoPlan) {
			return nil, false, refuse("%v", err).then("baton plan 'TASK' --save")
		}
		file = plans.Path(r.Task)
	}
	if err == nil {
		p, err = plans.Read(file)
	}
	if err != nil {
		return nil, false, err
	}
	var result *planner.Result
	file = workspace.Resolve(file)
	if imported = p.Legacy || p.TaskID == "" || file != plans.Path("") && file != plans.Path(p.TaskID); imported {
		result, err = planner.Import(ctx, r.Engine, file, planner.Request{Now: r.Now()})
	} else {
		result, err = planner.Check(ctx, r.Engine, p)
	}
	if err != nil {
		return nil, false, err
	}
	return result.Plan, imported, plan.CheckID(result.Plan.TaskID)
}

// unstarted refuses a second run of a task. An imported plan whose run has ended is saved under a new id instead.
func (r *Runner) unstarted(taskID string, imported bool) error {
	if !plan.NewStore(r.ws()).Started(taskID) {
		return nil
	}
	earlier, err := r.store().Load(taskID)
	switch {
	case err == nil && earlier.Status == Running:
		return refuse("the run of %s has already started", taskID).then("baton execute resume --task-id " + taskID)
	case imported:
		return nil
	case err != nil:
		return err
	}
	again := "baton plan --import " + r.ws().Rel(plan.NewStore(r.ws()).Path(taskID)) + " --save"
	return refuse("the run of %s has ended (%s); to run its plan again, save it anew", taskID, earlier.Status).then(again)
}

// draft returns the state that a run of p would start in, and what its orchestrator should know.
func (r *Runner) draft(ctx context.Context, p *plan.Plan, req StartRequest) (t *turn, notices []string, err error) {
	t = &turn{State: &State{
		Version: Version, TaskID: p.TaskID, RunID: "run-" + strings.ToLower(rand.Text()[:12]), Status: Running, Plan: p,
		StartedBy: r.Actor, StartedAt: r.now(), ApprovalMode: r.ws().Env["BATON_APPROVAL_MODE"], PolicyDigest: r.Engine.Digest(),
	}}
	if t.GoalCheck = req.GoalCheck; req.GoalCheck != "" && p.Goal == "" {
		t.GoalCheck, notices = "", append(notices, "the plan has no goal, so the goal's check will not run")
	}
	checkout, err := r.checkout(ctx, r.ws().Main)
	if errors.Is(err, change.ErrNoRepository) {
		notices = append(notices, "this is no git repository, so baton cannot see what changes: "+
			"write surfaces rest on what steps report, evidence has no fingerprint, and the backstop is off")
	} else if err != nil {
		return nil, nil, err
	} else if t.Base, err = checkout.Head(ctx); err != nil {
		return nil, nil, err
	}
	if t.files, err = r.look(ctx, t.State, nil); err != nil {
		return nil, nil, err
	}
	t.account(t.files.change.Paths())
	if err := r.vet(ctx, t, "the plan cannot start", `baton plan-edit --set-files STEP 'PATH,FOLDER/'`); err != nil {
		return nil, nil, err
	}
	for _, step := range p.Steps() {
		rejected, err := r.rejected(ctx, step.Tests)
		if err != nil {
			return nil, nil, err
		}
		for _, test := range rejected {
			notices = append(notices, fmt.Sprintf("[gate:declared-tests] step %s cannot pass: %s is rejected: %s; replace it with: %s",
				step.ID, test.Command, test.Rejected, replaceTest(step.ID)))
		}
	}
	missing, err := MissingPrograms(ctx, r.Engine, p)
	return t, append(notices, missing...), err
}

func replaceTest(step string) string {
	return "baton execute amend --step " + step + " --test 'COMMAND'"
}

// rejected returns the tests that the translator will never take, whatever the step writes.
func (r *Runner) rejected(ctx context.Context, commands []string) (rejected []declared.Test, err error) {
	if len(commands) == 0 {
		return nil, nil
	}
	tests, err := declared.Translate(ctx, r.Engine, r.ws().Main, commands)
	for _, test := range tests {
		if test.Rejected != "" && !test.Missing {
			rejected = append(rejected, test)
		}
	}
	return rejected, err
}

// vet judges the turn, and refuses a plan that has one file or one obligation in two hands.
func (r *Runner) vet(ctx context.Context, t *turn, message string, remedies ...string) error {
	refusal := refuse("%s:", message)
	if err := r.Engine.Query(ctx, "data.baton.run.ids.defects", input{State: &State{Plan: t.Plan}}, &refusal.Defects); err != nil {
		return err
	}
	if len(refusal.Defects) > 0 {
		return refusal
	}
	shared, err := surface.Shared(ctx, r.Engine, t.Plan)
	if err == nil {
		err = r.judge(ctx, t)
	}
	if err != nil {
		return err
	}
	for _, f := range shared {
		refusal.Defects = append(refusal.Defects, "[gate:write-surface] "+f.Reason+" "+f.Instead)
	}
	for _, defect := range t.view.Defects {
		refusal.Defects = append(refusal.Defects, "[gate:contract] "+defect)
	}
	if len(shared) > 0 {
		refusal.Next = remedies
	}
	if len(refusal.Defects) > 0 {
		return refusal
	}
	return nil
}

// startEntry is the audit entry's account of a start.
type startEntry struct {
	RunID  string     `json:"run_id"`
	Risk   string     `json:"risk_level"`
	Preset string     `json:"preset"`
	Base   string     `json:"base,omitempty"`
	Gates  []Enforced `json:"gates"`
}

func (r *Runner) begin(ctx context.Context, t *turn, imported bool) error {
	unlock, err := r.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if err := r.unstarted(t.TaskID, imported); err != nil {
		return err
	}
	if imported {
		if err := plan.NewStore(r.ws()).Save(ctx, t.Plan, r.Now()); err != nil {
			return err
		}
	}
	if t.EarlierPolicy, err = r.earlierPolicy(); err != nil {
		return err
	}
	t.TaskID, r.Task = t.Plan.TaskID, t.Plan.TaskID
	t.tick()
	t.log(EventStarted, "", startEntry{t.RunID, t.Plan.Risk, t.Plan.Preset, t.Base, t.view.Gates})
	return r.settle(ctx, t)
}
