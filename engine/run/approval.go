package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"baton/engine/redact"
	"baton/engine/witness"
)

// Decision is a person's answer to a request for approval.
type Decision struct {
	Phase int
	// Request, if set, is the number of the request that the person saw.
	Request *int
	// Result is approve, approve-with-feedback or reject.
	Result, Feedback string
	Keys             witness.Keys
}

// Approve records a person's decision on the pending request.
func (r *Runner) Approve(ctx context.Context, d Decision) (decided Approval, next Action, err error) {
	r.deciding = true
	t, err := r.step(ctx, func(t *turn) error {
		pending := t.pendingApproval()
		if pending == nil || pending.Phase != d.Phase {
			return t.outOfTurn("no approval of phase %d is pending", d.Phase)
		}
		if d.Request != nil && *d.Request != pending.Seq {
			return refuse("[gate:approval] request %d is not the pending one, so nothing is decided; read request %d first", *d.Request, pending.Seq).
				then("baton execute next")
		}
		judged, err := witness.Approve(ctx, r.Engine, witness.Decision{
			TaskID: t.TaskID, RunID: t.RunID, Subject: pending.Subject(),
			Result: d.Result, Requester: pending.Requester, Decider: r.Actor, AskedIn: pending.Mode, Keys: d.Keys,
		})
		if err != nil {
			return err
		}
		r.tell(judged.Notices...)
		t.tick()
		pending.Result, pending.Feedback, pending.DecidedAt = d.Result, redact.Text(d.Feedback), r.now()
		pending.Decider, pending.Account, pending.Mode, pending.Signed = judged.Decider, judged.Account, judged.Mode, judged.Signed
		pending.Fingerprint = t.files.fingerprint()
		decided = *pending
		t.log(EventApprovalDecided, "", pending.brief())
		return nil
	})
	if err != nil {
		return decided, next, err
	}
	return decided, t.view.Actions[0], nil
}

// request records the approval that the rules now ask for, in place of any other.
func (r *Runner) request(t *turn) {
	wanted, pending := t.view.Approval, t.pendingApproval()
	if pending != nil {
		if wanted != nil && wanted.Kind == pending.Kind && wanted.Phase == pending.Phase && wanted.Context == pending.Context &&
			!slices.ContainsFunc(t.Steps, func(step *Step) bool {
				return step.Seq > pending.Seq && cmp.Or(pending.Step, step.ID) == step.ID
			}) {
			return
		}
		t.tick()
		pending.Result, pending.DecidedAt = "withdrawn", r.now()
		t.log(EventApprovalDecided, "", pending.brief())
	}
	if wanted == nil {
		return
	}
	approval := *wanted
	approval.Seq, approval.Requester, approval.RequestedAt = t.tick(), r.Actor, r.now()
	approval.Mode = cmp.Or(t.ApprovalMode, r.ws().Env["BATON_APPROVAL_MODE"])
	if r.deciding {
		approval.Requester = t.StartedBy
	}
	t.Approvals = append(t.Approvals, approval)
	t.log(EventApprovalRequested, "", approval.brief())
}

// Subject names the request in a signed decision.
func (a Approval) Subject() string { return fmt.Sprintf("phase %d, request %d", a.Phase, a.Seq) }

// brief returns the approval as the audit log keeps it.
func (a Approval) brief() Approval {
	a.Context = ""
	return a
}
