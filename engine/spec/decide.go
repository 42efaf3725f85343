package spec

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"baton/engine/plan"
	"baton/engine/witness"
	"baton/engine/workspace"
)

// policyInput is the input of data.baton.spec. Its schema is policies/schemas/spec.
type policyInput struct {
	Plan *plan.Plan `json:"plan"`
	Spec *Spec      `json:"spec,omitempty"`
}

// Answer is what a person says of a spec.
type Answer struct {
	// Result is Approved or Bounced.
	Result   State
	Feedback string
	// Digest, if set, is the start of the digest of the text that the person read.
	Digest string
	Keys   witness.Keys
}

// Decide records an approval or a bounce of a spec's present text. One that
// does not count is a *witness.Refusal.
func (q *Queue) Decide(ctx context.Context, name string, answer Answer) (*Spec, error) {
	unlock, err := q.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	s, err := q.Find(name)
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(s.Digest, strings.ToLower(answer.Digest)) {
		return nil, &witness.Refusal{
			Code: "spec_changed", Reason: fmt.Sprintf("the spec %s now has the digest %.12s, not %q", s.ID, s.Digest, answer.Digest),
			Instead: "read it again with baton spec show " + s.ID,
		}
	}
	decision := Decision{Result: answer.Result, Digest: s.Digest, Feedback: answer.Feedback, At: q.now().UTC()}
	asked := decision.Stated(s.ID)
	asked.Decider, asked.AskedIn = q.actor, s.ApprovalMode
	// Whoever wrote it in the tracker asked for it too.
	if asked.Requester = s.Source.Author; asked.Requester != "" {
		if _, err := witness.Approve(ctx, q.e, asked); err != nil {
			return nil, err
		}
	}
	asked.Requester, asked.Keys = s.Submitter, answer.Keys
	if decision.Approval, err = witness.Approve(ctx, q.e, asked); err != nil {
		return nil, err
	}
	event := EventApproved
	if answer.Result == Bounced {
		event = EventBounced
	}
	s.Decisions = append(s.Decisions, decision)
	return s, q.commit(ctx, s, event, []Decision{decision})
}

// Stated returns the decision as its signature states it.
func (d Decision) Stated(specID string) witness.Decision {
	result := map[State]string{Approved: "approve", Bounced: "bounce"}[d.Result]
	return witness.Decision{Subject: "spec " + specID + " sha256:" + d.Digest, Result: result, Decider: d.Decider}
}

// Admit returns a *witness.Refusal unless the spec may become this plan.
func (q *Queue) Admit(ctx context.Context, s *Spec, p *plan.Plan) error {
	var refusal *witness.Refusal
	if err := q.e.Query(ctx, "data.baton.spec.refusal", policyInput{Plan: p, Spec: s}, &refusal); err != nil {
		return err
	}
	if refusal != nil {
		return refusal
	}
	return nil
}

// Link notes that a task was planned from a spec, and puts the decisions on it in that task's part of the log.
func (q *Queue) Link(ctx context.Context, planned *Spec, taskID string) error {
	unlock, err := q.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	s, err := q.Find(planned.ID)
	if err != nil {
		return err
	}
	if !slices.Contains(s.Tasks, taskID) {
		s.Tasks = append(s.Tasks, taskID)
	}
	// The entry tells of the text that was planned, even if an import has replaced it since.
	if err := q.log(ctx, planned, EventPlanned, taskID, planned.Decisions); err != nil {
		return err
	}
	return workspace.WriteJSON(q.path(s.ID), s)
}
