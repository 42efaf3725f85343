package pack

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"golang.org/x/mod/semver"

	"baton/bundle/signing"
	"baton/engine/hint"
	"baton/engine/workspace"
)

// Installer changes which packs a project has.
type Installer struct {
	Client
	// Waive lists the checks that a pack may fail.
	Waive []Check
	// Force replaces or removes local work, after making a copy of it.
	Force bool
	// Record is told of each change before it takes effect, and can stop it.
	Record func(Change) error
}

// Change is what an Installer did to one pack.
type Change struct {
	// Action is "installed", "updated", "restored", "unchanged", "removed" or "released".
	Action   string  `json:"action"`
	Name     string  `json:"name"`
	Version  string  `json:"version"`
	Previous string  `json:"previous,omitempty"`
	Source   Source  `json:"source,omitzero"`
	Digest   string  `json:"digest,omitempty"`
	Signer   string  `json:"signer,omitempty"`
	SignerID string  `json:"signer_id,omitempty"`
	Waived   []Check `json:"waived,omitempty"`
	// Backup is the folder that holds a copy of local work that was in the way.
	Backup string `json:"backup,omitempty"`
	// Gates and Artifacts are the ids of what a run under the pack's preset will need.
	Gates     []string `json:"gates,omitempty"`
	Artifacts []string `json:"required_artifacts,omitempty"`
	// Warnings say what the user should know of the pack as it now stands.
	Warnings []string `json:"warnings,omitempty"`
}

// Pinned returns the packs in the lock file.
func (in *Installer) Pinned() ([]string, error) {
	lock, err := readLock(new(workspace.Files), in.Workspace)
	if err != nil {
		return nil, err
	}
	return lock.names(), nil
}

func (in *Installer) pin(name string) (Pin, error) {
	lock, err := readLock(new(workspace.Files), in.Workspace)
	if err != nil {
		return Pin{}, err
	}
	pin, ok := lock.Packs[name]
	if !ok {
		return pin, hint.With(fmt.Errorf("%q is not an installed pack", name), "baton packs list shows where each pack came from")
	}
	return pin, nil
}

// Install installs the pack at a source, and pins it.
func (in *Installer) Install(ctx context.Context, source Source) (Change, error) {
	b, source, err := in.Fetch(ctx, source)
	if err != nil {
		return Change{}, err
	}
	return in.admit(ctx, b, source, "installed")
}

// Restore puts back exactly what the lock file pins. It fetches nothing for a pack that is sound.
func (in *Installer) Restore(ctx context.Context, name string) (Change, error) {
	pin, err := in.pin(name)
	if err != nil {
		return Change{}, err
	}
	behind := pin.behind(name)
	if Vet(new(workspace.Files), in.Workspace, name) == nil {
		change := Change{Action: "unchanged", Name: name, Version: pin.Version, Source: pin.Source, Digest: pin.Digest, SignerID: pin.Signer}
		if behind != "" {
			change.Warnings = []string{behind}
		}
		return change, nil
	}
	if behind != "" {
		return Change{}, hint.With(fmt.Errorf("%s %s cannot be restored: a baton holds one release of each first-party pack", name, pin.Version), behind)
	}
	b, source, err := in.Fetch(ctx, pin.Source)
	if err != nil {
		return Change{}, fmt.Errorf("restoring %s: %w", name, err)
	}
	if b.Name != name || sums(pin.Files).changes(b.files.sums()) != "" || pin.Source.Kind != FirstParty && b.Digest() != pin.Digest {
		err := fmt.Errorf("%s is refused: what %s holds now does not match the digests in the lock file", name, pin.Source)
		return Change{}, hint.With(err, "if that change is meant, baton packs update "+name+" pins it")
	}
	return in.admit(ctx, b, source, "restored")
}

// Update installs the newest that a pack's source has.
func (in *Installer) Update(ctx context.Context, name string) (Change, error) {
	pin, err := in.pin(name)
	if err != nil {
		return Change{}, err
	}
	source := pin.Source
	if source.Kind == Registry {
		if source, err = in.newest(ctx, source); err != nil {
			return Change{}, err
		}
	}
	b, source, err := in.Fetch(ctx, source)
	if err != nil {
		return Change{}, err
	}
	if b.Name != name {
		return Change{}, fmt.Errorf("%s now holds the pack %s, not %s", source, b.Name, name)
	}
	return in.admit(ctx, b, source, "installed")
}

