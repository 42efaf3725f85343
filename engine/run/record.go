package run

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"baton/engine/plan"
	"baton/engine/redact"
	"baton/engine/submit"
	"baton/engine/witness"
)

// Submission is an agent's word that a step has ended.
type Submission struct {
	// Step may be empty if Role, the caller's BATON_ROLE, holds one.
	Step, Agent, Role string
	Failed            bool
	// Outcome is the agent's handover or, from a reviewer, the verdict.
	Outcome, Error, Commit string
	Files, Obligations     []string
	Tokens                 int
	Seconds                float64
	// Authority holds what the caller gave of "run_id", "lease" and "actor".
	Authority map[string]string
	// Seen and Keys show whose verdict it is.
	Seen *witness.Sighting
	Keys witness.Keys
	// Justification, if set, overrides the refusal of files outside the step's surface.
	Justification string
	// DryRun runs the step's gates, and leaves the step as it is whatever they show.
	DryRun bool
}

// Receipt is what came of a submission that was taken.
type Receipt struct {
	Status string `json:"status"`
	Step   string `json:"step_id"`
	Agent  string `json:"agent"`
	// Result is complete or failed; after a dry run, the step's status.
	Result  string   `json:"result"`
	Verdict *Verdict `json:"verdict,omitempty"`
	Files   []string `json:"files"`
	Checks  []Check  `json:"checks"`
	Advice  []Advice `json:"advice"`
	// Action is what comes next for the orchestrator.
	Action Action `json:"action"`
}

// Record judges a submission, and accepts the step if its gates pass.
func (r *Runner) Record(ctx context.Context, sub Submission) (*Receipt, error) {
	t, err := r.advance(ctx, nil)
	if err != nil {
		return nil, err
	}
	u, err := r.submitted(ctx, t, sub)
	if err != nil {
		return nil, tagAuthority(err)
	}
	receipt := &Receipt{Status: "recorded", Step: u.ID, Agent: u.Agent, Files: []string{}, Checks: []Check{}, Advice: []Advice{}}
	switch {
	case sub.DryRun:
		t, err = r.try(ctx, t, *u, sub, receipt)
	case t.repeats(*u, sub):
		r.tellf("step %s was already recorded, and nothing has changed", u.ID)
		receipt.Result = u.Status
	case sub.Failed:
		t, err = r.fail(ctx, t, *u, sub, receipt)
	case u.judges():
		t, err = r.review(ctx, t, *u, sub, receipt)
	default:
		t, err = r.accept(ctx, t, *u, sub, receipt)
	}
	if receipt.Action, err = r.then(ctx, t, err); err != nil {
		return nil, tagAuthority(err)
	}
	return receipt, nil
}

// tagAuthority names the gate in the rejection of a wrong authority field.
func tagAuthority(err error) error {
	if rejection, ok := errors.AsType[*submit.Rejection](err); ok && rejection.Authority {
		return fmt.Errorf("[gate:authority] %w", err)
	}
	return err
}

// submitted returns the unit that a submission is for, if the caller may submit it.
func (r *Runner) submitted(ctx context.Context, t *turn, sub Submission) (*unit, error) {
	if sub.Role != "" {
		held := t.heldBy(sub.Role)
		switch {
		case held == nil:
			return nil, refuse("[gate:authority] the role %s holds no step: it took none, or its lease has ended", sub.Role).then("baton wait")
		case sub.Step != "" && sub.Step != held.ID:
			return nil, badInput("[gate:authority] the role %s holds step %s, not %q", sub.Role, held.ID, sub.Step)
		}
		sub.Step = held.ID
	}
	u, err := t.find(sub.Step)
	if err != nil {
		return nil, err
	}
	if len(sub.Authority) > 0 {
		given, _ := json.Marshal(sub.Authority) // strings always encode
		if _, err := submit.ReadHandover(ctx, r.Engine, string(given), t.expect(*u)); err != nil {
			return nil, err
		}
	}
	if t.repeats(*u, sub) && !sub.DryRun && (sub.Agent == "" || sub.Agent == u.Agent) {
		return u, nil
	}
	return t.claimable(u.ID, sub.Agent)
}

