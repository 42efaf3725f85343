package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"baton/bundle/pack"
	"baton/bundle/signing"
	"baton/engine/workspace"
)

// bundleResult is what the commands of the pipeline say of a bundle.
type bundleResult struct {
	Name      string `json:"name"`
	Version   string `json:"version"`
	Digest    string `json:"digest"`
	File      string `json:"file,omitempty"`
	Signature string `json:"signature_file,omitempty"`
	Signer    string `json:"signer,omitempty"`
	SignerID  string `json:"signer_id,omitempty"`
}

func describeBundle(b *pack.Bundle, file string, signer signing.PublicKey) bundleResult {
	return bundleResult{Name: b.Name, Version: b.Info().Version, Digest: b.Digest(), File: file, Signer: signer.Name, SignerID: signer.ID}
}

// built reads a bundle that is given by its file, or by the pack that it was built from.
func (p *packsApp) built(typed string) (b *pack.Bundle, file string, err error) {
	if info, err := os.Stat(p.abs(typed)); err == nil && !info.IsDir() || strings.HasSuffix(typed, "gz") {
		b, err = pack.ReadBundle(p.abs(typed))
		return b, p.abs(typed), err
	}
	source, err := pack.Read(p.folder(typed))
	if err != nil {
		return nil, "", err
	}
	file = pack.BundlePath(p.workspace(), source)
	if b, err = pack.ReadBundle(file); err == nil && b.Changes(source) != "" {
		err = fmt.Errorf("%s has changed since it was built: %s", source.Name, b.Changes(source))
	}
	if err != nil {
		return nil, "", withHint(err, "run baton packs build %s, or name the bundle's file", typed)
	}
	return b, file, nil
}

func newPacksBuild(a *packsApp) *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:     "build [PACK]",
		Short:   "Test a pack, and make a reproducible OPA bundle of it",
		Long:    `PACK is a name or a folder; with none, it takes the project's only pack.`,
		Example: "  baton packs build payments",
		RunE: func(cmd *cobra.Command, args []string) error {
			typed, err := a.sole(cmd, args)
			if err != nil {
				return err
			}
			source, err := pack.Read(a.folder(typed))
			if err != nil {
				return err
			}
			file := a.abs(cmp.Or(output, pack.BundlePath(a.workspace(), source)))
			if info, err := os.Stat(file); err == nil && info.IsDir() || strings.HasPrefix(file, a.folder(typed)+string(os.PathSeparator)) {
				return badInput("--out must name a file outside the pack, such as dist/%s.tar.gz", source.Name)
			}
			b, warnings, err := source.Build(cmd.Context())
			for _, warning := range warnings {
				a.out.Warnf("%s", warning.Error())
			}
			if err == nil {
				err = b.Write(file)
			}
			if err != nil {
				return err
			}
			return a.out.Print(describeBundle(b, file, signing.PublicKey{}), func(p *page) {
				p.Linef("Built %s %s: %s", b.Name, b.Info().Version, file)
				p.Linef("Digest: %s", b.Digest())
				p.Linef("Next: baton packs sign %s", shellWord(cmp.Or(output, typed)))
			})
		},
	}
	addOutPathFlag(cmd, &output, "write the bundle to `FILE` (default dist/NAME-VERSION.tar.gz in the project)")
	return cmd
}

func newPacksSign(a *packsApp) *cobra.Command {
	var key string
	cmd := &cobra.Command{
		Use:   "sign [PACK|FILE]",
		Short: "Sign a built bundle, so that baton, OPA and cosign can each verify it",
		Long: `With no argument, it takes the project's only pack.
With no --key, it signs with your only key, or the one called default.`,
		Example: "  baton packs sign payments --key release\n  baton packs sign dist/payments-1.0.0.tar.gz --key env://SIGNING_KEY",
		RunE: func(cmd *cobra.Command, args []string) error {
			typed, err := a.sole(cmd, args)
			if err != nil {
				return err
			}
			b, file, err := a.built(typed)
			if err != nil {
				return err
			}
			signer, err := a.signer(cmd.Context(), a.workspace(), key)
			if err == nil {
				err = b.Sign(cmd.Context(), signer)
			}
			if err == nil {
				err = b.Write(file)
			}
			if err != nil {
				return err
			}
			result := describeBundle(b, file, signer.PublicKey)
			result.Signature = file + pack.SignatureSuffix
			return a.out.Print(result, func(p *page) {
				p.Linef("Signed %s with the key %s", file, signer.PublicKey)
				p.Linef("Signature: %s", result.Signature)
				p.Linef("Next: baton packs publish REGISTRY/PATH/%s %s", b.Name, shellWord(typed))
				a.drawHowToInstall(cmd.Context(), p, "Or, with no registry, in each project that is to use it:", signer.PublicKey, file)
			})
		},
	}
	addSigningKeyFlag(cmd, &key, "the bundle")
	return cmd
}

