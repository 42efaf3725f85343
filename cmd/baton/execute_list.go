package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"baton/engine/run"
)

// listedRun is one line of execute list.
type listedRun struct {
	TaskID    string    `json:"task_id"`
	Summary   string    `json:"task_summary"`
	Status    string    `json:"status"`
	Active    bool      `json:"active"`
	Passed    int       `json:"phases_passed"`
	Phases    int       `json:"phases_total"`
	StartedAt time.Time `json:"started_at"`
}

func (x *runApp) list() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the project's runs", Example: "  baton execute list"}
	return x.command(cmd, func(_ context.Context, r *run.Runner, _ []string) error {
		store := run.NewStore(r.Engine.Workspace())
		runs, skipped := store.List()
		for _, err := range skipped {
			x.out.Warnf("%v", err)
		}
		listed, rows := []listedRun{}, [][]string{{"", "TASK", "STATUS", "PHASES", "SUMMARY"}}
		for _, s := range runs {
			line := listedRun{s.TaskID, s.Plan.Summary, s.Status, s.TaskID == store.Resolve(r.Task), len(s.Passed), len(s.Plan.Phases), s.StartedAt}
			mark := ""
			if line.Active {
				mark = "*"
			}
			listed, rows = append(listed, line), append(rows, []string{mark, line.TaskID, line.Status, fmt.Sprintf("%d/%d", line.Passed, line.Phases), line.Summary})
		}
		return x.out.Print(listed, func(p *page) {
			if len(listed) == 0 {
				p.Linef("No run has started.")
			} else {
				p.Table("", rows)
			}
		})
	})
}
