package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"baton/engine"
	"baton/engine/change"
	"baton/engine/workspace"
)

// Runner drives one run, on behalf of one caller. Any number of processes may
// drive the same run at once, each with a Runner of its own.
type Runner struct {
	// Engine is the policy of the project's main checkout.
	Engine *engine.Engine
	// Task is the run's task id; "" for the one that [Store.Resolve] picks.
	Task string
	// Actor is the caller's name.
	Actor string
	Now   func() time.Time
	// Notice is told, once, of each thing that the caller should know and that stops nothing.
	Notice func(message string)
	// Critic and Evaluator, if set, add a model's judgement to baton's own.
	Critic    Critic
	Evaluator Evaluator
	// KeyNames holds the key that printed commands name, for "approval" and each "verdict:AGENT".
	KeyNames map[string]string

	told      []string
	checkouts map[string]*change.Checkout
	// role is the one that the caller waits in, if any.
	role string
	// deciding is set while the caller gives an approval, and so is not the one who asks for the next.
	deciding bool
}

func (r *Runner) ws() *workspace.Workspace { return r.Engine.Workspace() }

func (r *Runner) store() Store { return NewStore(r.ws()) }

func (r *Runner) now() time.Time { return r.Now().UTC() }

func (r *Runner) tell(messages ...string) {
	for _, message := range messages {
		if !slices.Contains(r.told, message) {
			r.told = append(r.told, message)
			r.Notice(message)
		}
	}
}

func (r *Runner) tellf(format string, args ...any) { r.tell(fmt.Sprintf(format, args...)) }

// lock takes the lock on the project's runs, and finishes a transition that a kill cut short.
func (r *Runner) lock(ctx context.Context) (unlock func(), err error) {
	if unlock, err = workspace.Lock(ctx, r.ws().State("run.lock")); err != nil {
		return nil, err
	}
	if err := r.recover(ctx); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// read returns the run as it stands.
func (r *Runner) read(ctx context.Context) (*turn, error) {
	state, err := r.store().Load(r.Task)
	if err != nil {
		return nil, err
	}
	r.Task = state.TaskID
	t := &turn{State: state}
	if state.Status == Running {
		if t.files, err = r.look(ctx, state, nil); err != nil {
			return nil, err
		}
	}
	return t, r.judge(ctx, t)
}

// change is one transition: it lets edit change the run, under the lock, and
// stores the result. If edit fails, none of what it did is stored.
func (r *Runner) change(ctx context.Context, edit func(*turn) error) (*turn, error) {
	if !r.store().any() {
		_, err := r.store().Load(r.Task) // says which run is missing, and leaves no lock file in a project with none
		return nil, err
	}
	unlock, err := r.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	t, err := r.read(ctx)
	if err == nil {
		err = r.settle(ctx, t)
	}
	if err != nil || edit == nil {
		return t, err
	}
	if err := edit(t); err != nil || len(t.events) == 0 {
		return t, err
	}
	if err := r.judge(ctx, t); err != nil {
		return nil, err
	}
	return t, r.settle(ctx, t)
}

// settle does the chores that run no command, and stores the run if anything has happened to it.
func (r *Runner) settle(ctx context.Context, t *turn) error {
	for r.tidy(t) {
		if err := r.judge(ctx, t); err != nil {
			return err
		}
	}
	if asked := len(t.Approvals); t.view.Chore == nil {
		// The action names a new request by its number.
		if r.request(t); len(t.Approvals) > asked {
			if err := r.judge(ctx, t); err != nil {
				return err
			}
		}
	}
	return r.commit(ctx, t)
}

// advance does every chore that is due, and returns the run as they leave it.
// It starts from t, if the caller has just had one from [Runner.change].
func (r *Runner) advance(ctx context.Context, t *turn) (_ *turn, err error) {
	if t == nil {
		if t, err = r.change(ctx, nil); err != nil {
			return nil, err
		}
	}
	if t.view.Chore == nil {
		return t, nil
	}
	unlock, err := r.lockGates(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	// Another process may have done the chore meanwhile.
	for t, err = r.change(ctx, nil); err == nil && t.view.Chore != nil; {
		var next *turn
		next, err = r.perform(ctx, t)
		if obstacle, ok := errors.AsType[*Refusal](err); ok {
			t.view.Status = ActionBlocked
			t.view.Actions = []Action{{Type: ActionBlocked, Message: obstacle.Error(), Next: obstacle.Next}}
			return t, nil
		}
		t = next
	}
	return t, err
}

// lockGates keeps two processes from running one run's gates, or merging for it, at once.
func (r *Runner) lockGates(ctx context.Context) (unlock func(), err error) {
	return workspace.Lock(ctx, r.store().Path(r.Task)+".lock")
}

// step is [Runner.change] between two rounds of chores.
func (r *Runner) step(ctx context.Context, edit func(*turn) error) (*turn, error) {
	var early bool
	t, err := r.change(ctx, func(t *turn) error {
		if early = t.view.Chore != nil; early {
			return nil
		}
		return edit(t)
	})
	if err == nil && early {
		if _, err = r.advance(ctx, t); err == nil {
			t, err = r.change(ctx, edit)
		}
	}
	if err != nil {
		return nil, err
	}
	return r.advance(ctx, t)
}
