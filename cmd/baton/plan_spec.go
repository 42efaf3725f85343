package main

import (
	"context"

	"baton/engine"
	"baton/engine/person"
	"baton/engine/plan"
	"baton/engine/spec"
)

// planSpec plans the text of a spec, if the policy admits it.
func (f *planFlags) planSpec(ctx context.Context, a *app, e *engine.Engine) error {
	queue := spec.Open(e, person.Name(a.env), a.now)
	s, err := queue.Find(f.spec)
	if err != nil {
		return err
	}
	// A spec that is refused as it stands is not planned, so no model is paid to read it.
	if err := queue.Admit(ctx, s, &plan.Plan{Risk: s.Risk}); err != nil {
		return err
	}
	f.Task, f.Risk = s.Text(), s.Risk
	result, err := a.makePlan(ctx, e, f.Request, "")
	if err != nil {
		return err
	}
	if err := queue.Admit(ctx, s, result.Plan); err != nil {
		return err
	}
	if err := f.deliver(ctx, a, e, result); err != nil || !f.save {
		return err
	}
	return queue.Link(ctx, s, result.Plan.TaskID) // saving may have changed the task's id
}
