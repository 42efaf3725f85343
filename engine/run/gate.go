package run

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"baton/engine/plan"
	"baton/engine/redact"
)

// GateRequest asks for a phase's gate to be run.
type GateRequest struct {
	Phase int
	// Claim is "pass", "fail" or empty. A claimed pass counts for nothing, and a claimed failure fails the gate.
	Claim, Notes string
	// Justification, if set, overrides the refusal of files outside every surface.
	Justification string
}

// GateResult is what came of running a gate.
type GateResult struct {
	Status string `json:"status"`
	Phase  int    `json:"phase_id"`
	// Result is "pass" or "fail", and Claim what the caller said that it was.
	Result string   `json:"result"`
	Claim  string   `json:"claim,omitempty"`
	Checks []Check  `json:"checks"`
	Advice []Advice `json:"advice"`
	// Action is what comes next.
	Action Action `json:"action"`
}

// Gate runs the gate of the current phase.
func (r *Runner) Gate(ctx context.Context, req GateRequest) (*GateResult, error) {
	t, err := r.advance(ctx, nil)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(t.Plan.Phases, func(p plan.Phase) bool { return p.ID == req.Phase }) {
		return nil, badInput("there is no phase %d", req.Phase).then("baton execute next")
	}
	t, c, err := r.gateInTurn(ctx, req)
	if err != nil {
		return nil, err
	}
	if t, err = r.advance(ctx, t); err != nil {
		return nil, err
	}
	result := &GateResult{
		Status: "recorded", Phase: req.Phase, Result: "fail", Claim: req.Claim,
		Checks: append([]Check{}, c.checks...), Advice: append([]Advice{}, c.advice...), Action: t.view.Actions[0],
	}
	if c.passed() {
		result.Result = "pass"
	}
	return result, nil
}

func (r *Runner) gateInTurn(ctx context.Context, req GateRequest) (*turn, *capture, error) {
	unlock, err := r.lockGates(ctx)
	if err != nil {
		return nil, nil, err
	}
	defer unlock()
	t, err := r.change(ctx, nil)
	if err != nil {
		return nil, nil, err
	}
	if t.gateDue(req.Phase) {
		return r.runGate(ctx, t, req)
	}
	// Asking again for a gate that has passed, as after a kill, gives the same answer.
	for _, run := range slices.Backward(t.Gates) {
		if run.Phase == req.Phase {
			if !run.Passed || req.Claim == "fail" || run.Fingerprint != t.files.fingerprint() {
				break
			}
			r.tellf("the gate of phase %d has already passed on these files, and was not run again", req.Phase)
			return t, &capture{checks: slices.DeleteFunc(slices.Clone(t.Checks), func(c Check) bool { return c.Seq != run.Seq })}, nil
		}
	}
	return nil, nil, t.outOfTurn("the gate of phase %d is not due", req.Phase)
}

func (t *turn) gateDue(phase int) bool {
	return slices.ContainsFunc(t.view.Actions, func(a Action) bool { return a.Type == ActionGate && *a.Phase == phase })
}

// runGate runs the current phase's checks with no lock on the run, and then stores their results.
func (r *Runner) runGate(ctx context.Context, t *turn, req GateRequest) (*turn, *capture, error) {
	whole := unit{Phase: req.Phase}
	late := t.files.since(t.Settled)
	_, outside, err := r.hold(ctx, whole, t.units(func(u unit) bool { return u.Writes && t.Step(u.ID) != nil }), late)
	if err != nil {
		return nil, nil, err
	}
	if len(outside) > 0 && req.Justification == "" {
		refusal := refuse("[gate:write-surface] the gate of phase %d was not run: no step may write %s; undo that, or give it to a step.%s",
			req.Phase, list(strays(outside)), crowded(strays(outside)))
		return nil, nil, refusal.then(
			"baton execute amend --step STEP --files "+shellList(strays(outside)),
			fmt.Sprintf("baton execute gate --phase-id %d --force --justification 'WHY'", req.Phase))
	}
	c, err := r.capture(ctx, t, whole, nil, t.files, t.view.Commands)
	if err != nil {
		return nil, nil, err
	}
	// A test script can write any file, so what the commands left is held against the policy too.
	left := union(slices.Collect(maps.Keys(t.Byproducts)), slices.Collect(maps.Keys(c.byproducts)))
	if err := r.backstop(ctx, whole, c, union(t.Changed(), late.Paths(), left)); err != nil {
		return nil, nil, err
	}
	if err := r.advise(ctx, whole, c, t.Base, late); err != nil {
		return nil, nil, err
	}
	r.rule(t, req, c)
	// A step with no tests of its own has only this gate's output for evidence.
	r.criticise(ctx, t, whole, criteria(t.units(func(u unit) bool { return u.Phase == req.Phase && u.Writes && len(u.Tests) == 0 })), c)
	next, err := r.change(ctx, func(now *turn) error {
		if err := now.unmoved(t); err != nil {
			return err
		}
		if len(outside) > 0 {
			r.override(now, Override{What: "surface", Phase: req.Phase, Files: strays(outside)}, req.Justification)
			now.account(strays(outside))
		}
		r.recordGate(now, req, c, late.Paths())
		return nil
	})
	return next, c, err
}

