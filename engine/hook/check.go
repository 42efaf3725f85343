package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
	"weak"

	"baton/engine"
	"baton/engine/audit"
	"baton/engine/client"
	"baton/engine/config"
	"baton/engine/resident/wire"
)

// A judgement is a decision and, if one could be loaded, the policy that made it.
type judgement struct {
	engine.Result
	policy *engine.Engine
}

// check decides a call that is yet to run.
func (r *run) check(ctx context.Context) wire.Response {
	if r.command == Guard {
		r.event.Phase = client.Before
	}
	if r.event.Phase != client.Before && r.unread == nil {
		r.notef("%s judges calls before they run; this event is not one, so it was not checked", r.command)
		return r.answer(engine.Decision{Action: engine.Neutral})
	}
	j := r.judge(ctx)
	d := &j.Decision
	if r.lost {
		why := errLost.Error() + ", so its own rules could not be read"
		d.Problems = append(d.Problems, engine.Problem{Source: "hook", Message: why})
		if d.Action != engine.Deny && r.failsClosed(j.policy) {
			deny(d, cannotDecide(why))
		}
	} else if d.Action != engine.Deny && r.env.On("BATON_COMPLIANCE_FAIL_CLOSED") {
		if err := r.auditLog().Writable(ctx); err != nil {
			deny(d, logRequired(err))
		}
	}
	if d.Action != engine.Neutral || len(d.Excepted)+len(d.Problems) > 0 {
		if err := r.append(ctx, r.entry(audit.EventDecision, j), r.failsClosed(j.policy)); err != nil {
			r.notef("this decision was not logged: %v", err)
			if d.Action != engine.Deny && r.env.On("BATON_COMPLIANCE_FAIL_CLOSED") {
				deny(d, logRequired(err))
			}
		}
	}
	if !slices.ContainsFunc(d.Findings, func(f engine.Finding) bool { return f.Rule == cannotDecideRule }) {
		for _, problem := range d.Problems {
			r.notef("warning: %s", problem.Message)
		}
	}
	if d.Action != engine.Deny {
		r.witness(ctx, j)
	}
	if d.Action == engine.Neutral {
		r.notes = append(r.notes, d.Notices...)
	}
	return r.answer(*d)
}

// judge always returns a decision. Where it cannot judge the call, the fail mode decides.
func (r *run) judge(ctx context.Context) judgement {
	j, err := r.try(ctx, decideDeadline, r.engine)
	if j.policy == nil && errors.Is(err, errLate) {
		j, err = r.try(ctx, secondTry, r.engineWithoutRego)
	}
	if err == nil {
		return j
	}
	j.Decision = engine.Decision{Action: engine.Neutral, Problems: []engine.Problem{{Source: "hook", Message: err.Error()}}}
	if r.failsClosed(j.policy) {
		deny(&j.Decision, cannotDecide(err.Error()))
	} else {
		j.Decision.Notices = []string{"this call was not checked, and may run; set BATON_POLICY_FAIL_CLOSED=1 to deny such calls"}
	}
	return j
}

// try loads a policy and decides the call by it, within a limit.
func (r *run) try(ctx context.Context, limit time.Duration, load func(context.Context) (*engine.Engine, error)) (judgement, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	check := func(ctx context.Context, policy *engine.Engine) task[engine.Result] {
		return start(func() (engine.Result, error) { return policy.Check(ctx, r.engineRequest()) })
	}
	unfit := errors.Join(r.unread, r.misplaced())

	// Learning that no file of the policy has changed takes about as long as judging
	// a call. So the last call's policy starts at once, and counts only if it still holds.
	last := r.slot().engine.Load()
	guess := weak.Make(last) // a policy that no longer holds must not be kept alive
	loading := start(func() (*engine.Engine, error) { return load(ctx) })
	early, drop := context.WithCancel(ctx)
	defer drop()
	var checking task[engine.Result]
	if last != nil && unfit == nil {
		checking = check(early, last)
	}

	policy, err := loading.wait(ctx)
	j := judgement{policy: policy}
	if err = cmp.Or(err, unfit); err != nil {
		return j, err
	}
	if guess.Value() != policy {
		drop()
		checking = check(ctx, policy)
	}
	j.Result, err = checking.wait(ctx)
	if err == nil && len(j.Decision.Excepted) > 0 && !r.probing() {
		result := j.Result
		j.Result, err = start(func() (engine.Result, error) { return r.spend(ctx, result) }).wait(ctx)
	}
	return j, err
}

// misplaced says why the role guard cannot work here.
func (r *run) misplaced() error {
	switch {
	case r.command != Guard:
		return nil
	case r.env["BATON_ROLE"] == "":
		return errors.New("BATON_ROLE is not set, so the agent's role is unknown")
	case !r.ws.Git:
		return fmt.Errorf("%s is not in a git repository", r.ws.Root)
	}
	return nil
}

func (r *run) failsClosed(policy *engine.Engine) bool {
	return r.command == Guard || r.env.On("BATON_POLICY_FAIL_CLOSED") || policy != nil && policy.FailsClosed()
}

func (r *run) engineRequest() engine.Request {
	return engine.Request{
		Call: r.event.Call, Client: r.event.Client, Actor: r.actor(),
		CannotAsk: !r.event.CanAsk, FailClosed: r.failsClosed(nil),
		Use: config.Use{Call: r.event.Key, Hook: string(r.command) + " " + r.event.Dialect},
	}
}

// spend uses up the once-only exceptions that let a call through. If another
// call was first, it decides this one again.
func (r *run) spend(ctx context.Context, result engine.Result) (engine.Result, error) {
	request := r.engineRequest()
	for _, x := range result.Decision.Excepted {
		if !x.Once {
			continue
		}
		won, err := config.Spend(ctx, r.ws, x.By, request.Use, r.handler.now())
		if err != nil {
			return withoutExceptions(result, err), nil
		}
		if won {
			continue
		}
		policy, err := r.engine(ctx)
		if err = errors.Join(err, ctx.Err()); err == nil {
			result, err = policy.Check(ctx, request)
		}
		if err != nil {
			return result, err
		}
		return r.spend(ctx, result)
	}
	return result, nil
}

// withoutExceptions denies a call whose exception cannot be marked as spent, whatever the fail mode.
func withoutExceptions(result engine.Result, err error) engine.Result {
	result.Decision.Excepted = nil
	deny(&result.Decision, cannotDecide("its once-only exception could not be marked as used: "+err.Error()))
	return result
}

const cannotDecideRule = "baton.cannot-decide"

func deny(d *engine.Decision, finding engine.Finding) {
	d.Action, d.Findings = engine.Deny, append([]engine.Finding{finding}, d.Findings...)
}

func cannotDecide(why string) engine.Finding {
	return engine.Finding{
		Rule: cannotDecideRule, Action: engine.Deny, Source: "builtin",
		Reason:  "The call could not be checked, and baton is set to fail closed: " + why + ".",
		Instead: "Tell the user this reason; `baton doctor` checks the installation.",
	}
}

func logRequired(err error) engine.Finding {
	return engine.Finding{
		Rule: "baton.cannot-log", Action: engine.Deny, Source: "builtin",
		Reason:  "BATON_COMPLIANCE_FAIL_CLOSED is set, and the audit log cannot be written: " + err.Error() + ".",
		Instead: "Ask the user to make the log writable.",
	}
}
