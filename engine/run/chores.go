package run

import (
	"context"
	"fmt"
	"slices"
)

// tidy does the chore that is due if it runs no command, and reports whether it did.
func (r *Runner) tidy(t *turn) bool {
	c := t.view.Chore
	if c == nil {
		return false
	}
	switch c.Do {
	case "fail":
		r.end(t, Failed, EventFailed, c.Reason)
	case "reopen":
		t.reopen(c.Steps, c.Phase, c.Reason)
		r.tell(c.Reason)
	case "pass":
		passage := Passage{Phase: *c.Phase, Seq: t.tick(), At: r.now()}
		t.Passed = append(t.Passed, passage)
		t.log(EventPhasePassed, "", passage)
	default:
		return false
	}
	return true
}

// perform does a chore that runs commands. The caller holds the gates' lock, and not the run's.
func (r *Runner) perform(ctx context.Context, t *turn) (*turn, error) {
	switch c := t.view.Chore; c.Do {
	case "gate":
		next, _, err := r.runGate(ctx, t, GateRequest{Phase: *c.Phase})
		return next, err
	case "prove":
		return r.prove(ctx, t)
	case "goal":
		return r.evaluate(ctx, t)
	case "merge":
		return r.merge(ctx, t, *t.unit(c.Steps[0]))
	default:
		return nil, fmt.Errorf("the rules ask for the unknown chore %q", c.Do)
	}
}

// reopened is the audit entry's account of [turn.reopen].
type reopened struct {
	Steps  []string `json:"steps,omitempty"`
	Phases []int    `json:"phases,omitempty"`
	Reason string   `json:"reason"`
}

// reopen makes steps pending again, with their checkpoints, and takes the run
// back to the earliest of their phases and from.
func (t *turn) reopen(steps []string, from *int, reason string) {
	seq, done := t.tick(), reopened{Reason: reason}
	var touched []int
	if from != nil {
		touched = append(touched, *from)
	}
	for _, u := range t.units(func(u unit) bool { return slices.Contains(steps, u.ID) || slices.Contains(steps, u.Of) }) {
		if step := t.Step(u.ID); step != nil {
			step.Recalled = step.Recalled || step.Status == Dispatched && u.judges()
			step.Status, step.Seq, step.Holder = Pending, seq, ""
			if step.Worktree != nil && step.Worktree.Merge != "" {
				step.Worktree = nil
			}
			done.Steps, touched = append(done.Steps, u.ID), append(touched, u.Phase)
		}
	}
	// Phases pass in order, so those after a reopened one follow it in the list.
	if at := slices.IndexFunc(t.Passed, func(p Passage) bool { return slices.Contains(touched, p.Phase) }); at >= 0 {
		for _, passage := range t.Passed[at:] {
			done.Phases = append(done.Phases, passage.Phase)
		}
		t.Passed = t.Passed[:at]
	}
	t.log(EventReopened, "", done)
}

// sendBack reopens steps for their agents to do again, and tells them why.
func (t *turn) sendBack(steps []string, feedback ...string) {
	for _, id := range steps {
		if step := t.Step(id); step != nil {
			step.Retries, step.Feedback = step.Retries+1, feedback
		}
	}
	t.reopen(steps, nil, feedback[0])
}
