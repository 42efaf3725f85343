package run

import "context"

// Tried is the status of a dry run's [Receipt].
const Tried = "tried"

// tryEntry is the audit entry's account of a dry run.
type tryEntry struct {
	Step   string `json:"step_id"`
	Passed bool   `json:"passed"`
}

// try runs a unit's gates for an agent that may not run tests itself. It is no attempt, and no evidence.
func (r *Runner) try(ctx context.Context, t *turn, u unit, sub Submission, receipt *Receipt) (*turn, error) {
	if !u.Writes {
		return nil, badInput("step %s writes nothing, so it has no tests to try", u.ID)
	}
	w, err := r.examine(ctx, t, u, sub)
	if err != nil {
		return nil, err
	}
	t, err = r.change(ctx, func(now *turn) error {
		now.tick()
		now.keep(&capture{byproducts: w.byproducts}) // or they would count as the step's work
		now.log(EventTried, u.Agent, tryEntry{u.ID, w.passed()})
		return nil
	})
	if err == nil && !w.passed() {
		return nil, refuse("step %s would not be accepted; this was a dry run:", u.ID).over(w.checks).
			then(tryCommand(u, sub.Role != "")).then(testRemedies(u.Parent, w.checks)...)
	}
	receipt.Status, receipt.Result, receipt.Files = Tried, u.Status, w.own.Paths()
	receipt.Checks, receipt.Advice = append(receipt.Checks, w.checks...), append(receipt.Advice, w.advice...)
	return t, err
}

func tryCommand(u unit, inRole bool) string {
	if inRole {
		return "baton handover --dry-run"
	}
	return "baton execute record --step " + u.ID + " --dry-run"
}
