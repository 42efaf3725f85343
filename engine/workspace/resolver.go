package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Resolver is [Resolve] for many clean, absolute paths that share folders. It
// looks at each name once, so it is good for one moment only.
type Resolver map[string]target

// A target is where a name leads, and whether anything has the name.
type target struct {
	path   string
	exists bool
}

// NewResolver returns one that need not look at some folders, which exist and have no symlink in their paths.
func NewResolver(folders ...string) Resolver {
	r := make(Resolver, 64)
	for _, folder := range folders {
		r[folder] = target{folder, true}
	}
	return r
}

// Resolve returns path with its symlinks followed, as far as it exists, and whether anything has that name.
func (r Resolver) Resolve(path string) (string, bool) {
	t, known := r[path]
	if parent := filepath.Dir(path); !known && (parent == path || path == "") {
		t = target{path, path != ""}
	} else if !known {
		folder, exists := r.Resolve(parent)
		t = target{path: filepath.Join(folder, filepath.Base(path))}
		if exists {
			if info, err := os.Lstat(t.path); err == nil {
				t = follow(t.path, info.Mode())
			}
		}
		r[path] = t
	}
	return t.path, t.exists
}

// List returns the paths in a folder; none if it cannot be listed.
func (r Resolver) List(dir string) (paths []string) {
	folder, exists := r.Resolve(dir)
	if !exists {
		return nil
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		r[path] = follow(filepath.Join(folder, entry.Name()), entry.Type())
		paths = append(paths, path)
	}
	return paths
}

func follow(path string, mode fs.FileMode) target {
	if mode&fs.ModeSymlink == 0 {
		return target{path, true}
	}
	if actual, err := filepath.EvalSymlinks(path); err == nil {
		return target{actual, true}
	}
	// A link that leads nowhere yet leads to the file that a write through it would make.
	to, _ := os.Readlink(path)
	if !filepath.IsAbs(to) {
		to = filepath.Join(filepath.Dir(path), to)
	}
	return target{Resolve(to), true}
}
