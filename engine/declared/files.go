package declared

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"baton/engine/text"
	"baton/engine/workspace"
)

// maxFile is the most that is read of a manifest or a Makefile.
const maxFile = 4 << 20

// file is where a path leads, with symlinks followed.
type file struct {
	// Path is from the root. It is empty if the path leaves the root, or meets a broken link.
	Path string `json:"path"`
	// Type is "file", "folder" or "missing".
	Type string `json:"type"`
}

// folder is what a folder holds.
type folder struct {
	Names []string `json:"names"`
	// Manifests holds its package.json and composer.json, by name.
	Manifests map[string]manifest `json:"manifests"`
	// Targets are those of its Makefile and of the files which that includes.
	Targets []string `json:"targets"`
}

type manifest struct {
	Scripts        map[string]json.RawMessage `json:"scripts,omitempty"`
	PackageManager string                     `json:"packageManager"`
	// Error says why the file cannot be read.
	Error string `json:"error"`
}

func gather(root, command string, longest int) facts {
	f := facts{Words: []string{}, Dir: file{Path: ".", Type: "folder"}, Files: map[string]file{}, Folders: []folder{}}
	if utf8.RuneCountInString(command) > longest {
		f.Shell = fmt.Sprintf("more than %d characters", longest)
		return f
	}
	dir, words, shell := split(command)
	f.Shell, f.Words, f.Dir = shell, append(f.Words, words...), locate(root, root, dir)
	if f.Dir.Path == "" {
		return f
	}
	dir = filepath.Join(root, f.Dir.Path)
	for _, word := range words {
		parts := strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune("=:,", r) })
		for _, path := range append(parts, word) {
			f.Files[path] = locate(root, dir, path)
		}
	}
	for at := f.Dir.Path; ; at = filepath.Dir(at) {
		if f.Folders = append(f.Folders, readFolder(root, filepath.Join(root, at))); at == "." {
			return f
		}
	}
}

func locate(root, dir, path string) file {
	at := dir
	if filepath.IsAbs(path) {
		volume := filepath.VolumeName(path)
		at, path = volume+string(filepath.Separator), path[len(volume):]
	}
	// Each name is resolved before the next, so that ".." after a symlink goes where the system would take it.
	for name := range strings.SplitSeq(filepath.ToSlash(path), "/") {
		at = workspace.Resolve(filepath.Join(at, name))
		if _, err := os.Readlink(at); err == nil {
			return file{Type: "missing"}
		}
	}
	f := file{Type: "missing"}
	if rel, err := filepath.Rel(root, at); err == nil && filepath.IsLocal(rel) {
		f.Path = filepath.ToSlash(rel)
	}
	if info, err := os.Stat(at); err == nil && info.IsDir() {
		f.Type = "folder"
	} else if err == nil {
		f.Type = "file"
	}
	return f
}

func readFolder(root, dir string) folder {
	f := folder{Names: []string{}, Manifests: map[string]manifest{}, Targets: []string{}}
	entries, _ := os.ReadDir(dir) // Rego is told if the folder is missing
	for _, entry := range entries {
		f.Names = append(f.Names, entry.Name())
	}
	for _, name := range []string{"package.json", "composer.json"} {
		if slices.Contains(f.Names, name) {
			var m manifest
			raw, err := read(root, dir, name)
			if err == nil {
				err = text.ForeignJSON(name, raw, &m)
			}
			if err != nil {
				m = manifest{Error: err.Error()}
			}
			f.Manifests[name] = m
		}
	}
	// make reads the first of these that it finds.
	for _, name := range []string{"GNUmakefile", "makefile", "Makefile"} {
		if slices.Contains(f.Names, name) {
			f.Targets = append(f.Targets, targets(root, dir, name, map[string]bool{})...)
			break
		}
	}
	return f
}

// read returns a file of the project's, and none that a symlink takes from elsewhere.
func read(root, dir, name string) ([]byte, error) {
	path := filepath.Join(root, locate(root, dir, name).Path)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxFile {
		return nil, fmt.Errorf("%s is not a plain file of the project's, of up to %d MiB", name, maxFile>>20)
	}
	return os.ReadFile(path)
}

func targets(root, dir, name string, seen map[string]bool) (names []string) {
	raw, err := read(root, dir, name)
	if err != nil || seen[name] {
		return nil
	}
	seen[name] = true
	line := regexp.MustCompile(`(?m)^(?:[-s]?include +(.+)|(\w[\w ./-]*?)[ \t]*::?(?:[^:=]|$))`)
	for _, match := range line.FindAllStringSubmatch(string(text.Decode(raw)), -1) {
		names = append(names, strings.Fields(match[2])...)
		for pattern := range strings.FieldsSeq(match[1]) {
			included, _ := filepath.Glob(filepath.Join(dir, pattern))
			for _, path := range included {
				names = append(names, targets(root, dir, path, seen)...)
			}
		}
	}
	return names
}
