package pack

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/semver"

	"baton/engine/hint"
	"baton/engine/text"
	"baton/engine/workspace"
)

const bundleFormat = 1

// SignatureSuffix turns a bundle's file name into that of its Sigstore bundle.
const SignatureSuffix = ".sigstore.json"

// Bundle is a pack as it travels.
type Bundle struct {
	*Pack
	// archive is the gzipped tar, and entries what it holds.
	archive []byte
	entries tree
	// sigstore is the signature beside the archive; nil if there is none.
	sigstore []byte
}

// manifest is OPA's .manifest. OPA hashes it as compact JSON with sorted keys.
// Its fields are in that order and its values are ASCII, so that is its bytes.
type manifest struct {
	Metadata struct {
		Baton struct {
			Format  int    `json:"format"`
			Name    string `json:"name"`
			Version string `json:"version"`
		} `json:"baton"`
	} `json:"metadata"`
	RegoVersion int      `json:"rego_version"`
	Revision    string   `json:"revision"`
	Roots       []string `json:"roots"`
}

// canonical returns a version as the semver package takes it.
func canonical(version string) string { return "v" + strings.TrimPrefix(version, "v") }

// Build bundles a pack whose tests pass, and returns their warnings.
func (p *Pack) Build(ctx context.Context) (*Bundle, []Defect, error) {
	report, err := p.Test(ctx)
	if err != nil {
		return nil, nil, err
	}
	if err := report.Err(); err != nil {
		err = fmt.Errorf("%w\n%s was not built, because it does not pass its checks and tests", err, p.Name)
		return nil, nil, hint.With(err, "fix these, and run baton packs test "+p.Name)
	}
	b, err := p.bundle()
	return b, report.Warnings, err
}

func (p *Pack) bundle() (*Bundle, error) {
	version := p.Info().Version
	if !semver.IsValid(canonical(version)) {
		return nil, fmt.Errorf("%s/pack.json: the version %q cannot be compared with others; write it like 1.2.0", p.Name, version)
	}
	if err := errors.Join(checkName(p.Name), p.files.checkNames()); err != nil {
		return nil, err
	}
	root := "packs/" + strings.ReplaceAll(p.Name, "-", "_")
	m := manifest{RegoVersion: 1, Revision: version + "-" + p.ContentDigest()[:12], Roots: []string{root, root + "_test"}}
	m.Metadata.Baton.Format, m.Metadata.Baton.Name, m.Metadata.Baton.Version = bundleFormat, p.Name, version
	raw, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	b := &Bundle{Pack: p, entries: maps.Clone(p.files)}
	b.entries[manifestFile] = file{data: raw}
	b.archive, err = b.entries.archive()
	return b, err
}

// Digest returns the digest of the bundle's bytes.
func (b *Bundle) Digest() string { return digestOf(b.archive) }

// Changes says how a pack differs from the one in the bundle; "" if it does not.
func (b *Bundle) Changes(p *Pack) string { return b.files.sums().changes(p.files.sums()) }

// BundlePath returns where a pack's bundle is kept when no file is named.
func BundlePath(ws *workspace.Workspace, p *Pack) string {
	return filepath.Join(ws.Root, "dist", p.Name+"-"+filepath.Base(p.Info().Version)+".tar.gz")
}

// Write saves the bundle and its signature. It removes the signature of an earlier bundle.
func (b *Bundle) Write(path string) error {
	if err := workspace.WriteFile(path, b.archive, 0o644); err != nil {
		return err
	}
	if b.sigstore != nil {
		return workspace.WriteFile(path+SignatureSuffix, b.sigstore, 0o644)
	}
	if err := os.Remove(path + SignatureSuffix); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// ReadBundle reads a bundle's file, and the signature beside it. It verifies nothing.
func ReadBundle(path string) (*Bundle, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, hint.With(fmt.Errorf("there is no bundle at %s", path), "baton packs build PACK makes one")
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, hint.With(fmt.Errorf("%s is not a bundle's file", path), "baton packs build makes a bundle from a pack's folder")
	case info.Size() > maxArchive:
		return nil, fmt.Errorf("%s is too large: %w", path, errTooLarge)
	}
	archive, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	sigstore, err := new(workspace.Files).Read(path + SignatureSuffix)
	if errors.Is(err, fs.ErrNotExist) {
		sigstore = nil
	} else if err != nil {
		return nil, err
	}
	return parseBundle(path, archive, sigstore)
}

func parseBundle(from string, archive, sigstore []byte) (*Bundle, error) {
	entries, err := unpack(archive)
	if err != nil {
		return nil, fmt.Errorf("%s is refused: %w", from, err)
	}
	var m manifest
	if text.JSON(manifestFile, entries[manifestFile].data, &m) != nil || m.Metadata.Baton.Format == 0 {
		return nil, hint.With(fmt.Errorf("%s is not a pack's bundle: it has no %s of baton's", from, manifestFile), "baton packs build makes one")
	}
	if format := m.Metadata.Baton.Format; format > bundleFormat {
		return nil, text.Newer(from, format, bundleFormat)
	}
	if err := checkName(m.Metadata.Baton.Name); err != nil {
		return nil, fmt.Errorf("%s is refused: %w", from, err)
	}
	files := maps.Clone(entries)
	delete(files, manifestFile)
	delete(files, signaturesFile)
	return &Bundle{Pack: &Pack{Name: m.Metadata.Baton.Name, files: files}, archive: archive, entries: entries, sigstore: sigstore}, nil
}
