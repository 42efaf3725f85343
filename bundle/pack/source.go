package pack

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"baton/engine/hint"
	"baton/engine/workspace"
	"baton/packs"
)

// firstPartyNames returns the packs that are built into baton.
func firstPartyNames() (names []string) {
	entries, _ := packs.FS.ReadDir(".") // the embedded tree cannot fail to be read
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// firstPartyPack returns a pack that is built into baton.
func firstPartyPack(name string) (*Pack, error) {
	if !slices.Contains(firstPartyNames(), name) {
		return nil, fmt.Errorf("this baton has no first-party pack %q", name)
	}
	files, err := embedded(packs.FS, name)
	return &Pack{Name: name, files: files}, err
}

// behind says how a first-party pin differs from the pack that this baton carries, and the way forward; "" if it does not.
func (p Pin) behind(name string) string {
	if p.Source.Kind != FirstParty {
		return ""
	}
	carried, err := firstPartyPack(p.Source.Ref)
	if err != nil {
		return fmt.Sprintf("%v; upgrade baton, or run baton packs remove %s", err, name)
	}
	version := carried.Info().Version
	differs := fmt.Sprintf("the lock file pins %s %s, but this baton carries %s", name, p.Version, version)
	switch order := semver.Compare(canonical(version), canonical(p.Version)); {
	case order < 0:
		return differs + "; upgrade baton, or have whoever installed it commit .claude/packs/" + name
	case order == 0 && sums(p.Files).changes(carried.files.sums()) == "":
		return ""
	case order == 0:
		differs += " with other content"
	}
	return fmt.Sprintf("%s; to move to it, run baton packs update %s and commit the lock file", differs, name)
}

func embedded(fsys fs.FS, dir string) (tree, error) {
	files := tree{}
	return files, fs.WalkDir(fsys, dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		raw, err := fs.ReadFile(fsys, path)
		files[strings.TrimPrefix(path, dir+"/")] = file{data: plain(raw)}
		return err
	})
}

// Locate tells what a user typed in the folder dir: a first-party pack's name, a file or a reference.
func (c Client) Locate(typed, dir string) (Source, error) {
	path := typed
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	_, missing := os.Stat(path)
	switch {
	case slices.Contains(firstPartyNames(), strings.ToLower(typed)):
		return Source{Kind: FirstParty, Ref: strings.ToLower(typed)}, nil
	case missing != nil && isReference(typed) && !strings.HasSuffix(typed, ".gz"):
		return Source{Kind: Registry, Ref: typed}, nil
	case missing == nil:
		// The lock file is shared, so it gets an absolute path only where one was typed.
		path = filepath.Join(workspace.Resolve(filepath.Dir(path)), filepath.Base(path))
		if rel, err := filepath.Rel(c.Workspace.Root, path); err == nil && (filepath.IsLocal(rel) || !filepath.IsAbs(typed)) {
			return Source{Kind: File, Ref: filepath.ToSlash(rel)}, nil
		}
		return Source{Kind: File, Ref: typed}, nil
	case strings.Contains(typed, "://"):
		return Source{}, hint.With(fmt.Errorf("%q is the address of a file", typed), "download it, and install the copy")
	case strings.HasSuffix(typed, "gz") || strings.ContainsAny(typed, `/\`):
		return Source{}, hint.With(fmt.Errorf("no such file: %q", typed), "name a bundle that baton packs build wrote, or a reference that starts with its registry's host")
	}
	err := fmt.Errorf("%q is not a first-party pack, a file that exists, or a registry's reference", typed)
	return Source{}, hint.With(err, "the first-party packs are "+strings.Join(firstPartyNames(), ", "))
}

// Fetch returns the bundle at a source, unverified, and the source pinned.
func (c Client) Fetch(ctx context.Context, source Source) (*Bundle, Source, error) {
	switch source.Kind {
	case Registry:
		return c.pull(ctx, source)
	case File:
		path := filepath.FromSlash(source.Ref)
		if !filepath.IsAbs(path) {
			path = filepath.Join(c.Workspace.Root, path)
		}
		b, err := ReadBundle(path)
		return b, source, err
	case FirstParty:
		p, err := firstPartyPack(source.Ref)
		return &Bundle{Pack: p}, source, err
	}
	return nil, source, fmt.Errorf("a source of the kind %q needs a newer baton", source.Kind)
}