// drawHowToInstall gives the commands by which another project takes a pack from source.
func (p *packsApp) drawHowToInstall(ctx context.Context, page *page, heading string, signer signing.PublicKey, source string) {
	key := pack.Client{Workspace: p.workspace()}.Known(ctx, signer)
	page.Linef("%s", heading)
	page.Linef("  baton keys trust %s --use pack", shellWord(cmp.Or(key.PublicFile, "KEY.pub")))
	page.Linef("  baton packs install %s", shellWord(source))
}

func newPacksVerify(a *packsApp) *cobra.Command {
	var keys []string
	cmd := &cobra.Command{
		Use:   "verify [PACK|FILE|REF]",
		Short: "Check that a bundle is unaltered, and signed by a trusted key",
		Long: `With no argument, it takes the project's only pack.
A key that is revoked is never trusted, even with --key.`,
		Example: "  baton packs verify dist/payments-1.0.0.tar.gz\n  baton packs verify registry.example.com/packs/payments:1.0.0 --key release.pub",
	}
	client := a.registryFlags(cmd)
	cmd.Flags().StringArrayVar(&keys, "key", nil, "trust the public `KEY`, in place of the project's keys (repeatable)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		typed, err := a.sole(cmd, args)
		if err != nil {
			return err
		}
		trust, err := a.trusted(cmd.Context(), a.workspace(), keys)
		if err != nil {
			return err
		}
		b, file, err := a.built(typed)
		if source, _ := client().Locate(typed, a.dir); source.Kind == pack.Registry {
			b, _, err = client().Fetch(cmd.Context(), source)
		}
		if err != nil {
			return err
		}
		verdict := b.Verify(trust)
		if err := verdict.Err(); err != nil {
			return withHint(fmt.Errorf("%s does not verify: %w", typed, err), "%s", client().Advice(cmd.Context(), verdict))
		}
		return a.out.Print(describeBundle(b, file, verdict.Signer), func(p *page) {
			p.Linef("Verified %s %s, signed by %s", b.Name, b.Info().Version, verdict.Signer)
		})
	}
	return cmd
}

func newPacksPublish(a *packsApp) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "publish REF [PACK|FILE]",
		Short: "Upload a signed bundle to an OCI registry",
		Long: `With no tag, REF gets the pack's version. With no PACK or FILE, it takes the project's only pack,
or the one that REF ends in.`,
		Example: "  baton packs publish registry.example.com/packs/payments",
	}
	client := a.registryFlags(cmd)
	force := cmd.Flags().Bool("force", false, "replace a released version with other content")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		exists := func(typed string) bool { return workspace.Exists(a.folder(typed)) || workspace.Exists(a.abs(typed)) }
		if len(args) == 2 && exists(args[0]) && !exists(args[1]) {
			return withHint(badInput("the registry's reference comes first"), "baton packs publish %s %s", args[1], args[0])
		}
		names, err := a.chosen(args[1:])
		if err != nil {
			return err
		}
		if last, _, _ := strings.Cut(path.Base(args[0]), ":"); slices.Contains(names, last) {
			names = []string{last}
		}
		if len(names) != 1 {
			return withHint(badInput("it is not clear which pack to publish"), "name it: baton packs publish %s PACK", args[0])
		}
		b, file, err := a.built(names[0])
		if err != nil {
			return err
		}
		trust, err := signing.LoadTrust(new(workspace.Files), a.workspace())
		if err != nil {
			return err
		}
		verdict := b.Verify(trust)
		// A publisher need not install its own packs, so need not trust its own key.
		if err := verdict.Err(pack.Untrusted); err != nil {
			return withHint(fmt.Errorf("%s was not published: %w", file, err), "build it, and sign it with baton packs sign")
		}
		published, err := client().Publish(cmd.Context(), args[0], b, *force)
		if err != nil {
			return err
		}
		if published.Replaced != "" {
			a.out.Warnf("%s held another bundle until now; projects that pinned that one keep it until they update", published.Ref)
		}
		return a.out.Print(struct {
			bundleResult
			pack.Published
		}{describeBundle(b, file, verdict.Signer), published}, func(p *page) {
			p.Linef("Published %s %s to %s", b.Name, b.Info().Version, published.Ref)
			p.Linef("Manifest: %s", published.Manifest)
			a.drawHowToInstall(cmd.Context(), p, "In each project that is to use it:", verdict.Signer, published.Ref)
		})
	}
	return cmd
}
