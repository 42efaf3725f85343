package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"baton/engine/run"
)

func (x *runApp) start() *cobra.Command {
	var req run.StartRequest
	cmd := &cobra.Command{
		Use:     "start",
		Short:   "Start a run of the saved plan, activate its preset, and announce its gates",
		Example: "  baton execute start\n  baton execute start --plan plan.json --dry-run",
	}
	cmd.Flags().StringVar(&req.File, "plan", "", "run the plan in `FILE`, in baton's or agent-baton's format")
	cmd.Flags().BoolVar(&req.DryRun, "dry-run", false, "announce the gates and the first action, and store nothing")
	cmd.Flags().StringVar(&req.GoalCheck, "goal-check", "", "a `COMMAND` that passes once the goal is met (default $BATON_GOAL_CHECK)")
	return x.command(cmd, func(ctx context.Context, r *run.Runner, _ []string) error {
		if ws := x.workspace(); ws.Root != ws.Main {
			return withHint(fmt.Errorf("a run checks the work in the main checkout, %s, and this is a linked worktree", ws.Main),
				"start it there, where baton execute dispatched --worktree gives a step its own; or work in a clone")
		}
		if req.File != "" {
			req.File = x.abs(req.File)
		}
		req.GoalCheck = strings.TrimSpace(cmp.Or(req.GoalCheck, x.env["BATON_GOAL_CHECK"]))
		started, err := r.Start(ctx, req)
		if err != nil {
			return err
		}
		if bound := x.env["BATON_TASK_ID"]; bound != "" && bound != started.TaskID {
			x.out.Warnf("BATON_TASK_ID still names %s, and later commands follow it", bound)
		}
		if name := strings.TrimSpace(x.env["BATON_GOAL_EVALUATOR"]); r.Evaluator == nil && name != "" && !strings.EqualFold(name, "stub") {
			x.out.Warnf("the goal evaluator %q is not available, so the stub judges any goal", name)
		}
		return x.out.Print(started, func(p *page) { drawStart(p, started) })
	})
}

func (x *runApp) next() *cobra.Command {
	var all, terse, wait bool
	var timeout time.Duration
	var override forceFlags
	cmd := &cobra.Command{
		Use:     "next",
		Short:   "Show what to do next",
		Long:    "It exits 2 while the run is blocked, as by a VETO.",
		Example: "  baton execute next --all\n  baton execute next --wait\n  baton execute next --force --justification 'The archive is purged tonight'",
	}
	cmd.Flags().BoolVar(&all, "all", false, "show everything that can be done at once")
	cmd.Flags().BoolVar(&terse, "terse", false, "leave out the delegation prompts; baton execute dispatched --prompt prints one")
	cmd.Flags().BoolVar(&wait, "wait", false, "block while the run waits for an agent or for a person's approval")
	addTimeoutFlag(cmd, &timeout, "with --wait: stop waiting after `DURATION`, such as 5m")
	override.declare(cmd, "a VETO, a HALT or a failed gate")
	return x.command(cmd, func(ctx context.Context, r *run.Runner, _ []string) error {
		if timeout != 0 && !wait {
			return withHint(badInput("--timeout goes with --wait"), "add --wait, or leave --timeout out")
		}
		reason, err := override.reason()
		if reason != "" {
			err = r.Force(ctx, reason)
		}
		if wait && err == nil {
			if err = within(ctx, timeout, r.Await); errors.Is(err, context.DeadlineExceeded) {
				err = nil
			}
		}
		if err != nil {
			return err
		}
		actions, err := r.Next(ctx, all)
		if err != nil {
			return err
		}
		for i := range actions {
			if terse {
				actions[i].Prompt = ""
			}
		}
		if err := x.out.Print(actions, func(p *page) { drawActions(p, actions...) }); err != nil || actions[0].Type != run.ActionBlocked {
			return err
		}
		if x.out.watched && x.out.terminal {
			return exitWith(exitBadInput, nil) // the person has just read why
		}
		return exitWith(exitBadInput, &run.Refusal{Message: actions[0].Message, Next: actions[0].Next})
	})
}

