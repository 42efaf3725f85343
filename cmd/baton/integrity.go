package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"baton/engine/config"
	"baton/engine/integrity"
	"baton/engine/workspace"
)

func newIntegrity(a *app) *cobra.Command {
	cmd := group("integrity", "Record the files that enforce policy, and find drift", newIntegrityRecord(a), newIntegrityVerify(a))
	cmd.Example = "  baton integrity record\n  baton integrity verify --require"
	return cmd
}

func newIntegrityRecord(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "record",
		Short: "Write the SHA-256 manifest of policies, packs, configuration and hook settings",
		Long: `It writes .claude/integrity.json from the files as they are now. From then on the hook denies all
but reads while a file differs from it. Nothing but this command refreshes it.`,
		Example: "  baton integrity record",
		RunE: func(cmd *cobra.Command, _ []string) error {
			ws := a.workspace()
			listed, err := config.LoadIntegrity(ws)
			if err != nil {
				return withHint(exitWith(exitBadInput, err), "mend the file first: it lists what else the manifest covers")
			}
			recording, err := integrity.Record(ws, listed)
			if err != nil {
				return fmt.Errorf("nothing was recorded: %w", err)
			}
			if err := a.logChange(cmd.Context(), ws, "integrity_recorded", recording); err != nil {
				return err
			}
			if err := recording.Write(ws); err != nil {
				return err
			}
			for _, notice := range recording.Notices {
				a.out.Notef("notice: %s", notice)
			}
			for _, warning := range recording.Warnings {
				a.out.Warnf("%s", warning)
			}
			return a.out.Print(recording, func(p *page) { drawRecording(p, recording) })
		},
	}
}

func drawRecording(p *page, r *integrity.Recording) {
	present := slices.DeleteFunc(slices.Collect(maps.Values(r.Files)), func(digest string) bool { return digest == integrity.Absent })
	p.Linef("Recorded %s: %d present, %d absent.", r.Manifest, len(present), len(r.Files)-len(present))
	for _, f := range r.Accepted {
		p.Linef("  accepted: %s (%s)", f.Path, f.Reason)
	}
	p.Linef("Commit it, so that each clone and CI can run: baton integrity verify --require")
}

func newIntegrityVerify(a *app) *cobra.Command {
	var require bool
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Report each file that differs from the manifest",
		Long: `A file can be modified, missing or unmanifested. It exits 1 on such drift, and 2 if the manifest is
corrupt or the check cannot run.`,
		Example: "  baton integrity verify\n  baton integrity verify --require --json",
		RunE: func(_ *cobra.Command, _ []string) error {
			ws := a.workspace()
			listed, err := config.LoadIntegrity(ws)
			if err != nil {
				a.out.Warnf("%v", err)
			}
			report, err := integrity.Check(new(workspace.Files), ws, listed)
			if err != nil {
				return withHint(exitWith(exitBadInput, err), "restore the file from git, or review the project's files and run baton integrity record")
			}
			report.OK = report.OK && (report.Recorded || !require)
			if err := a.out.Print(report, func(p *page) { drawDrift(p, report) }); err != nil || report.OK {
				return err
			}
			if !report.Recorded {
				return withHint(errors.New("--require was given, and there is no manifest"), "run baton integrity record, and commit %s", report.Manifest)
			}
			return withHint(errors.New("the files that enforce policy have drifted"), "restore them, or review each change and run baton integrity record")
		},
	}
	cmd.Flags().BoolVar(&require, "require", false, "fail if there is no manifest")
	return cmd
}

func drawDrift(p *page, report integrity.Report) {
	switch {
	case !report.Recorded:
		p.Linef("No manifest at %s, so nothing was checked.", report.Manifest)
	case report.OK:
		p.Linef("%s: all %d entries match %s.", green("OK"), report.Checked, report.Manifest)
	}
	for _, f := range report.Findings {
		p.Linef("%s  %s", red(string(f.Reason)), f.Path)
		p.Linef("  expected  %s", shownDigest(f.Expected))
		p.Linef("  actual    %s  %s", shownDigest(f.Actual), f.Error)
	}
}

// shownDigest keeps the word "missing" for the kind of drift alone.
func shownDigest(digest string) string {
	if digest == integrity.Absent {
		return "(none)"
	}
	return digest
}
