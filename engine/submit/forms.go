package submit

import (
	"context"

	"baton/engine"
	"baton/engine/duty"
)

// Review is a reviewer's verdict on a plan or on work.
type Review struct {
	// Verdict is APPROVE, APPROVE_WITH_CONCERNS, REQUEST_CHANGES or VETO.
	Verdict   string   `json:"verdict"`
	Rationale string   `json:"rationale,omitempty"`
	Concerns  []string `json:"concerns,omitempty"`
	// Steps are those to send back.
	Steps     []string        `json:"steps,omitempty"`
	Manifests []duty.Manifest `json:"manifests,omitempty"`
	// Criteria are in the order of [Expect.Criteria]. An approval has none or all.
	Criteria []Judgement `json:"criteria,omitempty"`
	Warnings []string    `json:"warnings,omitempty"`
}

// Checkpoint is the auditor's answer between steps.
type Checkpoint struct {
	// Decision is CONTINUE, PAUSE or HALT.
	Decision  string `json:"decision"`
	Rationale string `json:"rationale,omitempty"`
	// Steps are those to halt.
	Steps    []string `json:"steps,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// Handover is what an agent says of a step that it has ended. Plain prose is one, too.
type Handover struct {
	// Status is complete or failed.
	Status  string   `json:"status"`
	Summary string   `json:"summary,omitempty"`
	Commit  string   `json:"commit,omitempty"`
	Tokens  int      `json:"tokens,omitempty"`
	Files   []string `json:"files,omitempty"`
	// Obligations are the ids of those that the step claims.
	Obligations []string  `json:"obligations,omitempty"`
	Surfaces    []Surface `json:"steps,omitempty"`
	Warnings    []string  `json:"warnings,omitempty"`
}

// Surface is what a design step declares for a later step.
type Surface struct {
	StepID   string   `json:"step_id"`
	Paths    []string `json:"allowed_paths,omitempty"`
	Tests    []string `json:"tests,omitempty"`
	Criteria []string `json:"criteria,omitempty"`
}

// Judgement is the critic's view of one acceptance criterion.
type Judgement struct {
	ID string `json:"id"`
	// Result is met, unmet or inconclusive.
	Result string `json:"result"`
	Reason string `json:"reason,omitempty"`
}

// Critique has one judgement for each of [Expect.Criteria], in their order.
type Critique struct {
	Criteria []Judgement `json:"criteria"`
	Warnings []string    `json:"warnings,omitempty"`
}

// ReadReview reads a verdict on work.
func ReadReview(ctx context.Context, e *engine.Engine, text string, expect Expect) (r Review, err error) {
	r.Warnings, err = Read(ctx, e, FormReview, text, expect, &r)
	return r, err
}

// ReadPlanReview reads a verdict on a plan, with its permission manifests.
func ReadPlanReview(ctx context.Context, e *engine.Engine, text string, expect Expect) (r Review, err error) {
	r.Warnings, err = Read(ctx, e, FormPlanReview, text, expect, &r)
	return r, err
}

// ReadCheckpoint reads the answer at a checkpoint.
func ReadCheckpoint(ctx context.Context, e *engine.Engine, text string, expect Expect) (c Checkpoint, err error) {
	c.Warnings, err = Read(ctx, e, FormCheckpoint, text, expect, &c)
	return c, err
}

// ReadHandover reads the end of a step.
func ReadHandover(ctx context.Context, e *engine.Engine, text string, expect Expect) (h Handover, err error) {
	h.Warnings, err = Read(ctx, e, FormHandover, text, expect, &h)
	return h, err
}
