package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"baton/bundle/evidence"
	"baton/bundle/signing"
	"baton/engine"
	"baton/engine/audit"
	"baton/engine/run"
	"baton/engine/workspace"
)

func newEvidence(a *app) *cobra.Command {
	cmd := group("evidence", "Bundle what agents did, and verify a bundle offline", newEvidenceBundle(a), newEvidenceVerify(a))
	cmd.Example = "  baton evidence bundle --since 7d --tar --sign\n  baton evidence verify bundle.tar.gz --key release.pub --require-signature"
	return cmd
}

// bundleFlags is the command line of baton evidence bundle.
type bundleFlags struct {
	output, log, packsDir, key string
	db                         string
	artifacts                  []string
	tar, sign                  bool
	period                     audit.Filter
}

func newEvidenceBundle(a *app) *cobra.Command {
	var f bundleFlags
	cmd := &cobra.Command{
		Use:   "bundle [TASK_ID]",
		Short: "Write the evidence of a task, or of a period",
		Long: `With no TASK_ID it takes the active run; --since and --until take all the work in a period. The
artifacts that packs require come from .claude/artifacts/TASK_ID/, .claude/artifacts/ or --artifact.`,
		Example: "  baton evidence bundle 2026-03-09-add-receipts-1a2b3c4d --tar --sign\n  baton evidence bundle --since 7d --artifact threat_model=docs/threats.md",
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.bundleEvidence(cmd.Context(), strings.Join(args, ""), f)
		},
	}
	flags := cmd.Flags()
	addOutPathFlag(cmd, &f.output, "put evidence/ in `FOLDER` (default .claude/team-context)")
	flags.BoolVar(&f.tar, "tar", false, "write one .tar.gz in place of a folder")
	flags.BoolVar(&f.sign, "sign", false, "sign with your default key, or your only one that may sign evidence")
	addSigningKeyFlag(cmd, &f.key, "the bundle")
	flags.StringArrayVar(&f.artifacts, "artifact", nil, "add a file as an artifact, as `ID=FILE` (repeatable)")
	addLogFlag(cmd, &f.log)
	flags.StringVar(&f.packsDir, "packs-dir", "", "also load the packs in `FOLDER`")
	flags.StringVar(&f.db, "db", "", "")
	flags.Lookup("db").Hidden = true // agent-baton's; it only picks an exit code
	a.ignoreFlag(flags, "soul-db", "baton signs with --key")
	addPeriodFlags(a, cmd, &f.period)
	return cmd
}

func (a *app) bundleEvidence(ctx context.Context, taskID string, f bundleFlags) error {
	ws := a.workspace()
	req, err := a.evidenceRequest(ws, taskID, f)
	if err != nil {
		return err
	}
	if !ws.Git && !ws.InUse() && f.log == "" {
		return withHint(badInput("%s is not in a project that has records", a.dir), "run this in the project, or name its log with --log")
	}
	db := cmp.Or(f.db, a.env["BATON_DB_PATH"])
	if db != "" {
		a.out.Notef("%s is not read: baton keeps runs and keys in files", db)
	}
	trust, err := signing.LoadTrust(new(workspace.Files), ws)
	if err != nil {
		return err
	}
	if f.sign || f.key != "" {
		if req.Signer, err = a.signer(ctx, ws, cmp.Or(f.key, a.keyring().Sole(ctx, signing.Evidence))); err != nil {
			return err
		}
		if key, err := trust.For(signing.Evidence).Key(req.Signer.ID); err != nil && key.Scope != nil {
			return withHint(err, "name another key with --key")
		}
	}
	opts := a.engineOptions()
	opts.Packs = req.Packs
	if req.Engine, err = engine.Load(ctx, opts); err != nil {
		return err
	}
	for _, problem := range req.Engine.Problems() {
		a.out.Warnf("%s", problem.Message)
	}
	written, err := evidence.Write(ctx, req)
	if _, noDB := os.Stat(a.abs(db)); errors.Is(err, evidence.ErrNothing) && noDB != nil {
		return exitWith(exitBadInput, err) // as agent-baton does without its database
	} else if err != nil {
		return err
	}
	checked := evidence.Verify(ctx, written.Path, evidence.Demands{Signers: trust, Witnesses: trust})
	for _, defect := range checked.Defects {
		written.Notes = append(written.Notes, fmt.Sprintf("the bundle does not verify in this project: %s: %s", defect.File, defect.Message))
	}
	for _, note := range written.Notes {
		a.out.Warnf("%s", note)
	}
	result := struct {
		evidence.Written
		Signer *signing.PublicKey `json:"signer"`
	}{Written: written}
	if req.Signer != nil {
		result.Signer = &req.Signer.PublicKey
	}
	return a.out.Print(result, func(p *page) {
		p.Linef("Evidence bundle written to: %s", filepath.Join(cmp.Or(f.output, req.Dir), "evidence", filepath.Base(written.Path)))
		if result.Signer != nil {
			p.Linef("Signed with the key %s", result.Signer)
		}
		if checked.OK && checked.Signed {
			p.Linef("Elsewhere, with a copy of .claude/trust.json: baton evidence verify %s --require-signature --key trust.json", filepath.Base(written.Path))
		}
	})
}

// evidenceRequest checks the command line.
func (a *app) evidenceRequest(ws *workspace.Workspace, taskID string, f bundleFlags) (evidence.Request, error) {
	period := evidence.Period{Since: f.period.Since, Until: f.period.Until}
	if period == (evidence.Period{}) {
		taskID = run.NewStore(ws).Resolve(taskID)
	}
	req := evidence.Request{
		Log: a.auditLog(f.log), TaskID: taskID, Period: period, Artifacts: map[string]string{}, Dir: a.abs(cmp.Or(f.output, ws.State())), Tar: f.tar,
	}
	if (taskID == "") == (period == evidence.Period{}) {
		return req, withHint(badInput("give either a task's id, or a period with --since and --until"), "baton execute list shows the tasks")
	}
	if err := checkTaskID(taskID); err != nil {
		return req, err
	}
	for _, named := range f.artifacts {
		id, file, _ := strings.Cut(named, "=")
		if _, twice := req.Artifacts[strings.ToLower(id)]; id == "" || file == "" || twice {
			return req, badInput("--artifact takes ID=FILE, once for each id, not %q", named)
		}
		req.Artifacts[strings.ToLower(id)] = a.abs(file)
	}
	if f.packsDir == "" || workspace.Resolve(a.abs(f.packsDir)) == ws.Claude("packs") {
		return req, nil
	}
	folders, err := os.ReadDir(a.abs(f.packsDir))
	if err != nil {
		return req, badInput("--packs-dir: %w", err)
	}
	for _, folder := range folders {
		dir := filepath.Join(a.abs(f.packsDir), folder.Name())
		if _, err := os.Stat(filepath.Join(dir, "pack.json")); err == nil {
			req.Packs = append(req.Packs, dir)
		}
	}
	return req, nil
}
