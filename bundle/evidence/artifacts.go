package evidence

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"baton/engine/hint"
)

// artifact is a file that packs require, or that the user added.
type artifact struct {
	ID          string   `json:"id"`
	Description string   `json:"description,omitempty"`
	RequiredBy  []string `json:"required_by"`
	// File is its name in the bundle.
	File string `json:"file"`
}

// addArtifacts copies in what is required and what the user named. Its error names all that is missing.
func (b *builder) addArtifacts(required []artifact) ([]artifact, error) {
	all := append([]artifact{}, required...)
	for _, id := range sortedKeys(b.Artifacts) {
		if !slices.ContainsFunc(all, func(a artifact) bool { return strings.EqualFold(a.ID, id) }) {
			all = append(all, artifact{ID: id, RequiredBy: []string{}})
		}
	}
	var faults []error
	for i := range all {
		a := &all[i]
		if err := b.addArtifact(a); err != nil && len(a.RequiredBy) > 0 {
			faults = append(faults, fmt.Errorf("the artifact %q, which the pack %s requires, %w: %s", a.ID, strings.Join(a.RequiredBy, " and "), err, a.Description))
		} else if err != nil {
			faults = append(faults, fmt.Errorf("the artifact %q %w", a.ID, err))
		}
	}
	if len(faults) > 0 {
		folder := b.Engine.Workspace().Rel(b.artifactFolders()[0])
		return nil, hint.With(errors.Join(faults...), fmt.Sprintf("save each as %s/ID, with any extension, or name it with --artifact ID=FILE", folder))
	}
	return all, nil
}

var errNoArtifact = errors.New("is missing")

func (b *builder) addArtifact(a *artifact) error {
	path, err := b.findArtifact(a.ID)
	if own := slices.IndexFunc(ownFiles, func(name string) bool { return isNamed(name, a.ID) }); errors.Is(err, errNoArtifact) && own >= 0 {
		a.File = ownFiles[own]
		return nil
	} else if err != nil {
		return err
	}
	shown := b.Engine.Workspace().Rel(path)
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("is missing (there is no %s)", shown)
	case err != nil:
		return fmt.Errorf("cannot be read (%w)", err)
	case !info.Mode().IsRegular():
		return fmt.Errorf("is not a file (%s)", shown)
	case info.Size() == 0:
		return fmt.Errorf("is empty (%s)", shown)
	case info.Size() > limits.Bytes:
		return fmt.Errorf("is too large (%s; %w)", shown, errTooLarge)
	}
	a.File = artifactsFolder + fileName(strings.TrimSuffix(a.ID, filepath.Ext(path))+filepath.Ext(path))
	err = b.stage.write(a.File, func(w io.Writer) error { return copyFile(w, path) })
	if err != nil {
		return fmt.Errorf("cannot be copied (%w)", err)
	}
	return nil
}

// artifactFolders returns where artifacts are kept: this bundle's own, then those for every bundle.
func (b *builder) artifactFolders() []string {
	shared := b.Engine.Workspace().Claude("artifacts")
	if b.TaskID == "" {
		return []string{shared}
	}
	return []string{filepath.Join(shared, b.TaskID), shared}
}

func (b *builder) findArtifact(id string) (string, error) {
	for _, named := range sortedKeys(b.Artifacts) {
		if strings.EqualFold(named, id) {
			return b.Artifacts[named], nil
		}
	}
	for _, folder := range b.artifactFolders() {
		entries, err := os.ReadDir(folder)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("cannot be read (%w)", err)
		}
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !isNamed(e.Name(), fileName(id)) })
		if len(entries) == 0 {
			continue
		}
		path := filepath.Join(folder, entries[0].Name())
		if len(entries) > 1 {
			return "", fmt.Errorf("could be %s or %s", b.Engine.Workspace().Rel(path), entries[1].Name())
		}
		// Agents write here, and a link would take a file that they may not read out of the project.
		if resolved, _ := filepath.EvalSymlinks(path); resolved != path {
			return "", fmt.Errorf("is behind a link, which only --artifact follows (%s)", b.Engine.Workspace().Rel(path))
		}
		return path, nil
	}
	return "", errNoArtifact
}

// isNamed reports whether a file's name is id, with or without an extension, in any letter case.
func isNamed(file, id string) bool {
	return strings.EqualFold(file, id) || strings.EqualFold(strings.TrimSuffix(file, filepath.Ext(file)), id)
}

// fileName makes a name that a pack chose safe as that of a file.
func fileName(name string) string {
	return strings.TrimLeft(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, name), ".")
}

func copyFile(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, file)
	return errors.Join(err, file.Close())
}
