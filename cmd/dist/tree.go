package main

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	docFolder   = "share/doc/baton"
	noticesFile = docFolder + "/THIRD-PARTY-NOTICES"
)

// tree holds a release's files by their paths under a prefix such as /usr.
type tree map[string][]byte

func (t tree) names() []string { return slices.Sorted(maps.Keys(t)) }

func modeOf(name string) fs.FileMode {
	if strings.HasPrefix(name, "bin/") {
		return 0o755
	}
	return 0o644
}

// gather returns the files of one target's release.
func gather(stage, system, arch string) (tree, error) {
	notices, err := noticesFor(system, arch)
	t := tree{noticesFile: notices}
	return t, errors.Join(err,
		t.add("bin", filepath.Join(stage, system, arch), "."),
		t.add("share", filepath.Join(stage, "share"), "."),
		t.add(docFolder, ".", "README.md"),
		t.add(docFolder, ".", "docs"),
	)
}

// add puts the file or folder dir/name at under/name. Hidden files, which git may be ignoring, are left out.
func (t tree) add(under, dir, name string) error {
	source := os.DirFS(dir)
	return fs.WalkDir(source, name, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			t[path.Join(under, name)], err = fs.ReadFile(source, name)
		}
		return err
	})
}
