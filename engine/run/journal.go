package run

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"baton/engine/audit"
	"baton/engine/duty"
	"baton/engine/plan"
	"baton/engine/workspace"
)

// intent is a transition that has been decided, and may not be finished.
type intent struct {
	Version int           `json:"version"`
	Entries []audit.Entry `json:"entries"`
	State   *State        `json:"state"`
	// Duties is what the guard is to enforce from now on.
	Duties duty.Run `json:"duties"`
}

func (s Store) intentPath() string { return s.ws.State("run-intent.json") }

// any reports whether the project may have a run.
func (s Store) any() bool {
	_, err := os.Stat(s.ws.State("run.lock"))
	states, _ := fs.Glob(os.DirFS(s.ws.State("executions")), "*/"+plan.StateFile) // the pattern is sound
	return err == nil || len(states) > 0
}

// tick starts the next transition, and returns its number.
func (s *State) tick() int {
	s.Seq++
	return s.Seq
}

// log notes something that the present transition did.
func (s *State) log(kind, agent string, details any) {
	s.events = append(s.events, event{kind: kind, agent: agent, details: details})
}

// commit stores the turn's state and logs its events, or does neither.
func (r *Runner) commit(ctx context.Context, t *turn) error {
	if len(t.events) == 0 {
		return nil
	}
	next := intent{Version: Version, State: t.State, Duties: t.duties()}
	for i, e := range t.events {
		entry, err := audit.Event(e.kind, r.Actor, e.details)
		if err != nil {
			return err
		}
		entry.TaskID, entry.AgentName, entry.Timestamp.Time = t.TaskID, e.agent, r.now()
		entry.Preset, entry.RegoDigest = t.Plan.Preset, r.Engine.RegoDigest()
		entry.RequestID = fmt.Sprintf("%s-%d-%d", t.RunID, t.Seq, i)
		next.Entries = append(next.Entries, entry)
	}
	t.events = nil
	if err := audit.Open(r.ws()).Writable(ctx); err != nil {
		return fmt.Errorf("the run is unchanged, because the change could not be logged: %w", err)
	}
	if err := workspace.WriteJSON(r.store().intentPath(), next); err != nil {
		return err
	}
	return r.finish(ctx, next, false)
}

func (r *Runner) recover(ctx context.Context) error {
	var cut intent
	err := r.store().read(r.store().intentPath(), &cut)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if cut.State == nil || cut.State.Plan == nil || plan.CheckID(cut.State.TaskID) != nil {
		return fmt.Errorf("%s holds no transition; remove it", r.ws().Rel(r.store().intentPath()))
	}
	return r.finish(ctx, cut, true)
}

// finish carries out an intent. Each part of it is safe to do again.
func (r *Runner) finish(ctx context.Context, next intent, again bool) error {
	// Once begun, it is not given up because the caller was interrupted.
	ctx = context.WithoutCancel(ctx)
	for i, entry := range next.Entries {
		if err := audit.Open(r.ws()).Append(ctx, entry, audit.AppendOptions{Sync: i == len(next.Entries)-1, Retry: again}); err != nil {
			return fmt.Errorf("the change takes effect once it can be logged: %w", err)
		}
	}
	if err := r.publish(ctx, next); err != nil {
		return err
	}
	path := r.store().Path(next.State.TaskID)
	if err := workspace.WriteJSON(path, next.State); err != nil {
		return err
	}
	if again {
		litter, _ := fs.Glob(os.DirFS(filepath.Dir(path)), "."+plan.StateFile+".*.tmp") // the pattern is sound
		for _, name := range litter {
			_ = os.Remove(filepath.Join(filepath.Dir(path), name)) // it harms nothing if it stays
		}
	}
	return os.Remove(r.store().intentPath())
}

// publish brings the files outside the state in line with it.
func (r *Runner) publish(ctx context.Context, next intent) error {
	s, plans := next.State, plan.NewStore(r.ws())
	has := func(kinds ...string) bool {
		return slices.ContainsFunc(next.Entries, func(e audit.Entry) bool { return slices.Contains(kinds, e.EventType) })
	}
	if has(EventStarted, EventAmended) {
		if err := errors.Join(plans.Update(ctx, s.Plan), r.activate(ctx, s)); err != nil {
			return err
		}
	}
	if has(EventStarted, EventResumed) {
		if err := workspace.WriteFile(r.store().activePath(), []byte(s.TaskID+"\n"), 0o644); err != nil {
			return err
		}
	}
	if s.Status == Running {
		return duty.Publish(ctx, r.ws(), next.Duties)
	}
	err := errors.Join(duty.Withdraw(ctx, r.ws(), s.TaskID), plans.Record(ctx, s.actuals()))
	// A failed run keeps its preset until a person cancels it. Otherwise an agent could shed it by failing.
	if err != nil || s.Status == Failed {
		return err
	}
	if err := workspace.WriteFile(r.ws().RunEnded(s.TaskID), []byte(s.Status+"\n"), 0o644); err != nil {
		return err
	}
	return r.restore(ctx, s)
}

// duties returns what the guard is to enforce.
func (t *turn) duties() duty.Run {
	duties := duty.Run{TaskID: t.TaskID, Manifests: t.view.Manifests}
	for _, u := range t.units(func(u unit) bool { return u.Status == Dispatched }) {
		step := t.Step(u.ID)
		own := duty.Step{ID: u.ID, Agent: u.Agent, Role: step.Holder, Paths: u.Allowed, Blocked: u.Blocked, ReadOnly: !u.Writes}
		if step.Worktree != nil {
			own.Worktree = step.Worktree.Dir
		}
		duties.Steps = append(duties.Steps, own)
	}
	return duties
}

// actuals returns what the run took, for later forecasts.
func (s *State) actuals() plan.Run {
	record := plan.NewRun(s.Plan, s.Status, s.EndedAt)
	record.Minutes = s.EndedAt.Sub(s.StartedAt).Minutes()
	var reported float64
	fits := true
	for _, step := range s.Steps {
		reported, fits = reported+step.Seconds/60, fits && step.Seconds/60 <= record.Minutes
		record.Steps = append(record.Steps, plan.StepActual{
			ID: step.ID, Agent: step.Agent, Model: step.Model, Tokens: step.Tokens, Seconds: step.Seconds,
			Retries: step.Retries, Failed: step.Status != Complete, Files: step.Files,
		})
	}
	// Steps that were recorded after the fact took longer than the clock shows.
	if !fits {
		record.Minutes = reported
	}
	for _, check := range s.Checks {
		if !check.Passed && check.Command != "" && check.Step == "" {
			record.FailedGates = append(record.FailedGates, check.Command)
		}
	}
	return record
}
