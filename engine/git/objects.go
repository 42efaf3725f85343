package git

import (
	"context"
	"os"
	"path/filepath"
)

// Aside returns a Repo that stores new objects in a folder under scratch, so
// that it works where the repository is read-only. They last as long as scratch.
func (r *Repo) Aside(ctx context.Context, scratch string) (*Repo, error) {
	objects, err := r.Path(ctx, "objects")
	if err != nil {
		return nil, err
	}
	own, err := os.MkdirTemp(scratch, "objects-")
	if err != nil {
		return nil, err
	}
	if err := os.Mkdir(filepath.Join(own, "info"), 0o700); err != nil {
		return nil, err
	}
	return r.With("GIT_OBJECT_DIRECTORY=" + own), os.WriteFile(filepath.Join(own, "info", "alternates"), []byte(objects+"\n"), 0o600)
}