// unmoved refuses to store a result if a step or the plan has changed since the run stood as in was.
func (t *turn) unmoved(was *turn) error {
	if t.Status != Running || len(t.Amendments) != len(was.Amendments) ||
		slices.ContainsFunc(t.Steps, func(step *Step) bool { return step.Seq > was.Seq }) {
		return refuse("the run moved on while the commands ran, so their results are dropped").then("baton execute next")
	}
	return nil
}

// rule adds the results that come from no command: the reviewers' and the orchestrator's.
func (r *Runner) rule(t *turn, req GateRequest, c *capture) {
	whole := unit{Phase: req.Phase}
	for _, o := range t.view.Rulings {
		var faults []string
		if !o.Passed {
			faults = []string{"a reviewer of this phase has not approved"}
		}
		check := r.finding(o.Gate, whole, faults)
		check.Type, check.Source, check.ID, check.Fingerprint = o.Type, o.Source, o.ID, c.files.fingerprint()
		c.checks = append(c.checks, check)
	}
	if req.Claim == "fail" {
		c.checks = append(c.checks, r.finding("phase-gate", whole, []string{strings.TrimSpace(r.Actor + " reported a failure. " + req.Notes)}))
	}
}

// gateEntry is the audit entry's account of a gate run.
type gateEntry struct {
	GateRun
	Checks []Check `json:"checks"`
}

func (r *Runner) recordGate(t *turn, req GateRequest, c *capture, late []string) {
	run := GateRun{
		Phase: req.Phase, Seq: t.tick(), Passed: c.passed(), Unanswered: c.unanswered, Claim: req.Claim, Notes: redact.Text(req.Notes),
		Fingerprint: c.files.fingerprint(), Files: late, Actor: r.Actor, At: r.now(),
	}
	t.keep(c)
	t.Gates = append(t.Gates, run)
	event := EventGateFailed
	if run.Passed {
		event = EventGatePassed
	}
	// Only bytes that the checks saw are accounted for.
	if t.files.fingerprint() == run.Fingerprint {
		t.account(late)
	}
	t.log(event, "", gateEntry{run, withoutOutput(c.checks)})
}

// Changed returns every path that the run has changed so far.
func (s *State) Changed() []string {
	var paths []string
	for _, step := range s.Steps {
		paths = append(paths, step.Files...)
	}
	for _, run := range s.Gates {
		paths = append(paths, run.Files...)
	}
	return union(paths)
}

func withoutOutput(checks []Check) []Check {
	checks = slices.Clone(checks)
	for i := range checks {
		checks[i].Output = ""
	}
	return checks
}

// prove captures the output that a reviewer is about to need.
func (r *Runner) prove(ctx context.Context, t *turn) (*turn, error) {
	c, err := r.capture(ctx, t, unit{Phase: *t.view.Phase}, nil, t.files, t.view.Unproved)
	if err != nil {
		return nil, err
	}
	next, err := r.change(ctx, func(now *turn) error {
		now.tick()
		now.keep(c)
		now.log(EventCaptured, "", withoutOutput(c.checks))
		return nil
	})
	if err == nil && len(next.view.Unproved) > 0 && next.view.Chore != nil && next.view.Chore.Do == "prove" {
		err = refuse("[gate:evidence] the files keep changing, so there is no fresh output to review").then("baton execute next")
	}
	return next, err
}
