package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"baton/bundle/signing"
	"baton/engine/workspace"
)

// Vet says why a project's pack may not be loaded: it has no valid pack.json,
// or it was installed and has changed since, or its signer is trusted no more.
// It reads only through files, and is cheap enough for a hook.
func Vet(files *workspace.Files, ws *workspace.Workspace, name string) error {
	lock, err := readLock(files, ws)
	if err != nil {
		return err
	}
	pin, locked := lock.Packs[name]
	now := tree{}
	if locked {
		now, err = readTree(files, Dir(ws, name))
	} else if raw, failed := files.Read(filepath.Join(Dir(ws, name), "pack.json")); !errors.Is(failed, fs.ErrNotExist) {
		now["pack.json"], err = file{data: raw}, failed
	}
	if err == nil && locked {
		err = pin.vet(files, ws, name, now)
	}
	if err != nil {
		return fmt.Errorf("the pack %s: %w", name, err)
	}
	_, defects := checkInfo(name, now)
	return join(defects)
}

func (p Pin) vet(files *workspace.Files, ws *workspace.Workspace, name string, now tree) error {
	if p.Signer != "" {
		trust, err := signing.LoadTrust(files, ws)
		if err != nil {
			return err
		}
		if _, err := trust.For(signing.Packs).Key(p.Signer); err != nil && !slices.Contains(p.Waived, checkOf(err)) {
			return fmt.Errorf("%w; run baton packs update %s, or remove the pack", err, name)
		}
	}
	if changes := sums(p.Files).changes(now.sums()); changes != "" {
		return fmt.Errorf("%w since it was installed (%s); baton packs install --force restores it", signing.ErrAltered, changes)
	}
	return nil
}

// Missing returns the packs that the lock file pins and that are not on disk,
// as in a fresh clone. A bare "baton packs install" restores them.
func Missing(files *workspace.Files, ws *workspace.Workspace) ([]string, error) {
	lock, err := readLock(files, ws)
	if err != nil {
		return nil, err
	}
	present, err := folders(files, ws)
	return slices.DeleteFunc(lock.names(), func(name string) bool { return slices.Contains(present, name) }), err
}

// Names returns the packs that a project has on disk.
func Names(ws *workspace.Workspace) ([]string, error) { return folders(new(workspace.Files), ws) }

func folders(files *workspace.Files, ws *workspace.Workspace) (names []string, err error) {
	entries, err := files.List(ws.Claude("packs"))
	for _, entry := range entries {
		if last := len(entry) - 1; entry[last] == '/' && entry[0] != '.' {
			names = append(names, entry[:last])
		}
	}
	return names, err
}
