package run

import (
	"context"

	"baton/engine/audit"
	"baton/engine/redact"
)

// Force overrides what stops the run: a VETO, a HALT, a refused plan or a failed gate.
func (r *Runner) Force(ctx context.Context, justification string) error {
	_, err := r.step(ctx, func(t *turn) error {
		if err := t.open(); err != nil {
			return err
		}
		if len(t.view.Overridable) == 0 {
			r.tell("nothing was overridden: no verdict or failed gate stops the run")
		}
		for _, stop := range t.view.Overridable {
			r.override(t, stop, justification)
		}
		return nil
	})
	return err
}

// overrideEntry has the names that agent-baton's entries use too.
type overrideEntry struct {
	Override
	Verdict string `json:"overridden_verdict"`
}

func (r *Runner) override(t *turn, o Override, justification string) {
	o.Justification, o.Actor, o.Seq, o.At = redact.Text(justification), r.Actor, t.tick(), r.now()
	t.Overrides = append(t.Overrides, o)
	t.log(audit.EventOverride, "", overrideEntry{o, o.What})
	r.tellf("override of the %s in phase %d, by %s: %s", o.What, o.Phase, o.Actor, o.Justification)
}
