package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"baton/engine/model"
	"baton/engine/person"
	"baton/engine/plan"
	"baton/engine/run"
	"baton/engine/submit"
)

const noRunHint = "baton execute list shows the runs, and baton execute start begins one"

// runApp is what the commands that drive a run share.
type runApp struct {
	*app
	taskID string
}

func newExecute(a *app) *cobra.Command {
	x := &runApp{app: a}
	cmd := group("execute", "Drive a saved plan through its gates",
		x.start(), x.next(), x.dispatched(), x.record(), x.teamRecord(), x.gate(), x.retryGate(), x.approve(), x.amend(), x.retry(),
		x.answer(), x.status(), x.list(), x.resume(), x.switchTo(), x.complete(), x.fail(), x.cancel(),
	)
	cmd.Example = "  baton plan 'Add rate limits to the API' --save\n  baton execute start\n  baton execute next"
	return cmd
}

// command finishes a command of a run: it adds the flags that all have, and runs do with the run's Runner.
func (x *runApp) command(cmd *cobra.Command, do func(context.Context, *run.Runner, []string) error) *cobra.Command {
	addTaskFlag(cmd, &x.taskID)
	output := func(format string) { x.out.json = x.out.json || format == "json" }
	cmd.Flags().VarPF(&choice{words: []string{"text", "json"}, set: output}, "output", "", "").Hidden = true // agent-baton's --json
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkTaskID(x.taskID); err != nil {
			return err
		}
		runner, err := x.runner(cmd.Context())
		if err != nil {
			return err
		}
		return x.runError(do(cmd.Context(), runner, args))
	}
	return cmd
}

// runner loads the policy of the main checkout, so that a step's worktree cannot bring its own judge.
func (x *runApp) runner(ctx context.Context) (*run.Runner, error) {
	atMain := *x.app
	atMain.dir = x.workspace().Main
	e, err := atMain.engine(ctx)
	if err != nil {
		return nil, err
	}
	notice := func(message string) { x.out.Notef("%s", message) }
	judge := model.NewJudge(e)
	return &run.Runner{
		Engine: e, Task: x.taskID, Actor: person.Name(x.env), Now: x.now, Notice: notice, Critic: judge, Evaluator: judge,
		KeyNames: atMain.keyring().WitnessNames(ctx),
	}, nil
}

// refused is a refusal as --json prints it.
type refused struct {
	Status string `json:"status"`
	*run.Refusal
	Rejection *submit.Rejection `json:"rejection,omitempty"`
}

// runError gives a run's refusals their exit codes, and shows the output behind them.
func (x *runApp) runError(err error) error {
	if errors.Is(err, run.ErrNoRun) {
		return withHint(err, noRunHint)
	}
	rejection, rejected := errors.AsType[*submit.Rejection](err)
	refusal, ok := errors.AsType[*run.Refusal](err)
	switch {
	case rejected:
		refusal = &run.Refusal{Message: "the submission is rejected, and nothing was recorded", Next: []string{}, BadInput: true}
	case !ok:
		return x.planError(err)
	}
	err = errors.Join(err, x.out.Print(refused{"refused", refusal, rejection}, func(p *page) { drawOutputs(p, refusal.Checks) }))
	if refusal.BadInput {
		return exitWith(exitBadInput, err)
	}
	return err
}

// forceFlags are --force and the justification that it needs.
type forceFlags struct {
	force         bool
	justification string
}

func (f *forceFlags) declare(cmd *cobra.Command, what string) {
	cmd.Flags().BoolVar(&f.force, "force", false, "override "+what+"; the override is logged first")
	cmd.Flags().StringVar(&f.justification, "justification", "", "the `TEXT` that says why --force is right, for the log")
}

// reason returns the justification; "" without --force.
func (f *forceFlags) reason() (string, error) {
	reason := strings.TrimSpace(f.justification)
	switch {
	case f.force && reason == "":
		return "", withHint(badInput("--force needs --justification"), "say why, for the log: --force --justification 'TEXT'")
	case !f.force && reason != "":
		return "", withHint(badInput("--justification goes with --force"), "add --force to override, or leave --justification out")
	}
	return reason, nil
}

// checkTaskID refuses what was given for a task's id, and can be none.
func checkTaskID(id string) error {
	if err := plan.CheckID(id); id != "" && err != nil {
		return withHint(exitWith(exitBadInput, err), "baton execute list shows the ids")
	}
	return nil
}
