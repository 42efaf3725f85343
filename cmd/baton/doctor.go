package main

import (
	"github.com/spf13/cobra"

	"baton/engine/doctor"
)

func newDoctor(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check that the hooks are installed, switched on and answering",
		Long: `It calls each hook as it is installed, looks for settings that switch hooks off, and checks the
policy and the log. The calls that the hooks are shown are neither run nor logged.
It exits 1 if there is a fault.`,
		Example: "  baton doctor\n  baton doctor --json",
		RunE: func(cmd *cobra.Command, _ []string) error {
			report := doctor.Examine(cmd.Context(), a.engineOptions())
			if err := a.out.Print(report, func(p *page) { renderDoctor(p, report) }); err != nil || report.Healthy {
				return err
			}
			return exitWith(exitFailed, nil)
		},
	}
}

func renderDoctor(p *page, report doctor.Report) {
	styles := map[doctor.Status]func(string) styled{doctor.OK: green, doctor.Note: dim, doctor.Warning: yellow, doctor.Fault: red}
	for _, check := range report.Checks {
		p.Linef("%-7s  %-8s  %s", styles[check.Status](string(check.Status)), check.Subject, check.Message)
		if check.Fix != "" {
			p.Linef("%19s%s %s", "", dim("fix:"), check.Fix)
		}
	}
	if report.Healthy {
		p.Linef("\n%s", green("No faults."))
	} else {
		p.Linef("\n%s", red("There are faults to mend."))
	}
}
