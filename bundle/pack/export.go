package pack

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"baton/engine/hint"
	"baton/engine/workspace"
	"baton/policies"
)

// ExportBuiltin writes the built-in Rego and schemas under dir, for the authors
// of packs. Unless forced, it writes nothing if it would replace other bytes.
func ExportBuiltin(ws *workspace.Workspace, dir string, force bool) ([]string, error) {
	for _, loaded := range []string{ws.Claude("policies"), ws.Claude("packs")} {
		if rel, err := filepath.Rel(loaded, workspace.Resolve(dir)); err == nil && filepath.IsLocal(rel) {
			return nil, hint.With(fmt.Errorf("baton would load a copy in %s as the project's own rules", ws.Rel(loaded)), "export to another folder")
		}
	}
	files, err := embedded(policies.FS, ".")
	if err != nil {
		return nil, err
	}
	for _, name := range files.names() {
		path := filepath.Join(dir, name)
		if there, err := os.ReadFile(path); err == nil && !force && !bytes.Equal(plain(there), files[name].data) {
			return nil, hint.With(fmt.Errorf("%s exists and differs, so nothing was written", path), "add --force to replace it")
		}
	}
	return files.names(), files.write(dir)
}