// within runs wait, for at most limit if that is not 0.
func within(ctx context.Context, limit time.Duration, wait func(context.Context) error) error {
	if limit == 0 {
		return wait(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return wait(ctx)
}

// resumed is what resume prints.
type resumed struct {
	TaskID string     `json:"task_id"`
	Action run.Action `json:"action"`
}

func (x *runApp) resume() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "resume",
		Short:   "Pick a run up after a crash: each step that was out is offered again",
		Example: "  baton execute resume",
	}
	return x.command(cmd, func(ctx context.Context, r *run.Runner, _ []string) error {
		if err := r.Resume(ctx, true); err != nil {
			return err
		}
		actions, err := r.Next(ctx, false)
		if err != nil {
			return err
		}
		return x.out.Print(resumed{r.Task, actions[0]}, func(p *page) {
			p.Linef("Session binding: export BATON_TASK_ID=%s\n", r.Task)
			drawActions(p, actions...)
		})
	})
}

// runOutcome is what a command prints that changes only which run is going on.
type runOutcome struct {
	Status string `json:"status"`
	TaskID string `json:"task_id"`
}

func (x *runApp) say(r *run.Runner, status string, err error) error {
	if err != nil {
		return err
	}
	return x.out.Print(runOutcome{status, r.Task}, func(p *page) {
		if p.Linef("Run %s: %s", status, r.Task); status == run.Complete {
			p.Linef("Next: baton report\nNext: baton evidence bundle --tar --sign")
		}
	})
}

func (x *runApp) switchTo() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "switch TASK_ID",
		Short:   "Make another run the active one",
		Example: "  baton execute switch 2026-03-09-add-rate-limits-5e1f0a7c",
	}
	return x.command(cmd, func(ctx context.Context, r *run.Runner, args []string) error {
		if err := checkTaskID(args[0]); err != nil {
			return err
		}
		r.Task = args[0]
		return x.say(r, "active", r.Resume(ctx, false))
	})
}

func (x *runApp) complete() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "complete",
		Short:   "End a run whose phases have all passed, and restore the earlier preset",
		Example: "  baton execute complete",
	}
	return x.command(cmd, func(ctx context.Context, r *run.Runner, _ []string) error {
		if err := r.Complete(ctx); err != nil {
			return err
		}
		return x.say(r, run.Complete, saveReport(r.Engine.Workspace(), r.Task))
	})
}

func (x *runApp) fail() *cobra.Command {
	var phase int
	var reason string
	cmd := &cobra.Command{
		Use:     "fail",
		Short:   "End a run as failed",
		Long:    `Its preset stays until the run is cancelled.`,
		Example: "  baton execute fail --phase-id 2 --reason 'The schema cannot be migrated'",
	}
	cmd.Flags().IntVar(&phase, "phase-id", 0, "the `PHASE` that failed, by its number")
	cmd.Flags().StringVar(&reason, "reason", "the orchestrator gave it up", "the `TEXT` that says why, for the log")
	return x.command(cmd, func(ctx context.Context, r *run.Runner, _ []string) error {
		if phase != 0 {
			reason = fmt.Sprintf("%s, in phase %d", reason, phase)
		}
		return x.say(r, run.Failed, r.Fail(ctx, reason))
	})
}

func (x *runApp) cancel() *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use:     "cancel",
		Short:   "Give a run up, and restore the earlier preset",
		Long:    `The guard asks a person before an agent may.`,
		Example: "  baton execute cancel --reason 'Superseded by another plan'",
	}
	cmd.Flags().StringVar(&reason, "reason", "", "the `TEXT` that says why, for the log")
	return x.command(cmd, func(ctx context.Context, r *run.Runner, _ []string) error {
		return x.say(r, run.Cancelled, r.Cancel(ctx, reason))
	})
}
