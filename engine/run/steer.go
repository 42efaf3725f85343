package run

import (
	"context"

	"baton/engine/redact"
)

// Next returns all that can be done now, the most pressing first. Without all, it returns only that one.
func (r *Runner) Next(ctx context.Context, all bool) ([]Action, error) {
	t, err := r.advance(ctx, nil)
	if err != nil {
		return nil, err
	}
	if all {
		return r.offer(ctx, t, t.view.Actions)
	}
	return r.offer(ctx, t, t.view.Actions[:1])
}

// DispatchRequest says that a step has been given to its agent.
type DispatchRequest struct {
	Step, Agent string
	// Worktree gives the step a checkout of its own.
	Worktree bool
}

// Dispatch hands a step out, and returns its action with the lease.
func (r *Runner) Dispatch(ctx context.Context, req DispatchRequest) (Action, error) {
	t, err := r.step(ctx, func(t *turn) error {
		u, err := t.claimable(req.Step, req.Agent)
		if err != nil {
			return err
		}
		req.Step = u.ID
		if step := t.Step(u.ID); u.Status == Dispatched && !step.Refused && (!req.Worktree || step.Worktree != nil) {
			r.tellf("step %s was already dispatched", u.ID)
			return nil
		}
		if req.Worktree {
			if err := r.openWorktree(ctx, t, *u); err != nil {
				return err
			}
		}
		r.lease(t, *u, "")
		return nil
	})
	if err != nil {
		return Action{}, err
	}
	return r.leased(ctx, t, *t.unit(req.Step))
}

// claimable returns a unit that is due, if agent is its own.
func (t *turn) claimable(id, agent string) (*unit, error) {
	u, err := t.find(id)
	switch {
	case err != nil:
		return nil, err
	case t.Status != Running:
		return nil, t.open()
	case agent != "" && agent != u.Agent:
		return nil, badInput("[gate:authority] step %s is %s's, not %q's; give --agent %s", u.ID, u.Agent, agent, u.Agent)
	case !u.Due:
		return nil, t.outOfTurn("step %s is not due (it is %s)", u.ID, u.Status)
	case u.Unready != nil:
		return nil, refuse("%s", u.Unready.Message).then(u.Unready.Next...)
	}
	return u, nil
}

// progress returns a unit's progress, which it begins if need be.
func (t *turn) progress(u unit) *Step {
	step := t.Step(u.ID)
	if step == nil {
		step = &Step{ID: u.ID, Status: Pending}
		t.Steps = append(t.Steps, step)
	}
	step.Phase, step.Kind, step.Agent, step.Model = u.Phase, u.Kind, u.Agent, u.Model
	return step
}

// stepEntry is the audit entry's account of what happened to a step.
type stepEntry struct {
	*Step
	Checks []Check `json:"checks,omitempty"`
}

func (t *turn) logStep(event string, step *Step, checks []Check) {
	t.log(event, step.Agent, stepEntry{new(*step), withoutOutput(checks)})
}

func (r *Runner) lease(t *turn, u unit, holder string) {
	step := t.progress(u)
	step.Status, step.Seq, step.Lease, step.Holder, step.Refused = Dispatched, t.tick(), step.Lease+1, holder, false
	step.DispatchedAt, step.Fingerprint, step.Recalled = r.now(), t.files.fingerprint(), false
	t.logStep(EventDispatched, step, nil)
}

// Retry sends a step that has ended back to its agent.
func (r *Runner) Retry(ctx context.Context, id, reason string) (Action, error) {
	t, err := r.change(ctx, func(t *turn) error {
		u, err := t.find(id)
		switch {
		case err != nil:
			return err
		case t.Status != Running:
			return t.open()
		case u.Status == Pending:
			r.tellf("step %s is already waiting for its agent", u.ID)
			return nil
		case u.Status == Complete && u.judges():
			return t.outOfTurn("step %s has given its verdict, and is asked again only when what it judged changes", u.ID)
		}
		if reason == "" {
			reason = "the orchestrator sent the step back"
		}
		t.sendBack([]string{u.ID}, redact.Text(reason))
		return nil
	})
	return r.then(ctx, t, err)
}

// then returns the action that follows a transition.
func (r *Runner) then(ctx context.Context, t *turn, err error) (Action, error) {
	if err == nil {
		t, err = r.advance(ctx, t)
	}
	if err != nil {
		return Action{}, err
	}
	return t.view.Actions[0], nil
}

// resumption is the audit entry's account of a resume.
type resumption struct {
	// Revoked are the steps whose leases it ended.
	Revoked []string `json:"revoked"`
}

// Resume makes the run the active one. With revoke, it takes back each step that is handed out, to be handed out again.
func (r *Runner) Resume(ctx context.Context, revoke bool) error {
	_, err := r.change(ctx, func(t *turn) error {
		if revoke && t.Status != Running {
			return nil
		}
		seq, done := t.tick(), resumption{Revoked: []string{}}
		for _, step := range t.Steps {
			if revoke && step.Status == Dispatched {
				step.Status, step.Seq, step.Holder, step.Lease = Pending, seq, "", step.Lease+1
				done.Revoked = append(done.Revoked, step.ID)
				r.tellf("step %s was dispatched and never recorded, so it is offered again; its files are as its agent left them", step.ID)
			}
		}
		t.log(EventResumed, "", done)
		return nil
	})
	return err
}
