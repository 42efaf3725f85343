package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"baton/bundle/pack"
	"baton/bundle/signing"
	"baton/engine/audit"
)

const eventPackRemoved = "pack_removed"

// registryFlags adds the flags of a command that reaches a registry, and returns what makes its client.
func (p *packsApp) registryFlags(cmd *cobra.Command) func() pack.Client {
	var client pack.Client
	cmd.Flags().BoolVar(&client.PlainHTTP, "plain-http", false, "reach the registry without TLS, as is always done on loopback")
	addTimeoutFlag(cmd, &client.Timeout, "give up on a registry that is silent for `DURATION` (default "+pack.DefaultTimeout.String()+")")
	return func() pack.Client {
		last := p.now()
		client.Workspace = p.workspace()
		client.Progress = func(done, total int64) {
			if now := p.now(); now.Sub(last) >= time.Second {
				last = now
				p.out.Notef("transferred %d of %d KiB", done>>10, total>>10)
			}
		}
		return client
	}
}

// installerFlags adds the flags that install and update share, and returns what makes their installer.
func (p *packsApp) installerFlags(cmd *cobra.Command) func() *pack.Installer {
	client := p.registryFlags(cmd)
	force := cmd.Flags().Bool("force", false, "replace local work on the pack, keeping a copy of it")
	allowed := map[pack.Check]*bool{}
	for check, what := range map[pack.Check]string{
		pack.Unsigned:  "that has no signature",
		pack.Altered:   "that does not match its signature",
		pack.Untrusted: "whose signer the project does not trust",
		pack.Revoked:   "whose signer has been revoked",
		pack.Downgrade: "that is older than the installed one",
	} {
		allowed[check] = cmd.Flags().Bool("allow-"+string(check), false, "take a pack "+what+" (logged)")
	}
	return func() *pack.Installer {
		in := &pack.Installer{Client: client(), Force: *force, Record: p.recorder(cmd.Context(), audit.EventPackInstalled)}
		for check, set := range allowed {
			if *set {
				in.Waive = append(in.Waive, check)
			}
		}
		return in
	}
}

func (p *packsApp) recorder(ctx context.Context, event string) func(pack.Change) error {
	return func(change pack.Change) error {
		details := struct {
			pack.Change
			Flags []string `json:"flags,omitempty"`
		}{Change: change}
		for _, check := range change.Waived {
			details.Flags = append(details.Flags, "--allow-"+string(check))
		}
		return p.logChange(ctx, p.workspace(), event, details)
	}
}

// changeEach goes on past a pack that fails, and prints what was done to the others.
func (p *packsApp) changeEach(subjects []string, change func(string) (pack.Change, error)) error {
	changes, errs := []pack.Change{}, []error{}
	for _, subject := range subjects {
		if c, err := change(subject); err != nil {
			errs = append(errs, err)
		} else {
			changes = append(changes, c)
		}
	}
	errs = append(errs, p.out.Print(changes, func(page *page) {
		if len(subjects) == 0 {
			page.Linef("The lock file pins no packs. baton packs list --available shows the first-party ones.")
		}
		for _, c := range changes {
			drawPackChange(page, c)
		}
	}))
	for _, c := range changes {
		for _, warning := range c.Warnings {
			p.out.Warnf("%s", warning)
		}
		for _, check := range c.Waived {
			p.out.Warnf("%s was let through by --allow-%s; that is in the audit log", c.Name, check)
		}
	}
	if len(changes) > 0 {
		p.noteDrift(p.workspace())
	}
	return errors.Join(errs...)
}

func drawPackChange(p *page, c pack.Change) {
	from := "from " + c.Source.String()
	if c.SignerID != "" {
		from += fmt.Sprintf(", signed by %s", signing.PublicKey{Name: c.Signer, ID: c.SignerID})
	}
	switch c.Action {
	case "installed":
		p.Linef("Installed %s %s, %s", c.Name, c.Version, from)
	case "restored":
		p.Linef("Restored %s %s, %s", c.Name, c.Version, from)
	case "updated":
		p.Linef("Installed %s %s in place of %s, %s", c.Name, c.Version, c.Previous, from)
	case "unchanged":
		p.Linef("%s %s is already installed", c.Name, c.Version)
	case "removed":
		p.Linef("Removed %s %s", c.Name, c.Version)
	case "released":
		p.Linef("%s is no longer pinned; its files are now this project's own", c.Name)
	}
	if len(c.Gates) > 0 && c.Action != "unchanged" {
		p.Linef("  Its gates run only once you have confirmed their commands: baton sandbox confirm %s", c.Name)
	}
	if len(c.Artifacts) > 0 && c.Action != "unchanged" {
		p.Linef("  The evidence of a run under its preset must hold: %s", strings.Join(c.Artifacts, ", "))
	}
	if c.Backup != "" {
		p.Linef("A copy of the folder as it was is in %s", c.Backup)
	}
}

// changePinned changes the packs that were named, or else all that are pinned.
func (p *packsApp) changePinned(in *pack.Installer, names []string, change func(string) (pack.Change, error)) (err error) {
	if len(names) == 0 {
		if names, err = in.Pinned(); err != nil {
			return err
		}
	}
	return p.changeEach(names, change)
}

func newPacksInstall(a *packsApp) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install [NAME|FILE|REF...]",
		Short: "Verify, install and pin a pack",
		Long: `NAME is a first-party pack, FILE a built bundle, and REF a place in an OCI registry.
With no argument, it restores what the lock file pins.`,
		Example: "  baton packs install hipaa\n  baton packs install registry.example.com/packs/payments:1.0.0\n" +
			"  baton packs install",
		ValidArgsFunction: func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return a.offer(cmd.Context(), "FIRST_PARTY|FILE", typed)
		},
	}
	installer := a.installerFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in := installer()
		return a.changePinned(in, args, func(subject string) (pack.Change, error) {
			if len(args) == 0 {
				return in.Restore(cmd.Context(), subject)
			}
			source, err := in.Locate(subject, a.dir)
			if err != nil {
				return pack.Change{}, err
			}
			return in.Install(cmd.Context(), source)
		})
	}
	return cmd
}

func newPacksUpdate(a *packsApp) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "update [PACK...]",
		Short:   "Move installed packs to the newest release that their source has",
		Example: "  baton packs update\n  baton packs update payments",
	}
	installer := a.installerFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in := installer()
		return a.changePinned(in, args, func(name string) (pack.Change, error) { return in.Update(cmd.Context(), name) })
	}
	return cmd
}

func newPacksRemove(a *packsApp) *cobra.Command {
	var force, keep bool
	cmd := &cobra.Command{
		Use:     "remove PACK...",
		Short:   "Take a pack out of the project and the lock file",
		Example: "  baton packs remove payments\n  baton packs remove hipaa --keep-files",
		RunE: func(cmd *cobra.Command, args []string) error {
			in := &pack.Installer{Client: pack.Client{Workspace: a.workspace()}, Force: force, Record: a.recorder(cmd.Context(), eventPackRemoved)}
			return a.changeEach(args, func(name string) (pack.Change, error) { return in.Remove(cmd.Context(), name, keep) })
		},
	}
	cmd.Flags().BoolVar(&force, "force", false, "remove local work too, keeping a copy of it")
	cmd.Flags().BoolVar(&keep, "keep-files", false, "only unpin the pack, so that it can be edited as the project's own")
	return cmd
}
