package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"baton/engine/person"
	"baton/engine/plan"
	"baton/engine/plan/planner"
	"baton/engine/workspace"
)

type planEditFlags struct {
	planner.Edits
	file                                string
	dryRun                              bool
	phases, phaseAgents                 []string
	agents, descriptions, models, files trailingFlag
}

func newPlanEdit(a *app) *cobra.Command {
	var f planEditFlags
	cmd := &cobra.Command{
		Use:   "plan-edit",
		Short: "Change the saved plan, and validate it again",
		Example: `  baton plan-edit --swap-agent 1.1 frontend-engineer
  baton plan-edit --add-phase Review --add-agent security-reviewer
  baton plan-edit --set-risk LOW --justification "The token is the parser's"`,
		Args: func(_ *cobra.Command, args []string) error { return f.parse(args) },
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd.Context(), a) },
	}
	flags := cmd.Flags()
	f.agents.declare(cmd, "swap-agent", "give a step to another agent, as `STEP AGENT` (repeatable)")
	f.descriptions.declare(cmd, "set-description", "say what a step does, as `STEP TEXT` (repeatable)")
	f.models.declare(cmd, "set-model", "set a step's model, as `STEP MODEL` (repeatable)")
	f.files.declare(cmd, "set-files", "set what a step may write, from the project's root, as `STEP PATHS` (repeatable)")
	flags.StringVar(&f.Risk, "set-risk", "", "set the risk to `TIER`: LOW, MEDIUM, HIGH or CRITICAL")
	flags.StringVar(&f.Justification, "justification", "", "the `TEXT` that says why a lower risk is right, for the log")
	flags.StringVar(&f.Type, "set-type", "", "set the task's `TYPE`; the phases stay")
	flags.StringVar(&f.Complexity, "set-complexity", "", "set the task's `COMPLEXITY`: light, medium or heavy; the phases stay")
	flags.StringArrayVar(&f.phases, "add-phase", nil, "add a phase called `NAME` (repeatable)")
	flags.StringArrayVar(&f.phaseAgents, "add-agent", nil, "the `AGENT` of each added phase, in order (repeatable)")
	flags.IntSliceVar(&f.RemovePhases, "remove-phase", nil, "remove `PHASE`, by its number (repeatable)")
	flags.StringVar(&f.file, "plan", "", "edit the plan in `FILE`, not the one that was saved last")
	flags.BoolVar(&f.dryRun, "dry-run", false, "show the result, and write nothing")
	return cmd
}

// parse pairs each flag of two values with its second, and each added phase with its agent.
func (f *planEditFlags) parse(args []string) error {
	var problems []error
	taken := map[int]bool{}
	pairs := func(flag trailingFlag) (changes []planner.StepValue) {
		for _, use := range flag.uses {
			if use.next >= len(args) || taken[use.next] {
				problems = append(problems, fmt.Errorf("--%s %s needs a second value", flag.name, use.value))
				continue
			}
			taken[use.next] = true
			changes = append(changes, planner.StepValue{Step: use.value, Value: args[use.next]})
		}
		return changes
	}
	f.Agents, f.Descriptions, f.Models, f.Files = pairs(f.agents), pairs(f.descriptions), pairs(f.models), pairs(f.files)
	for i, arg := range args {
		if !taken[i] {
			problems = append(problems, fmt.Errorf("%q belongs to no flag; put a value of several words in quotes", arg))
		}
	}
	for i, name := range f.phases {
		f.AddPhases = append(f.AddPhases, planner.NewPhase{Name: name})
		if i < len(f.phaseAgents) {
			f.AddPhases[i].Agent = f.phaseAgents[i]
		}
	}
	for _, agent := range f.phaseAgents[min(len(f.phases), len(f.phaseAgents)):] {
		problems = append(problems, fmt.Errorf("--add-agent %s needs an --add-phase NAME to work in", agent))
	}
	if len(problems) > 0 {
		return exitWith(exitBadInput, errors.Join(problems...))
	}
	if len(args)+len(f.AddPhases)+len(f.RemovePhases) == 0 && f.Risk+f.Type+f.Complexity == "" {
		return withHint(badInput("there is nothing to change"), "baton plan-edit --help lists the edits")
	}
	return nil
}

func (f *planEditFlags) run(ctx context.Context, a *app) error {
	e, err := a.engine(ctx)
	if err != nil {
		return err
	}
	ws, store := e.Workspace(), plan.NewStore(e.Workspace())
	path := a.abs(cmp.Or(f.file, store.Path("")))
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return withHint(fmt.Errorf("%w at %s", plan.ErrNoPlan, ws.Rel(path)), "make one with: baton plan 'TASK' --save")
	}
	if !f.dryRun {
		unlock, err := workspace.Lock(ctx, ws.State("plan-edit.lock"))
		if err != nil {
			return err
		}
		defer unlock()
	}
	p, err := store.Read(path)
	if err != nil {
		return err
	}
	if p.TaskID != "" && store.Started(p.TaskID) {
		return withHint(fmt.Errorf("the run of %s has started, so its plan cannot be edited", p.TaskID), "use baton execute amend, or save a new plan")
	}
	f.Now = a.now()
	result, err := planner.Edit(ctx, e, p, f.Edits)
	if err != nil {
		return a.planError(err)
	}
	a.warnOfPlan(result.Plan)
	done := "Dry run: nothing was written."
	if !f.dryRun {
		if err := result.LogLowering(ctx, ws, person.Name(a.env)); err != nil {
			return fmt.Errorf("the risk stays, because the justification could not be logged: %w", err)
		}
		if err := store.Rewrite(ctx, path, result.Plan); err != nil {
			return err
		}
		if workspace.Resolve(path) == store.Path("") {
			if err := a.noteSaved(ctx, e, result.Plan); err != nil {
				return err
			}
		}
		done = "Plan updated: " + ws.Rel(path)
	}
	return a.out.Print(result.Plan, func(pg *page) {
		drawPlan(pg, result.Plan, false)
		drawPlanSummary(pg, result.Plan)
		pg.Linef("%s", done)
	})
}
