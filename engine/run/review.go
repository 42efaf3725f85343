package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"baton/engine/redact"
	"baton/engine/submit"
	"baton/engine/witness"
)

// review takes a reviewer's verdict.
func (r *Runner) review(ctx context.Context, t *turn, u unit, sub Submission, receipt *Receipt) (*turn, error) {
	verdict, err := r.verdict(ctx, t, u, sub)
	if err != nil {
		return nil, err
	}
	w := &work{capture: &capture{files: t.files}}
	// Once work has begun, a review of the plan is not to blame for files that no step has accounted for yet.
	if u.Kind != KindPlanReview || len(t.Steps) <= 1 {
		if err := r.bound(ctx, t, u, sub, w, t.files.since(t.Settled), t.beside(u.ID)); err != nil {
			return nil, err
		}
	}
	stopping := verdict != nil && slices.Contains(t.view.NeverStale, verdict.Verdict)
	if step := t.Step(u.ID); step != nil && step.Recalled && !stopping {
		return nil, refuse("[gate:evidence] what step %s judges has changed since it was dispatched, so this verdict is stale", u.ID).
			then(fmt.Sprintf("baton execute dispatched --step %s --prompt", u.ID))
	}
	if !w.passed() && !stopping {
		return nil, r.turnDown(ctx, u, sub, w.capture, w.remedies...)
	}
	next, err := r.change(ctx, func(now *turn) error {
		if u.readsWork() && !stopping && now.files.fingerprint() != t.files.fingerprint() {
			return refuse("[gate:evidence] files changed while the verdict was being recorded, so it is stale").then("baton execute next")
		}
		step, err := r.conclude(t, now, u, sub, Complete)
		if err != nil {
			return err
		}
		step.Fingerprint, receipt.Result = t.files.fingerprint(), Complete
		now.logStep(EventAccepted, step, nil)
		if len(w.outside) > 0 {
			r.override(now, Override{What: "surface", Phase: u.Phase, Step: u.ID, Files: w.outside}, sub.Justification)
			now.account(w.outside)
		}
		if verdict != nil {
			verdict.Seq, verdict.Fingerprint, receipt.Verdict = now.tick(), step.Fingerprint, verdict
			now.Verdicts = append(now.Verdicts, *verdict)
			now.log(EventVerdict, u.Agent, *verdict)
			r.follow(now, u, *verdict)
		}
		return nil
	})
	if err == nil && u.Kind == KindPlanReview {
		r.tell(next.view.ManifestNotices...)
	}
	return next, err
}

// verdict reads a submission and finds whose it is. It returns nil for a report that need hold no verdict, and holds none.
func (r *Runner) verdict(ctx context.Context, t *turn, u unit, sub Submission) (*Verdict, error) {
	read, err := r.readVerdict(ctx, t, u, sub.Outcome)
	if rejection, ok := errors.AsType[*submit.Rejection](err); ok && rejection.Silent && u.VerdictOptional {
		r.tellf("the outcome of step %s holds no verdict, so it approves nothing", u.ID)
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	r.tell(read.Warnings...)
	verdict := &Verdict{
		Step: u.ID, Phase: u.Phase, Kind: u.Kind, Agent: u.Agent, Verdict: read.Verdict, Rationale: redact.Text(read.Rationale),
		Manifest: read.Manifests, Criteria: read.Criteria, Text: redact.Text(sub.Outcome), At: r.now(),
	}
	for _, concern := range read.Concerns {
		verdict.Concerns = append(verdict.Concerns, redact.Text(concern))
	}
	if verdict.Steps, err = t.sentBack(u, read); err != nil {
		return nil, err
	}
	verdict.Attribution, err = witness.Attribute(ctx, r.Engine, witness.Submission{
		TaskID: t.TaskID, RunID: t.RunID, StepID: u.ID, Reviewer: u.Agent, Text: sub.Outcome, Seen: sub.Seen, Keys: sub.Keys,
	}, r.Now())
	if err == nil && !verdict.Attribution.Attributed {
		r.tellf("the verdict of step %s is unattributed: %s", u.ID, verdict.Attribution.Why)
		if u.KeyFlag != "" {
			r.tellf("a verdict counts as %s's when it is submitted with%s", u.Agent, u.KeyFlag)
		}
	}
	return verdict, err
}

func (r *Runner) readVerdict(ctx context.Context, t *turn, u unit, text string) (submit.Review, error) {
	switch u.Kind {
	case KindPlanReview:
		return submit.ReadPlanReview(ctx, r.Engine, text, t.expect(u))
	case KindCheckpoint:
		read, err := submit.ReadCheckpoint(ctx, r.Engine, text, t.expect(u))
		return submit.Review{Verdict: read.Decision, Rationale: read.Rationale, Warnings: read.Warnings}, err
	}
	return submit.ReadReview(ctx, r.Engine, text, t.expect(u))
}

// sentBack returns the units that a review reopens.
func (t *turn) sentBack(u unit, read submit.Review) (steps []string, err error) {
	if !slices.Contains(u.SendsBackOn, read.Verdict) {
		return nil, nil
	}
	able := t.units(func(other unit) bool { return !other.judges() && other.Status == Complete })
	for _, id := range read.Steps {
		named := slices.DeleteFunc(slices.Clone(able), func(other unit) bool { return other.ID != id && other.Parent != id })
		if len(named) == 0 {
			return nil, badInput("the verdict sends back %q, which is no finished step; name one of: %s", id, list(ids(able)))
		}
		steps = union(steps, ids(named))
	}
	if len(steps) == 0 {
		return u.SendsBack, nil
	}
	return steps, nil
}

// follow does what a verdict asks for.
func (r *Runner) follow(t *turn, u unit, v Verdict) {
	if len(v.Steps) == 0 {
		return
	}
	feedback := []string{fmt.Sprintf("%s requested changes at step %s: %s", u.Agent, u.ID, cmp.Or(v.Rationale, "no reason was given"))}
	t.sendBack(v.Steps, append(feedback, v.Concerns...)...)
	t.reopen([]string{u.ID}, nil, "it judges the changes that it requested")
}

// judged returns the writers whose work a reviewing unit reads.
func (t *turn) judged(u unit) []unit {
	return t.units(func(other unit) bool {
		return other.Writes && other.Status == Complete && cmp.Or(u.Of, other.ID) == other.ID
	})
}
