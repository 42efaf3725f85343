// Package pack writes, checks, bundles, signs, publishes and installs assurance packs.
//
// A bundle is a gzipped tar that holds every file of the pack under its own
// name, and OPA's .manifest, whose metadata is
//
//	{"baton": {"format": 1, "name": "hipaa", "version": "1.0.0"}}
//
// One key signs it twice: OPA's .signatures.json inside covers each file, and a
// Sigstore bundle beside it, <bundle>.sigstore.json, covers the archive's bytes.
// In a registry these are the two layers of one artifact.
//
// The lock file, .claude/packs.lock.json, has version 1 and a [Pin] for each
// installed pack, by name. A pack that is not in it is the project's own.
package pack

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"baton/engine/hint"
	"baton/engine/workspace"
)

// Pack is a pack's files, read whole.
type Pack struct {
	Name  string
	files tree
}

// Info is what pack.json says of a pack.
type Info struct {
	Name        string `json:"name"`
	Version     string `json:"version"`
	Description string `json:"description"`
	Domain      string `json:"domain"`
	RiskLevel   string `json:"risk_level"`
}

// Dir returns the folder of a project's pack.
func Dir(ws *workspace.Workspace, name string) string { return ws.Claude("packs", name) }

// Read reads the pack in a folder.
func Read(dir string) (*Pack, error) {
	if !isDir(dir) {
		return nil, hint.With(fmt.Errorf("there is no pack at %s", dir), "baton packs list shows this project's packs")
	}
	files, err := readTree(new(workspace.Files), dir)
	if err != nil {
		return nil, err
	}
	for name, f := range files {
		info, err := os.Stat(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		files[name] = file{data: f.data, executable: info.Mode()&0o100 != 0}
	}
	return &Pack{Name: filepath.Base(dir), files: files}, nil
}

// Info returns as much of pack.json as can be read.
func (p *Pack) Info() Info {
	info, _ := checkInfo(p.Name, p.files)
	info.Name, info.RiskLevel = p.Name, cmp.Or(info.RiskLevel, defaultTier)
	return info
}

// ids returns the id of each item of a list in one of the pack's files.
func (p *Pack) ids(file, list string) (ids []string) {
	inspect(p.Name, p.files, file, func(d *document) {
		for _, item := range d.objects(list) {
			ids = append(ids, d.optional(item, "id"))
		}
	})
	return ids
}

// join makes one error of defects.
func join(defects []Defect) error {
	errs := make([]error, len(defects))
	for i := range defects {
		errs[i] = &defects[i]
	}
	return errors.Join(errs...)
}

// ContentDigest returns the hex SHA-256 of the list of the pack's files and their hashes, which is the same in every checkout.
func (p *Pack) ContentDigest() string {
	list, _ := json.Marshal(p.files.sums()) // strings always encode
	return sum(list)
}