// admit makes every check, and then puts the pack in place.
func (in *Installer) admit(ctx context.Context, b *Bundle, source Source, action string) (Change, error) {
	var verdict Verdict
	pin := Pin{Version: b.Info().Version, Source: source, Files: b.files.sums()}
	if source.Kind != FirstParty {
		trust, err := signing.LoadTrust(new(workspace.Files), in.Workspace)
		if err != nil {
			return Change{}, err
		}
		verdict = b.Verify(trust)
		pin.Digest, pin.Signer = b.Digest(), verdict.Signer.ID
	}
	if err := in.refusal(ctx, b, verdict); err != nil {
		return Change{}, err
	}
	if err := join(b.loadable()); err != nil {
		return Change{}, fmt.Errorf("%w\n%s is refused, because it is not a valid pack", err, b.Name)
	}
	site, err := in.open(ctx, b.Name)
	if err != nil {
		return Change{}, err
	}
	defer site.close()
	change := Change{
		Action: action, Name: b.Name, Version: pin.Version, Source: source,
		Digest: pin.Digest, Signer: verdict.Signer.Name, SignerID: pin.Signer,
	}
	if was := site.version(); was != "" && action != "restored" {
		change.Action, change.Previous = "updated", was
		if semver.Compare(canonical(pin.Version), canonical(was)) < 0 {
			verdict.add(fmt.Errorf("%w: it is older than the installed version, %s", errDowngrade, was))
		}
		if err := in.refusal(ctx, b, verdict); err != nil {
			return Change{}, err
		}
	}
	change.Gates, change.Artifacts = b.ids("gates.json", "gates"), b.ids("evidence.json", "required_artifacts")
	change.Waived, change.Warnings = verdict.Failed(), site.warnings(b, source)
	pin.Waived = slices.DeleteFunc(verdict.Failed(), func(c Check) bool { return c == Downgrade })
	if site.holds(pin) {
		change.Action, change.Previous = "unchanged", ""
		return change, nil
	}
	return in.apply(site, change, b.files, &pin)
}

// warnings says what to know of a bundle that is about to take this place.
func (s *site) warnings(b *Bundle, source Source) (all []string) {
	for _, doubt := range b.Doubts() {
		all = append(all, doubt.Error())
	}
	if changes := sums(s.pin.Files).changes(b.files.sums()); s.pin.Version == b.Info().Version && changes != "" {
		all = append(all, fmt.Sprintf("%s %s is not what was pinned under that version: %s", b.Name, s.pin.Version, changes))
	}
	if source.Kind == File && !filepath.IsLocal(source.Ref) && s.pin.Source != source {
		all = append(all, fmt.Sprintf("%s is outside the project, so another clone may not find it; commit %s, or install from a registry", source, s.ws.Rel(s.dir)))
	}
	return all
}

// refusal says why a bundle may not be installed, if it may not.
func (in *Installer) refusal(ctx context.Context, b *Bundle, verdict Verdict) error {
	err := verdict.Err(in.Waive...)
	if err == nil {
		return nil
	}
	next := fmt.Sprintf("%s; or install it with --allow-%s, which is logged", in.Advice(ctx, verdict, in.Waive...), checkOf(err))
	return hint.With(fmt.Errorf("%s %s is refused: %w", b.Name, b.Info().Version, err), next)
}

// Remove takes a pack out of the project. With keep, its files stay, as the project's own.
func (in *Installer) Remove(ctx context.Context, name string, keep bool) (Change, error) {
	if err := checkName(name); err != nil {
		return Change{}, err
	}
	site, err := in.open(ctx, name)
	if err != nil {
		return Change{}, err
	}
	defer site.close()
	if !site.pinned && (keep || !site.present) {
		return Change{}, hint.With(fmt.Errorf("%q is not an installed pack", name), "baton packs list shows this project's packs")
	}
	change := Change{Action: "removed", Name: name, Version: site.version(), Source: site.pin.Source}
	if !keep {
		return in.apply(site, change, nil, nil)
	}
	change.Action = "released"
	if err := in.Record(change); err != nil {
		return Change{}, err
	}
	return change, site.setPin(nil)
}

// apply makes the pack's folder hold files and its entry pin; nil removes each.
func (in *Installer) apply(site *site, change Change, files tree, pin *Pin) (_ Change, err error) {
	work := site.localWork(files)
	if work != "" && !in.Force {
		err := fmt.Errorf("%s holds local work that would be lost: %s", in.Workspace.Rel(site.dir), work)
		return Change{}, hint.With(err, "add --force to go on, which keeps a copy of it")
	}
	if work != "" || site.hasHidden() {
		if change.Backup, err = site.backUp(); err != nil {
			return Change{}, err
		}
	}
	if err := in.Record(change); err != nil {
		return Change{}, err
	}
	return change, site.replace(files, pin)
}
