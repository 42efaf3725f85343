package model

import (
	"context"
	"errors"

	"baton/engine"
	"baton/engine/run"
	"baton/engine/submit"
)

// Judge is a run's [run.Critic] and its [run.Evaluator]. It costs nothing until it is asked.
type Judge struct {
	e *engine.Engine
	// model is the one that answered last.
	model string
}

// NewJudge returns the judge of an engine's environment.
func NewJudge(e *engine.Engine) *Judge { return &Judge{e: e} }

// Name returns the model that gave the last answer.
func (j *Judge) Name() string { return j.model }

// Evaluate says whether captured output shows that a goal is met.
func (j *Judge) Evaluate(ctx context.Context, condition string, evidence []run.Check) (run.GoalVerdict, error) {
	var said run.GoalVerdict
	err := j.ask(ctx, input{Purpose: goal, Task: condition, Checks: evidence}, &said)
	said.Reason = oneLine(said.Reason)
	return said, err
}

// Critique judges each criterion on captured output.
func (j *Judge) Critique(ctx context.Context, criteria []submit.Item, evidence []run.Check) ([]submit.Judgement, error) {
	var said submit.Critique
	err := j.ask(ctx, input{Purpose: critique, Criteria: criteria, Checks: evidence}, &said)
	for i := range said.Criteria {
		said.Criteria[i].Reason = oneLine(said.Criteria[i].Reason)
	}
	return said.Criteria, err
}

// ask decodes the model's answer into out. Having none is an error.
func (j *Judge) ask(ctx context.Context, in input, out any) error {
	advisor, err := Open(ctx, j.e)
	if err != nil {
		return err
	}
	c, err := advisor.consult(ctx, in, func(reply string) error {
		_, err := submit.Read(ctx, j.e, in.Purpose, reply, submit.Expect{Criteria: in.Criteria}, out)
		return err
	})
	switch {
	case err != nil:
		return err
	case c.Answered:
		j.model = c.Model
		return nil
	case c.Model == "" && !advisor.setup.Misspelt: // a misspelt BATON_MODEL must not switch the critic off
		return run.NoModelError(c.Why)
	}
	return errors.New(c.Why)
}
