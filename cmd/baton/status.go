package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"baton/engine/run"
)

func newStatus(a *app) *cobra.Command {
	cmd := (&runApp{app: a}).status()
	cmd.Example = "  baton status\n  baton status --json"
	return cmd
}

func (x *runApp) status() *cobra.Command {
	cmd := &cobra.Command{Use: "status", Short: "Show where the run stands", Example: "  baton execute status"}
	return x.command(cmd, func(ctx context.Context, r *run.Runner, _ []string) error {
		standing, err := r.Status(ctx)
		if errors.Is(err, run.ErrNoRun) && run.NewStore(r.Engine.Workspace()).Resolve(r.Task) == "" {
			return x.out.Print(runOutcome{Status: "no_active_execution"}, func(p *page) {
				p.Linef("No run has started. Save a plan with baton plan 'TASK' --save, then run baton execute start.")
				p.Linef("To see what the agents have done, run baton log.")
			})
		}
		if err != nil {
			return err
		}
		return x.out.Print(standing, func(p *page) { drawStanding(p, standing) })
	})
}

func drawStanding(p *page, s *run.Standing) {
	p.Linef("Task:    %s\n         %s", s.TaskID, s.Summary)
	p.Linef("Status:  %s", bold(s.Status))
	p.Linef("Run:     %s | Risk: %s | Preset: %s", s.RunID, s.Risk, s.Preset)
	p.Linef("Steps:   %d/%d | Gates: %d passed, %d failed | Tokens: %d", s.StepsComplete, s.StepsTotal, s.GatesPassed, s.GatesFailed, s.Tokens)
	verdicts := map[string]string{}
	for _, v := range s.Verdicts {
		verdicts[v.Step] = fmt.Sprintf("%s (%s)", v.Verdict, attribution(v))
	}
	for _, phase := range s.Phases {
		switch {
		case phase.Passed:
			p.Linef("\nPhase %d: %s (%s)", phase.ID, phase.Name, green("passed"))
		case phase.Gate == "fail":
			p.Linef("\nPhase %d: %s (%s)", phase.ID, phase.Name, red("gate failed"))
		default:
			p.Linef("\nPhase %d: %s", phase.ID, phase.Name)
		}
		var rows [][]string
		for _, step := range phase.Steps {
			rows = append(rows, []string{step.ID, step.Agent, step.Status, cmp.Or(verdicts[step.ID], step.Holder, fmt.Sprintf("%.12s", step.Commit))})
		}
		p.Table("  ", rows)
	}
	p.Linef("")
	for _, a := range s.Approvals {
		if a.Result == "" {
			p.Linef("Approval of phase %d: %s; %s asked", a.Phase, yellow("pending"), a.Requester)
		} else if a.Decider != "" {
			p.Linef("Approval of phase %d: %s, by %s; %s asked", a.Phase, a.Result, a.Decider, a.Requester)
		}
	}
	for _, o := range s.Overrides {
		p.Linef("Override of the %s in phase %d, by %s: %s", o.What, o.Phase, o.Actor, o.Justification)
	}
	for _, concern := range s.Concerns {
		p.Linef("Concern: %s", concern)
	}
	for _, id := range s.Unowned {
		p.Linef("Obligation %s has no owner.", id)
	}
	if n := len(s.Goals); n > 0 {
		p.Linef("Goal met: %t (%s)", s.Goals[n-1].Met, s.Goals[n-1].Reason)
	}
	drawAdvice(p, s.Advice)
	p.Linef("Now: %s", s.Action.Message)
	drawTail(p, s.Action)
}