// repeats reports whether a submission has been taken before, as when a kill hid the answer.
func (t *turn) repeats(u unit, sub Submission) bool {
	ended := u.Status == Complete && !sub.Failed || u.Status == Failed && sub.Failed
	return ended && t.Step(u.ID).Outcome == redact.Text(sub.Outcome)
}

// expect returns what a unit's submission may refer to.
func (t *turn) expect(u unit) submit.Expect {
	step := cmp.Or(t.Step(u.ID), &Step{})
	expect := submit.Expect{Authority: map[string]string{
		"task_id": t.TaskID, "run_id": t.RunID, "step_id": u.ID, "lease": strconv.Itoa(step.Lease), "actor": cmp.Or(step.Holder, u.Agent),
	}}
	for _, o := range t.Plan.Obligations {
		expect.Obligations = append(expect.Obligations, submit.Item{ID: o.ID, Text: obligationText(o)})
	}
	for _, other := range t.view.Units {
		expect.Agents = union(expect.Agents, []string{other.Agent})
	}
	if u.readsWork() {
		expect.Criteria = criteria(t.judged(u))
	}
	return expect
}

func obligationText(o plan.Obligation) string {
	return strings.Join(slices.DeleteFunc([]string{o.Subject, o.Scenario, o.ExpectedOutcome}, func(s string) bool { return s == "" }), "; ")
}

// conclude ends a unit, if it is still the one that was judged as the run stood in was.
func (r *Runner) conclude(was, now *turn, u unit, sub Submission, status string) (*Step, error) {
	if _, err := now.claimable(u.ID, ""); err != nil {
		return nil, err
	}
	if step := now.Step(u.ID); step != nil && step.Seq > was.Seq || len(now.Amendments) != len(was.Amendments) {
		return nil, refuse("step %s was handed out again or amended while it was being checked", u.ID).then("baton execute next")
	}
	step := now.progress(u)
	if sub.Seconds == 0 && step.Status == Dispatched {
		sub.Seconds = r.now().Sub(step.DispatchedAt).Seconds()
	}
	step.Status, step.Seq, step.CompletedAt, step.Refused, step.Feedback = status, now.tick(), r.now(), false, nil
	step.Outcome, step.Error = redact.Text(sub.Outcome), redact.Text(sub.Error)
	step.Tokens, step.Seconds = step.Tokens+sub.Tokens, step.Seconds+sub.Seconds
	return step, nil
}

func (r *Runner) fail(ctx context.Context, was *turn, u unit, sub Submission, receipt *Receipt) (*turn, error) {
	receipt.Result, sub.Error = Failed, cmp.Or(sub.Error, sub.Outcome)
	return r.change(ctx, func(now *turn) error {
		step, err := r.conclude(was, now, u, sub, Failed)
		if err == nil {
			now.logStep(EventStepFailed, step, nil)
		}
		return err
	})
}

// turnDown stores a refusal with the checks behind it, so that the step's next prompt has them, and returns it.
func (r *Runner) turnDown(ctx context.Context, u unit, sub Submission, c *capture, remedies ...string) error {
	refusal := refuse("step %s is not accepted; mend this, and submit it again:", u.ID).then(submitCommand(u, sub.Role != "")).then(remedies...).over(c.checks)
	_, err := r.change(ctx, func(now *turn) error {
		if _, err := now.claimable(u.ID, ""); err != nil {
			return err
		}
		now.tick()
		now.keep(c)
		step := now.progress(u)
		step.Retries, step.Feedback, step.Refused = step.Retries+1, refusal.Defects, true
		now.logStep(EventRefused, step, c.checks)
		return nil
	})
	return cmp.Or(err, error(refusal))
}

// submitCommand returns the command that submits a unit.
func submitCommand(u unit, inRole bool) string {
	what := "SUMMARY"
	if u.judges() {
		what = "VERDICT"
	}
	if inRole {
		return fmt.Sprintf("baton handover '%s'%s", what, u.KeyFlag)
	}
	return fmt.Sprintf("baton execute record --step %s --agent %s --status complete --outcome '%s'%s", u.ID, u.Agent, what, u.KeyFlag)
}
