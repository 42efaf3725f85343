package main

import (
	"github.com/spf13/cobra"

	"baton/engine/audit"
	"baton/engine/workspace"
)

func newCompliance(a *app) *cobra.Command {
	cmd := group("compliance", "Read, verify and export the audit log",
		newComplianceVerify(a), newComplianceLog(a), newComplianceCheckpoint(a), newComplianceRotate(a),
		newComplianceExport(a), newComplianceRechain(a), newComplianceList(a), newComplianceShow(a))
	cmd.Long = "Alone, it lists the reports of finished tasks, as baton compliance list does."
	cmd.Example = "  baton compliance verify\n  baton compliance log --decision deny"
	listReportsByDefault(a, cmd)
	return cmd
}

// auditLog returns the log that --log names, or else the project's.
func (a *app) auditLog(path string) audit.Log {
	if path == "" {
		return audit.Open(a.workspace())
	}
	return audit.At(a.abs(path), a.env)
}

// checkLog refuses a --log that names no log, which would pass for an empty one.
func (a *app) checkLog(path string) error {
	if path == "" || workspace.Exists(a.abs(path)) {
		return nil
	}
	for _, err := range a.auditLog(path).Records() {
		return err // it has rotated files
	}
	return withHint(badInput("there is no audit log at %s", path), "check the path, or leave --log out for the project's own")
}

// spareLog refuses an --out that would overwrite the audit log.
func (a *app) spareLog(log audit.Log, out string) error {
	if !toStdout(out) && log.Owns(a.abs(out)) {
		return withHint(badInput("%s is the audit log itself", out), "name another file")
	}
	return nil
}
