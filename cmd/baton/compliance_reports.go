package main

import (
	"errors"
	"io/fs"

	"github.com/spf13/cobra"

	"baton/engine/audit"
)

func newComplianceList(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the latest compliance reports",
		Example: "  baton compliance list --count 10",
	}
	listReportsByDefault(a, cmd)
	return cmd
}

// listReportsByDefault makes cmd list the reports, or show the one that --task-id names.
func listReportsByDefault(a *app, cmd *cobra.Command) {
	count := cmd.Flags().UintP("count", "n", 5, "show only the newest `N`; 0 for all")
	task := cmd.Flags().String("task-id", "", "show the report of `TASK_ID`")
	cmd.RunE = func(*cobra.Command, []string) error {
		if *task != "" {
			return a.showReport(*task)
		}
		tasks, err := audit.Reports(a.workspace())
		if err != nil {
			return err
		}
		tasks = newest(tasks, *count)
		return a.out.Print(tasks, func(p *page) {
			if len(tasks) == 0 {
				p.Linef("No compliance reports found. For the audit log, run: baton compliance log")
				return
			}
			p.Linef("Recent compliance reports (%d):", len(tasks))
			for _, task := range tasks {
				p.Linef("  %s", task)
			}
		})
	}
}

func newComplianceShow(a *app) *cobra.Command {
	var task string
	cmd := &cobra.Command{
		Use:     "show [TASK_ID]",
		Short:   "Print a task's compliance report",
		Example: "  baton compliance show 2026-03-09-add-receipts-1a2b3c4d",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 1 {
				task = args[0]
			}
			if task == "" {
				return withHint(badInput("baton compliance show needs TASK_ID"), "baton compliance list names them")
			}
			return a.showReport(task)
		},
	}
	cmd.Flags().StringVar(&task, "task-id", "", "the same as giving `TASK_ID` as the argument")
	return cmd
}

func (a *app) showReport(task string) error {
	report, err := audit.ReadReport(a.workspace(), task)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	result := struct {
		TaskID string `json:"task_id"`
		Found  bool   `json:"found"`
		Report string `json:"report"`
	}{task, err == nil, report}
	return a.out.Print(result, func(p *page) {
		if result.Found {
			p.Block(report)
		} else {
			p.Linef("No compliance report found for task %q. To see those that there are, run: baton compliance list", task)
		}
	})
}
