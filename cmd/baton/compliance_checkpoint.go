package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"baton/bundle/checkpoint"
	"baton/engine/audit"
	"baton/engine/workspace"
)

func newComplianceCheckpoint(a *app) *cobra.Command {
	var path, key, out string
	cmd := &cobra.Command{
		Use:   "checkpoint",
		Short: "Sign the audit log's length and head, to keep elsewhere",
		Long: `It verifies the log first. Keep the checkpoint where whoever can change the log cannot:
baton compliance verify --checkpoint then shows a dropped tail, a deleted log or a full rewrite.
With no --key, it signs with your only key, or the one called default.`,
		Example: "  baton compliance checkpoint --out /mnt/records/app.checkpoint.json\n  baton compliance checkpoint --key release > checkpoint.json",
		RunE: func(cmd *cobra.Command, _ []string) error {
			replaced, err := a.replacedCheckpoint(out)
			if err != nil {
				return err
			}
			signer, err := a.signer(cmd.Context(), a.workspace(), key)
			if err != nil {
				return err
			}
			mark, err := a.markToSign(cmd.Context(), a.auditLog(path), replaced)
			if err != nil {
				return err
			}
			signed, err := checkpoint.Sign(cmd.Context(), signer, mark, a.now())
			if err != nil {
				return err
			}
			if toStdout(out) {
				return a.out.PrintJSON(signed)
			}
			if err := workspace.WriteJSON(a.abs(out), signed); err != nil {
				return err
			}
			return a.out.Print(signed, func(p *page) {
				p.Linef("Signed a checkpoint of %s with the key %s -> %s", counted(signed.Entries, "entry"), signer.PublicKey, out)
				p.Linef("Keep it off this machine. To hold the log to it: baton compliance verify --checkpoint %s", out)
			})
		},
	}
	addLogFlag(cmd, &path)
	addSigningKeyFlag(cmd, &key, "the checkpoint")
	addOutFlag(cmd, &out, "write the checkpoint to `FILE`, not to stdout")
	return cmd
}

// replacedCheckpoint returns the mark of the checkpoint that writing to out would replace.
func (a *app) replacedCheckpoint(out string) ([]audit.Mark, error) {
	if toStdout(out) {
		return nil, nil
	}
	raw, err := new(workspace.Files).Read(a.abs(out))
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(raw) == 0 {
		return nil, nil
	} else if err != nil {
		return nil, exitWith(exitBadInput, err)
	}
	old, err := checkpoint.Parse(out, raw)
	if err != nil {
		return nil, withHint(badInput("%s exists, and is not a checkpoint that this baton can replace", out), "name another file")
	}
	return []audit.Mark{old.Mark}, nil
}

// markToSign refuses a log that is empty, broken, or at odds with the checkpoint that the new one replaces.
func (a *app) markToSign(ctx context.Context, log audit.Log, replaced []audit.Mark) (audit.Mark, error) {
	report, err := a.verifyLog(ctx, log, replaced)
	name := a.workspace().Rel(log.Path())
	switch {
	case err != nil:
	case report.Fault != nil:
		err = withHint(fmt.Errorf("nothing was signed. %w", report.Fault), "%s", faultHint(report, name))
	case report.Entries == 0:
		err = withHint(fmt.Errorf("nothing was signed: %s has no entries yet", name), "the hooks write it; baton doctor shows whether they are at work")
	}
	return report.Mark(), err
}
