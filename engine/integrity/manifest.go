// Package integrity records the files that enforce a project's policy, and
// reports how they have drifted since. Start with [Record] and [Check].
//
// The manifest is .claude/integrity.json:
//
//	{"version": 1, "note": "…", "files": {"<path from the root>": "<SHA-256 in hex>" | "missing"}}
//
// A digest covers a file's bytes, with CRLF read as LF in a text file. For a
// client's settings it covers only the keys that affect hooks, as compact JSON
// with sorted keys (for TOML, the lines that name hooks); settings that have
// none count as missing. A newer version is refused.
package integrity

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"baton/engine/text"
	"baton/engine/workspace"
)

// Version is the newest version of the manifest's format.
const Version = 1

// What stands in place of a digest.
const (
	Absent     = "missing"
	Unreadable = "unreadable"
)

// ErrNewer is the error for a manifest that a later release wrote.
var ErrNewer = errors.New("upgrade baton")

type manifest struct {
	Version int               `json:"version"`
	Note    string            `json:"note"`
	Files   map[string]string `json:"files"`
}

// Path returns where the manifest lives.
func Path(ws *workspace.Workspace) string { return ws.Claude("integrity.json") }

// readManifest returns nil if there is none.
func readManifest(files *workspace.Files, ws *workspace.Workspace) (*manifest, error) {
	raw, err := files.Read(Path(ws))
	if absent(err) {
		if _, err := os.Lstat(Path(ws)); err == nil {
			return nil, &text.FileError{File: ws.Rel(Path(ws)), Message: "it is a link to a file that does not exist"}
		}
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return parseManifest(ws.Rel(Path(ws)), raw)
}

func parseManifest(name string, raw []byte) (*manifest, error) {
	var m manifest
	err := text.JSON(name, raw, &m)
	corrupt := func(format string, args ...any) error {
		return &text.FileError{File: name, Message: fmt.Sprintf(format, args...)}
	}
	switch {
	case m.Version > Version:
		return nil, fmt.Errorf("%s: this is format version %d, and this baton reads up to %d; %w", name, m.Version, Version, ErrNewer)
	case err != nil:
		return nil, err
	case m.Version < 1:
		return nil, corrupt(`it has no "version"`)
	case len(m.Files) == 0:
		return nil, corrupt(`it lists no "files"`)
	}
	valid := regexp.MustCompile(`^([0-9a-f]{64}|` + Absent + `)$`)
	for path, digest := range m.Files {
		m.Files[path] = strings.ToLower(digest)
		if !filepath.IsLocal(path) {
			return nil, corrupt("%q is not a path in the project", path)
		}
		if !valid.MatchString(m.Files[path]) {
			return nil, corrupt("the entry for %q is not a SHA-256 digest", path)
		}
	}
	return &m, nil
}

// absent reports whether err says that nothing is at a path.
func absent(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) }
