package main

import (
	"slices"

	"github.com/spf13/cobra"

	"baton/bundle/evidence"
	"baton/bundle/signing"
)

func newEvidenceVerify(a *app) *cobra.Command {
	var keys []string
	var strict, requireSignature bool
	cmd := &cobra.Command{
		Use:   "verify PATH",
		Short: "Check a bundle's files, chain and signatures, with no network",
		Long: `PATH is a bundle's folder or .tar.gz. Keys come from --key and the project's trust file, never from
the bundle; with --key, one of those keys must have signed a signed bundle. USE is as in baton keys
trust --use. It lists every defect, and exits 1 if there is one and 2 if PATH is no bundle.`,
		Example: "  baton evidence verify bundle.tar.gz --require-signature --key release.pub --key verdict:auditor=auditor.pub",
		RunE: func(cmd *cobra.Command, args []string) error {
			demands, err := evidence.Trusting(cmd.Context(), a.keyring(), a.abs(args[0]), keys)
			if err != nil {
				return exitWith(exitBadInput, err)
			}
			demands.RequireSignature = requireSignature
			report := evidence.Verify(cmd.Context(), a.abs(args[0]), demands)
			if report.OK && !report.Signed && len(keys) > 0 {
				report.Warnings = append(report.Warnings, evidence.Finding{Cause: evidence.Unsigned, File: args[0], Message: "it is unsigned; --require-signature refuses that"})
			}
			if strict && !report.OK {
				report.Defects = report.Defects[:1]
			}
			switch err := a.out.Print(report, func(p *page) { drawEvidenceReport(p, report) }); {
			case err != nil || report.OK:
				return err
			case report.Defects[0].Cause == evidence.Unusable && !strict:
				return exitWith(exitBadInput, nil)
			case slices.ContainsFunc(report.Defects, func(f evidence.Finding) bool { return f.Cause == evidence.Untrusted }):
				return withHint(exitWith(exitFailed, nil), "get each signer's public key from its owner, and give it with --key FILE; or give a copy of the project's trust.json")
			}
			return exitWith(exitFailed, nil)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&keys, "key", nil, "trust the public `KEY`, or those of a trust.json; as USE=KEY, for that use alone (repeatable)")
	flags.BoolVar(&requireSignature, "require-signature", false, "fail if the bundle is not signed")
	flags.BoolVar(&strict, "strict", false, "report only the first defect, and exit 1 also for what is no bundle")
	return cmd
}

func drawEvidenceReport(p *page, r evidence.Report) {
	if r.Files > 0 {
		p.Linef("%s: %d files, %d log entries", r.TaskID, r.Files, r.Entries)
	}
	if r.OK {
		drawWork(p, r)
	}
	for _, s := range r.Signatures {
		p.Linef("  The key %s signed %s", signing.PublicKey{Name: s.KeyName, ID: s.KeyID}, s.Of)
	}
	for _, f := range r.Defects {
		p.Linef("  %s %s: %s", red("[ERROR]"), f.File, f.Message)
	}
	for _, f := range r.Warnings {
		p.Linef("  %s %s: %s", yellow("[WARNING]"), f.File, f.Message)
	}
	if r.OtherRego > 0 {
		p.Linef("  %s", evidence.RegoChange(r.OtherRego))
	}
	if r.OK && !r.Signed {
		p.Linef("  Not signed: its parts agree, but whoever held it could have rewritten them all.")
	}
	switch {
	case !r.OK:
		p.Linef("%s", red("Bundle FAILED verification."))
	case len(r.Warnings) > 0:
		p.Linef("%s", yellow("Bundle OK (with warnings)."))
	default:
		p.Linef("%s", green("Bundle OK — all checks passed."))
	}
}

// drawWork says what a bundle that holds shows of the work, which its holding does not.
func drawWork(p *page, r evidence.Report) {
	if r.Status != "" {
		p.Linef("  The run is %s.", r.Status)
	}
	for _, c := range r.Changes {
		p.Linef("  Files changed since %.12s: %d. change.json has their ids in git.", c.Base, len(c.Files))
	}
	for _, verdict := range r.Unattributed {
		p.Linef("  Unattributed: %s", verdict)
	}
	for _, approval := range r.UnsignedApprovals {
		p.Linef("  Unsigned: %s", approval)
	}
}
