package engine

import (
	"context"
	"errors"
	"fmt"

	"baton/engine/action"
	"baton/engine/config"
	"baton/engine/eval"
)

// The built-in rules that decide a call.
const (
	findingsRule = "data.baton.guard.findings"
	gitPathsRule = "data.baton.guard.git_paths"
	recoveryRule = "data.baton.guard.recovery"
	decisionRule = "data.baton.decision.result"
)

// Request is a call to decide, and what is known of its client.
type Request struct {
	Call   Call
	Client string
	Actor  Actor
	// CannotAsk turns ask into deny, for a client that has no way to ask a person.
	CannotAsk bool
	// FailClosed denies the call when a part of the policy could not judge it.
	FailClosed bool
	// Use tells a call that two hooks see from two calls, for exceptions that serve once.
	Use config.Use
}

// Result is a decision and the facts that it rests on.
type Result struct {
	Input    Input    `json:"input"`
	Decision Decision `json:"decision"`
}

// Check describes a call and decides it. It runs nothing of the call, and logs nothing.
func (e *Engine) Check(ctx context.Context, req Request) (Result, error) {
	return e.Decide(ctx, req, e.Describe(ctx, req))
}

// Drift lists the files that differ from the integrity manifest.
func (e *Engine) Drift() []string { return e.project.drift }

// Decide is [Engine.Check] for a call that is already described.
func (e *Engine) Decide(ctx context.Context, req Request, input Input) (Result, error) {
	result := Result{
		Input:    input,
		Decision: Decision{Action: Neutral, Findings: []Finding{}, Excepted: []Excepted{}, Problems: []Problem{}, Notices: []string{}},
	}
	found, value, failed, err := e.findings(ctx, &result.Input)
	if err != nil {
		return result, fmt.Errorf("the built-in rules: %w", err)
	}
	problems := append(append(result.Decision.Problems, e.project.problems...), failed...)
	if len(found)+len(problems) == 0 {
		return result, nil
	}
	// What has been found must get its verdict, even if an extension used up the time.
	ctx = context.WithoutCancel(ctx)
	verdict := verdictInput{
		Findings: found, Problems: problems, Root: e.ws.Root, Command: req.Call.Command,
		Cwd: result.Input.Project.Cwd, Commands: result.Input.Commands, Use: req.Use,
		CanAsk: !req.CannotAsk, FailClosed: req.FailClosed || e.active.FailClosed, Now: e.opts.Now(),
	}
	if len(problems) > 0 && verdict.FailClosed {
		program, err := e.program(recoveryRule)
		if err == nil {
			_, err = program.Eval(ctx, recoveryRule, value, &verdict.Recovery)
		}
		if err != nil {
			return result, err
		}
	}
	result.Decision.Problems = problems
	return result, e.Query(ctx, decisionRule, verdict, &result.Decision)
}

// findings asks git what the rules need to know, and adds that to input. It returns
// all that the rules find, the input as they saw it, and the extensions that failed.
func (e *Engine) findings(ctx context.Context, input *Input) (found []Finding, value eval.Value, failed []Problem, err error) {
	holds := e.holds(input)
	compiled := e.defining("findings", holds)
	program, err := e.guard(holds)
	if err != nil {
		return nil, value, nil, err
	}
	value = eval.PlainValueOf(input)
	var paths []string
	if _, err := program.Eval(ctx, gitPathsRule, value, &paths); err != nil {
		return nil, value, nil, err
	}
	if len(paths) > 0 {
		input.Git = action.AskGit(ctx, paths, e.ws.Env)
		value = eval.PlainValueOf(input)
	}
	asked, broken := compiled()
	opinions := consult(ctx, e, "findings", asked, func(ctx context.Context, x *extension) ([]Finding, []Problem) { return x.findings(ctx, value) })
	_, err = program.Eval(ctx, findingsRule, value, &found)
	for i := range found {
		found[i].Source = "builtin"
	}
	more, failed := opinions()
	return append(found, more...), value, append(broken, failed...), err
}

// Warm compiles all that a call may need, ahead of the first one.
func Warm() error {
	_, guardErr := eval.BuiltinProgram(findingsRule, gitPathsRule)
	_, decisionErr := eval.BuiltinProgram(decisionRule)
	return errors.Join(guardErr, decisionErr)
}
