package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"baton/engine/audit"
	"baton/engine/report"
	"baton/engine/run"
	"baton/engine/workspace"
)

// reportFlags is the command line of baton report.
type reportFlags struct {
	taskID, out string
	html        bool
	period      audit.Filter
}

func newReport(a *app) *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "report [TASK_ID]",
		Short: "Write a run's pull request text, or a web page of what the agents did",
		Long: `The text is Markdown: the goal, the plan, the steps with their commits, the evidence, verdicts,
approvals, overrides and advice. The page also takes a period, and needs no plan. With no --out, it
goes to .claude/team-context/report.html if stdout is a terminal or --json is given.`,
		Example: `  baton report
  baton report | gh pr create --title 'Mask names' --body-file -
  baton report --html --out report.html
  baton report --html --since 7d > week.html`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && f.taskID != "" && f.taskID != args[0] {
				return badInput("two tasks are named, %q and %q; name one", args[0], f.taskID)
			}
			f.taskID = cmp.Or(append(args, f.taskID)...)
			if err := checkTaskID(f.taskID); err != nil {
				return err
			}
			if err := a.spareLog(audit.Open(a.workspace()), f.out); err != nil {
				return err
			}
			if f.html {
				return a.writePage(cmd.Context(), f)
			}
			return a.writeReport(f)
		},
	}
	addTaskFlag(cmd, &f.taskID)
	addOutFlag(cmd, &f.out, "write to `FILE`, not to stdout")
	cmd.Flags().BoolVar(&f.html, "html", false, "make one self-contained web page, for a task or a period")
	addPeriodFlags(a, cmd, &f.period)
	return cmd
}

// ranged reports whether a period is given.
func (f reportFlags) ranged() bool { return !f.period.Since.IsZero() || !f.period.Until.IsZero() }

func (a *app) writeReport(f reportFlags) error {
	if f.ranged() {
		return withHint(badInput("--since and --until need --html"), "add --html for a page of that period")
	}
	state, err := run.NewStore(a.workspace()).Load(f.taskID)
	if errors.Is(err, run.ErrNoRun) {
		return withHint(err, "%s\nfor work with no plan, baton log and baton report --html show what the agents did", noRunHint)
	} else if err != nil {
		return err
	}
	r := report.Of(state)
	if toStdout(f.out) {
		return a.out.Print(r, func(p *page) { p.Block(r.Markdown()) })
	}
	if err := workspace.WriteFile(a.abs(f.out), []byte(r.Markdown()), 0o644); err != nil {
		return err
	}
	return a.out.Print(r, func(p *page) { p.Linef("Report written to %s", f.out) })
}

// saveReport keeps the report of a run that is complete, for baton compliance to show.
func saveReport(ws *workspace.Workspace, taskID string) error {
	state, err := run.NewStore(ws).Load(taskID)
	if err != nil {
		return err
	}
	return audit.SaveReport(ws, state.TaskID, report.Of(state).Markdown())
}
