package main

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"baton/bundle/evidence"
	"baton/bundle/signing"
	"baton/engine/workspace"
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
			demands, err := a.evidenceTrust(cmd.Context(), workspace.Resolve(a.abs(args[0])), keys)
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
				return withHint(exitWith(exitFailed, nil), "get each signer's public key from its owner, and give it with --key FILE")
			}
			return exitWith(exitFailed, nil)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&keys, "key", nil, "trust the public `KEY`; as USE=KEY, for that use alone (repeatable)")
	flags.BoolVar(&requireSignature, "require-signature", false, "fail if the bundle is not signed")
	flags.BoolVar(&strict, "strict", false, "report only the first defect, and exit 1 also for what is no bundle")
	return cmd
}

// evidenceTrust returns whom the verifier trusts. Nothing inside the bundle has a say.
func (a *app) evidenceTrust(ctx context.Context, bundle string, refs []string) (evidence.Demands, error) {
	inside := func(path string) bool {
		rel, err := filepath.Rel(bundle, workspace.Resolve(path))
		return err == nil && filepath.IsLocal(rel)
	}
	ws := a.workspace()
	if inside(a.dir) {
		ws = workspace.Find(filepath.Dir(bundle), a.env)
	}
	trust, err := signing.LoadTrust(new(workspace.Files), ws)
	if err != nil || len(refs) == 0 {
		return evidence.Demands{Signers: trust, Witnesses: trust}, err
	}
	named := make([]signing.PublicKey, len(refs))
	for i, ref := range refs {
		var scope signing.Scope
		if uses, file, ok := strings.Cut(ref, "="); ok {
			if scope, err = signing.ParseScope(strings.Split(uses, ",")); err == nil {
				ref = file
			}
		}
		if named[i], err = a.keyring().Public(ctx, ref); err != nil {
			return evidence.Demands{}, err
		}
		if _, unread := new(workspace.Files).Read(a.abs(ref)); unread == nil && inside(a.abs(ref)) {
			return evidence.Demands{}, withHint(badInput("the key %s came with the bundle, so it proves nothing", ref), "get the public key from its owner")
		}
		named[i].Scope = scope
	}
	return evidence.Demands{Signers: trust.With(named...), Witnesses: trust.And(named...)}, nil
}

func drawEvidenceReport(p *page, r evidence.Report) {
	if r.Files > 0 {
		p.Linef("%s: %d files, %d log entries", r.TaskID, r.Files, r.Entries)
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
