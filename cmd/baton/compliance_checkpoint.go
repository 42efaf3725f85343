package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"baton/bundle/checkpoint"
	"baton/bundle/signing"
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
				p.Linef("Signed a checkpoint of %d entries with the key %s -> %s", signed.Entries, signer.PublicKey, out)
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

// heldCheckpoint is what verify says of one checkpoint.
type heldCheckpoint struct {
	File string `json:"file"`
	audit.Mark
	CreatedAt string `json:"created_at"`
	SignedBy  string `json:"signed_by,omitempty"`
	// Refused says why the signature was not accepted.
	Refused string `json:"refused,omitempty"`
	hint    string
}

// openCheckpoints checks each file's signature against the project's trusted keys, or against keys alone.
func (a *app) openCheckpoints(ctx context.Context, files, keys []string) ([]heldCheckpoint, error) {
	if len(files) == 0 {
		if len(keys) > 0 {
			return nil, badInput("--key names the signer of a checkpoint; give --checkpoint FILE too")
		}
		return nil, nil
	}
	trust, err := a.trusted(ctx, a.workspace(), keys)
	if err != nil {
		return nil, err
	}
	held := make([]heldCheckpoint, len(files))
	for i, file := range files {
		raw, err := new(workspace.Files).Read(a.abs(file))
		if err != nil {
			return nil, badInput("the checkpoint cannot be read: %w", err)
		}
		c, err := checkpoint.Parse(file, raw)
		if err != nil {
			return nil, exitWith(exitBadInput, err)
		}
		held[i] = heldCheckpoint{File: file, Mark: c.Mark, CreatedAt: c.CreatedAt}
		switch key, err := c.Verify(trust); {
		case err == nil:
			held[i].SignedBy = key.String()
		case errors.Is(err, signing.ErrUntrusted):
			held[i].Refused, held[i].hint = err.Error(), "if you know whose key that is, give its public half with --key FILE, or run baton keys trust"
		default:
			held[i].Refused, held[i].hint = err.Error(), "this checkpoint proves nothing; use another"
		}
	}
	return held, nil
}

func newComplianceRotate(a *app) *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:   "rotate",
		Short: "Start a new file of the audit log now",
		Long: "The current file is put by, with the chain unbroken. That happens by itself at 64 MB, or at the\n" +
			"size in " + audit.SizeVariable + " (such as 10MB; 0 for never).",
		Example: "  baton compliance rotate",
		RunE: func(cmd *cobra.Command, _ []string) error {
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
