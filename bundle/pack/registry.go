package pack

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"golang.org/x/mod/semver"
	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/errdef"
	"oras.land/oras-go/v2/registry/remote"

	"baton/bundle/signing"
	"baton/engine/hint"
)

const (
	artifactType = "application/vnd.baton.pack.v1"
	maxManifest  = 1 << 20
	maxTags      = 100_000
)

// Published says where a bundle now is.
type Published struct {
	Ref      string `json:"ref"`
	Manifest string `json:"manifest"`
	// Replaced is the manifest that the tag named before, if that was another.
	Replaced string `json:"replaced,omitempty"`
}

// Publish uploads a bundle. A ref with no tag gets the pack's version.
// Unless forced, it refuses to give a released version other content.
func (c Client) Publish(ctx context.Context, ref string, b *Bundle, force bool) (Published, error) {
	repo, err := c.repository(ref)
	if err != nil {
		return Published{}, err
	}
	if repo.Reference.ValidateReferenceAsDigest() == nil {
		return Published{}, fmt.Errorf("%s names a digest; publish to a tag", ref)
	}
	version := strings.ReplaceAll(b.Info().Version, "+", "_")
	repo.Reference.Reference = cmp.Or(repo.Reference.Reference, version)
	if !force {
		for _, tag := range slices.Compact([]string{repo.Reference.Reference, version}) {
			if err := c.checkRelease(ctx, repo, tag, b); err != nil {
				return Published{}, err
			}
		}
	}
	published, err := c.push(ctx, repo, b)
	return published, c.explain(repo, err)
}

// checkRelease refuses b if a tag holds a release that b would contradict. The same
// files may be signed anew, and a tag such as "latest" may move on to another version.
func (c Client) checkRelease(ctx context.Context, repo *remote.Repository, tag string, b *Bundle) error {
	if _, err := repo.Resolve(ctx, tag); errors.Is(err, errdef.ErrNotFound) {
		return nil
	} else if err != nil {
		return c.explain(repo, err)
	}
	ref := repo.Reference
	ref.Reference = tag
	there, _, err := c.pull(ctx, Source{Kind: Registry, Ref: ref.String()})
	if err != nil {
		return hint.With(fmt.Errorf("%s is taken, and cannot be compared with this bundle: %w", ref, err), "add --force to replace it")
	}
	moving := !isVersion(tag) && there.Name == b.Name && there.Info().Version != b.Info().Version
	if changes := there.Changes(b.Pack); changes != "" && !moving {
		err := fmt.Errorf("%s already holds %s %s, with other content: %s", ref, there.Name, there.Info().Version, changes)
		return hint.With(err, `raise "version" in pack.json, then build and sign again; or add --force to replace the release`)
	}
	return nil
}

func (c Client) push(ctx context.Context, repo *remote.Repository, b *Bundle) (Published, error) {
	published, tag := Published{Ref: repo.Reference.String()}, repo.Reference.Reference
	before, err := repo.Resolve(ctx, tag)
	if err != nil && !errors.Is(err, errdef.ErrNotFound) {
		return published, err
	}
	info := b.Info()
	options := oras.PackManifestOptions{ManifestAnnotations: map[string]string{
		ocispec.AnnotationCreated: "1970-01-01T00:00:00Z", // so that one bundle has one manifest
		ocispec.AnnotationTitle:   b.Name, ocispec.AnnotationVersion: info.Version, ocispec.AnnotationDescription: info.Description,
	}}
	upload := func(mediaType, suffix string, data []byte) error {
		layer := content.NewDescriptorFromBytes(mediaType, data)
		layer.Annotations = map[string]string{ocispec.AnnotationTitle: b.Name + ".tar.gz" + suffix}
		options.Layers = append(options.Layers, layer)
		return repo.Push(ctx, layer, c.watched(bytes.NewReader(data), layer.Size))
	}
	// OPA takes the first layer of this type, and no other type.
	if err := upload(ocispec.MediaTypeImageLayerGzip, "", b.archive); err != nil {
		return published, err
	}
	if b.sigstore != nil {
		if err := upload(signing.BundleMediaType, SignatureSuffix, b.sigstore); err != nil {
			return published, err
		}
	}
	manifest, err := oras.PackManifest(ctx, repo, oras.PackManifestVersion1_1, artifactType, options)
	if err != nil {
		return published, err
	}
	if published.Manifest = manifest.Digest.String(); before.Digest != manifest.Digest {
		published.Replaced = before.Digest.String()
	}
	return published, repo.Tag(ctx, manifest, tag)
}

