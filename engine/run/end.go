package run

import (
	"context"
	"fmt"
	"strings"

	"baton/engine/redact"
)

// Complete ends a run whose every phase has passed, and restores the earlier preset.
func (r *Runner) Complete(ctx context.Context) error {
	_, err := r.step(ctx, func(t *turn) error {
		if t.view.Actions[0].Type != ActionComplete {
			return t.outOfTurn("the run cannot complete")
		}
		if t.Status == Running {
			r.end(t, Complete, EventCompleted, "")
			r.tell(t.view.Artifacts...)
		}
		return nil
	})
	return err
}

// Fail ends a run as failed. Its preset stays until the run is cancelled.
func (r *Runner) Fail(ctx context.Context, reason string) error {
	_, err := r.change(ctx, func(t *turn) error {
		if err := t.open(); err != nil {
			return err
		}
		r.end(t, Failed, EventFailed, redact.Text(reason))
		return nil
	})
	return err
}

// Cancel gives a run up, and restores the earlier preset. It needs neither the files nor the rules, so it works when they do not.
func (r *Runner) Cancel(ctx context.Context, reason string) error {
	if _, err := r.store().Load(r.Task); err != nil {
		return err
	}
	unlock, err := r.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	state, err := r.store().Load(r.Task)
	if err != nil {
		return err
	}
	r.Task = state.TaskID
	switch state.Status {
	case Cancelled:
		return nil
	case Complete:
		return refuse("the run of %s is complete, so there is nothing to cancel", state.TaskID)
	case Failed:
		reason = strings.TrimSpace(fmt.Sprintf("%s (it had failed: %s)", reason, state.Reason))
	}
	t := &turn{State: state}
	r.end(t, Cancelled, EventCancelled, redact.Text(reason))
	r.request(t)
	for _, step := range t.Steps {
		if step.Worktree != nil && step.Worktree.Merge == "" {
			r.tellf("the unmerged work of step %s stays in %s", step.ID, r.ws().Rel(step.Worktree.Dir))
		}
	}
	return r.commit(ctx, t)
}

// ending is the audit entry's account of a run's end.
type ending struct {
	Status string `json:"status"`
	Reason string `json:"reason,omitempty"`
}

func (r *Runner) end(t *turn, status, event, reason string) {
	t.tick()
	t.Status, t.Reason, t.EndedAt = status, reason, r.now()
	t.log(event, "", ending{status, reason})
}
