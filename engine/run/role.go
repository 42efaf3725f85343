package run

import (
	"context"
	"errors"
	"os"
	"time"
)

const pollInterval = 100 * time.Millisecond

// poll calls done now, and again after each transition, until it reports true or ctx ends.
// ctx bounds only the waiting: work that done has begun is not cut short.
func (r *Runner) poll(ctx context.Context, done func(context.Context) (bool, error)) error {
	work := context.WithoutCancel(ctx)
	stamp := func() os.FileInfo {
		info, _ := os.Stat(r.store().Path(r.store().Resolve(r.Task))) // nil stands for no run
		return info
	}
	for {
		seen := stamp()
		if ok, err := done(work); ok || err != nil {
			return err
		}
		for unchanged := true; unchanged; {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-time.After(pollInterval):
			}
			now := stamp()
			_, cut := os.Stat(r.store().intentPath())
			unchanged = cut != nil && (now == nil || seen != nil && os.SameFile(seen, now) && seen.ModTime().Equal(now.ModTime()))
		}
	}
}

// Await blocks while the run waits for agents or for a person.
func (r *Runner) Await(ctx context.Context) error {
	return r.poll(ctx, func(ctx context.Context) (bool, error) {
		t, err := r.advance(ctx, nil)
		if err != nil {
			return false, err
		}
		action := t.view.Actions[0]
		if action.Type == ActionApproval {
			r.tellf("waiting. %s In another terminal: %s", action.Message, action.Next[0])
		}
		return action.Type != ActionWait && action.Type != ActionApproval, nil
	})
}

// heldBy returns the unit that a role has in hand, or nil.
func (t *turn) heldBy(role string) *unit {
	for _, step := range t.Steps {
		if step.Status == Dispatched && step.Holder == role {
			return t.unit(step.ID)
		}
	}
	return nil
}

// Wait blocks until there is a step for a role, and hands it out. A role that
// holds a step is given that one again. Once the run is over, the action says so.
func (r *Runner) Wait(ctx context.Context, role string) (action Action, err error) {
	r.role = role
	err = r.poll(ctx, func(ctx context.Context) (bool, error) {
		t, err := r.step(ctx, func(t *turn) error {
			if u := t.unit(t.view.Offered); u != nil && t.Status == Running && t.heldBy(role) == nil {
				r.lease(t, *u, role)
			}
			return nil
		})
		if errors.Is(err, ErrNoRun) {
			r.tell("waiting for a run to start")
			return false, nil
		}
		if err != nil {
			return false, err
		}
		if action = t.view.Actions[0]; t.Status != Running || action.Type == ActionComplete {
			action.Next = []string{}
			return true, nil
		}
		if held := t.heldBy(role); held != nil {
			action, err = r.leased(ctx, t, *held)
			return true, err
		}
		return false, nil
	})
	return action, err
}
