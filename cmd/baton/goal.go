package main

import (
	"strings"

	"github.com/spf13/cobra"
)

func newGoal(a *app) *cobra.Command {
	var f planFlags
	cmd := &cobra.Command{
		Use:     "goal CONDITION",
		Short:   "Plan against a condition that must hold before the run ends, and save the plan",
		Example: `  baton goal 'The importer reads CRLF files' --max-amend-cycles 2`,
		Args:    f.checkArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			f.Goal, f.save = strings.TrimSpace(f.Task), !f.dryRun
			return f.run(cmd.Context(), a)
		},
	}
	f.declare(cmd)
	cmd.Flags().Bool("no-execute", false, "")
	cmd.Flag("no-execute").Hidden = true // agent-baton's flag for what always holds: a goal is only planned here
	return cmd
}