// pull downloads the bundle that a source names, and returns the source pinned.
// With no tag, it takes the newest release.
func (c Client) pull(ctx context.Context, source Source) (*Bundle, Source, error) {
	c.PlainHTTP = c.PlainHTTP || source.PlainHTTP
	repo, err := c.repository(source.Ref)
	if err != nil {
		return nil, source, err
	}
	if repo.Reference.Reference == "" {
		if repo.Reference.Reference, err = newestTag(ctx, repo, ""); err != nil {
			return nil, source, c.explain(repo, err)
		}
		repo.Reference.Reference = repo.Reference.ReferenceOrDefault()
	}
	source.Ref, source.PlainHTTP = repo.Reference.String(), c.PlainHTTP
	repo.Reference.Reference = cmp.Or(source.Manifest, repo.Reference.Reference)
	descriptor, raw, err := oras.FetchBytes(ctx, repo, repo.Reference.Reference, oras.FetchBytesOptions{MaxBytes: maxManifest})
	if err != nil {
		return nil, source, c.explain(repo, err)
	}
	source.Manifest = descriptor.Digest.String()
	var manifest ocispec.Manifest
	if err := json.Unmarshal(raw, &manifest); err != nil {
		return nil, source, c.explain(repo, err)
	}
	archive, err := c.fetch(ctx, repo, manifest, ocispec.MediaTypeImageLayerGzip)
	if err != nil {
		return nil, source, c.explain(repo, err)
	} else if archive == nil {
		return nil, source, fmt.Errorf("%s is not a pack: it has no bundle among its layers", source.Ref)
	}
	sigstore, err := c.fetch(ctx, repo, manifest, signing.BundleMediaType)
	if err != nil {
		return nil, source, c.explain(repo, err)
	}
	b, err := parseBundle(source.Ref, archive, sigstore)
	return b, source, err
}

// fetch returns the first layer of a type, checked against its digest; nil if there is none.
func (c Client) fetch(ctx context.Context, repo *remote.Repository, manifest ocispec.Manifest, mediaType string) ([]byte, error) {
	i := slices.IndexFunc(manifest.Layers, func(layer ocispec.Descriptor) bool { return layer.MediaType == mediaType })
	if i < 0 {
		return nil, nil
	}
	layer := manifest.Layers[i]
	if layer.Size > maxArchive {
		return nil, fmt.Errorf("a layer of %d bytes is too large: %w", layer.Size, errTooLarge)
	}
	body, err := repo.Fetch(ctx, layer)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	return content.ReadAll(c.watched(body, layer.Size), layer)
}

// newest returns the source that an update takes. A tag such as 1.2.0 moves on
// to the newest release; any other tag, or a digest, is followed as it is.
func (c Client) newest(ctx context.Context, source Source) (Source, error) {
	c.PlainHTTP, source.Manifest = c.PlainHTTP || source.PlainHTTP, ""
	repo, err := c.repository(source.Ref)
	if err != nil || !isVersion(repo.Reference.Reference) {
		return source, err
	}
	tag, err := newestTag(ctx, repo, repo.Reference.Reference)
	if err != nil {
		return source, c.explain(repo, err)
	}
	repo.Reference.Reference = tag
	source.Ref = repo.Reference.String()
	return source, nil
}

func isVersion(tag string) bool { return semver.Canonical(canonical(tag)) == canonical(tag) }

// newestTag returns the highest release among the tags, or floor if none is higher.
func newestTag(ctx context.Context, repo *remote.Repository, floor string) (string, error) {
	seen := 0
	err := repo.Tags(ctx, "", func(tags []string) error {
		for _, tag := range tags {
			if isVersion(tag) && semver.Prerelease(canonical(tag)) == "" && semver.Compare(canonical(tag), canonical(floor)) > 0 {
				floor = tag
			}
		}
		if seen += max(len(tags), 10); seen > maxTags {
			return errors.New("its list of tags does not end")
		}
		return nil
	})
	return floor, err
}

func (c Client) watched(r io.Reader, total int64) io.Reader {
	if c.Progress == nil {
		return r
	}
	return io.TeeReader(r, &meter{total: total, report: c.Progress})
}

type meter struct {
	done, total int64
	report      func(done, total int64)
}

func (m *meter) Write(p []byte) (int, error) {
	m.done += int64(len(p))
	m.report(m.done, m.total)
	return len(p), nil
}
