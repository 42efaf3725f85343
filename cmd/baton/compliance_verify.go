package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"baton/bundle/checkpoint"
	"baton/bundle/signing"
	"baton/engine/audit"
	"baton/engine/workspace"
)

// verification is the result of compliance verify. It is Intact only if every checkpoint was accepted too.
type verification struct {
	audit.Report
	Checkpoints []heldCheckpoint `json:"checkpoints,omitempty"`
}

func newComplianceVerify(a *app) *cobra.Command {
	var (
		path        string
		files, keys []string
	)
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check the audit log's hash chain",
		Long: `It follows the chain through the rotated files, and exits 1 with the first bad line.
With --checkpoint, the log must also begin with exactly the entries that a trusted key signed.`,
		Example: "  baton compliance verify\n  baton compliance verify --log backup.jsonl --json\n" +
			"  baton compliance verify --checkpoint checkpoint.json --key release.pub",
		RunE: func(cmd *cobra.Command, _ []string) error {
			held, err := a.openCheckpoints(cmd.Context(), files, keys)
			if err != nil {
				return err
			}
			var marks []audit.Mark
			var hint string
			for _, c := range held {
				if hint = cmp.Or(hint, c.hint); c.Refused == "" {
					marks = append(marks, c.Mark)
				}
			}
			log := a.auditLog(path)
			report, err := a.verifyLog(cmd.Context(), log, marks)
			if err != nil {
				return err
			}
			name := a.workspace().Rel(log.Path())
			if report.Fault != nil {
				hint = faultHint(report, name)
			}
			result := verification{report, held}
			result.Intact = report.Intact && len(marks) == len(held)
			if err := a.out.Print(result, func(p *page) { drawChain(p, result, name) }); err != nil || result.Intact {
				return err
			}
			return withHint(exitWith(exitFailed, nil), "%s", hint)
		},
	}
	addLogFlag(cmd, &path)
	cmd.Flags().StringArrayVar(&files, "checkpoint", nil, "hold the log to the signed checkpoint in `FILE` (repeatable)")
	cmd.Flags().StringArrayVar(&keys, "key", nil, "trust the public `KEY`, in place of the project's keys (repeatable)")
	return cmd
}

// verifyLog verifies with a progress bar.
func (a *app) verifyLog(ctx context.Context, log audit.Log, marks []audit.Mark) (audit.Report, error) {
	if err := log.SizeError(); err != nil {
		a.out.Warnf("%v", err)
	}
	bar := &progressBar{out: a.out, label: "Verifying"}
	defer bar.clear()
	report, err := log.VerifyWith(ctx, audit.VerifyOptions{Marks: marks, Progress: bar.update})
	if err != nil {
		err = fmt.Errorf("the audit log could not be verified: %w", err)
	}
	return report, err
}

func drawChain(p *page, v verification, name string) {
	switch {
	case v.Fault != nil:
		p.Linef("%s", red(v.Fault.Error()))
		if v.Fault.File != "" {
			p.Linef("That is line %d of %s.", v.Fault.FileLine, v.Fault.File)
		}
	case !v.Intact:
	case v.Missing:
		p.Linef("No audit log at %s — nothing to verify.", name)
	default:
		p.Linef("%s — %d entries verified.", green("Chain intact"), v.Entries)
	}
	for _, c := range v.Checkpoints {
		if c.Refused != "" {
			p.Linef("%s %s: %s", red("Checkpoint refused:"), c.File, c.Refused)
		} else if v.Fault == nil {
			p.Linef("%s — the first %d entries are those that %s signed at %s.", green("Checkpoint holds"), c.Entries, c.SignedBy, c.CreatedAt)
		}
	}
	for _, line := range v.Torn {
		p.Linef("%s line %d is torn: a write was cut short. It is kept, and is not an entry.", yellow("Note:"), line)
	}
	if v.NoCurrent {
		p.Linef("%s there are rotated files but no %s: a rotation was interrupted, or that file was removed.", yellow("Note:"), name)
	}
}

func faultHint(report audit.Report, name string) string {
	switch kind := report.Fault.Kind; {
	case kind == audit.Unhashed && report.Entries == 0:
		return "if this log is from before entries were hashed, run: baton compliance rechain"
	case kind == audit.Truncated || kind == audit.Rewritten:
		return fmt.Sprintf("if the checkpoint is this log's, compare %s with a backup", name)
	case kind == audit.Detached:
		return fmt.Sprintf("put every rotated file back beside %s, under its own name", name)
	}
	return fmt.Sprintf("the %d entries before that line link up; compare %s with a backup", report.Entries, name)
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
