package main

import (
	"crypto/sha256"
	"fmt"
	"time"

	opa "github.com/open-policy-agent/opa/v1/version"
	"github.com/spf13/cobra"

	"baton/engine"
	"baton/engine/eval"
	"baton/engine/release"
)

type versionResult struct {
	release.Build
	OPA string `json:"opa"`
	// RegoDigest is that of the log's entries in a project with no Rego of its own and no packs.
	RegoDigest string `json:"rego_digest"`
}

// newVersion returns the version command, and gives the root its --version flag.
func newVersion(a *app, root *cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Name this build of baton",
		Long: `It gives the version and commit, the Go and OPA inside, the platform, and the digest of the
built-in policy.`,
		Example:     "  baton version\n  baton version --json",
		Annotations: map[string]string{needsNoFolder: "true"},
		RunE: func(*cobra.Command, []string) error {
			result := versionResult{release.Current(), opa.Version, builtinDigest()}
			return a.out.Print(result, result.render)
		},
	}
	asked, help := root.Flags().Bool("version", false, "name this build, as baton version does"), root.RunE
	root.RunE = func(root *cobra.Command, args []string) error {
		if *asked {
			return cmd.RunE(root, args)
		}
		return help(root, args)
	}
	return cmd
}

func builtinDigest() string {
	var modules []engine.Module
	for _, source := range eval.Builtin() {
		modules = append(modules, engine.Module{Name: source.Name, SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(source.Text)))})
	}
	return engine.DigestOf(modules)
}

func (r versionResult) render(p *page) {
	commit := "unknown: built without git's record of the source"
	if r.Commit != "" {
		commit = r.Commit + " of " + r.CommitTime.Format(time.DateOnly)
	}
	if r.Dirty {
		commit += ", with uncommitted changes"
	}
	p.Linef("baton %s", r.Version)
	p.Table("  ", [][]string{{"commit", commit}, {"go", r.Go}, {"opa", r.OPA}, {"platform", r.Platform}, {"policy", r.RegoDigest}})
}
