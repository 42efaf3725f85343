package main

import (
	"github.com/spf13/cobra"

	"baton/engine/audit"
)

func newComplianceRotate(a *app) *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:   "rotate",
		Short: "Start a new file of the audit log now",
		Long: "The current file is put by, with the chain unbroken. That happens by itself at 64 MB, or at the\n" +
			"size in " + audit.SizeVariable + " (such as 10MB; 0 for never).",
		Example: "  baton compliance rotate",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := a.checkLog(path); err != nil {
				return err
			}
			rotated, err := a.auditLog(path).Rotate(cmd.Context())
			if err != nil {
				return err
			}
			result := struct {
				Rotated bool   `json:"rotated"`
				Path    string `json:"path,omitempty"`
			}{rotated != "", rotated}
			return a.out.Print(result, func(p *page) {
				if result.Rotated {
					p.Linef("Rotated the log -> %s", a.workspace().Rel(rotated))
				} else {
					p.Linef("The log's current file has no entries — nothing to rotate.")
				}
			})
		},
	}
	addLogFlag(cmd, &path)
	return cmd
}
