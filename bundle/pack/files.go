package pack

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"baton/engine/text"
	"baton/engine/workspace"
)

// The limits of a pack, on disk or in a bundle.
const (
	maxBytes = 16 << 20
	maxFiles = 2000
	maxDepth = 8
)

var errTooLarge = fmt.Errorf("a pack may hold at most %d files and %d MiB", maxFiles, maxBytes>>20)

type file struct {
	data       []byte
	executable bool
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// A tree holds files by their slash-separated paths.
type tree map[string]file

func (t tree) names() []string { return slices.Sorted(maps.Keys(t)) }

// named returns the name under which the tree holds a file, in any letter case.
func (t tree) named(name string) (string, bool) {
	if _, ok := t[name]; ok {
		return name, true
	}
	for _, own := range t.names() {
		if strings.EqualFold(own, name) {
			return own, true
		}
	}
	return name, false
}

// readTree reads a pack's folder. Like the engine, it follows links and passes over hidden files.
func readTree(files *workspace.Files, dir string) (tree, error) {
	t, size := tree{}, 0
	var walk func(folder string) error
	walk = func(folder string) error {
		if strings.Count(folder, "/") > maxDepth {
			return fmt.Errorf("%s: folders are nested too deeply", folder)
		}
		names, err := files.List(filepath.Join(dir, folder))
		for _, name := range names {
			switch {
			case err != nil || strings.HasPrefix(name, "."):
			case strings.HasSuffix(name, "/"):
				err = walk(folder + name)
			default:
				var raw []byte
				raw, err = files.Read(filepath.Join(dir, folder, name))
				t[folder+name] = file{data: plain(raw)}
				if size += len(raw); size > maxBytes || len(t) > maxFiles {
					err = errTooLarge
				}
			}
		}
		return err
	}
	return t, walk("")
}

// plain returns text as UTF-8 with LF line ends, so that a pack is the same in
// every checkout. Other bytes stay as they are.
func plain(raw []byte) []byte {
	utf16 := bytes.HasPrefix(raw, []byte{0xff, 0xfe}) || bytes.HasPrefix(raw, []byte{0xfe, 0xff})
	if !utf16 && (!utf8.Valid(raw) || bytes.IndexByte(raw, 0) >= 0) {
		return raw
	}
	return bytes.ReplaceAll(text.Decode(raw), []byte("\r\n"), []byte("\n"))
}

// write puts the files under dir, which holds none of them yet.
func (t tree) write(dir string) error {
	for name, f := range t {
		if err := workspace.WriteFile(filepath.Join(dir, name), f.data, f.mode()); err != nil {
			return err
		}
	}
	return nil
}

// sums holds the hex SHA-256 of files, by path.
type sums map[string]string

func sum(data []byte) string {
	digest := sha256.Sum256(data)
	return hex.EncodeToString(digest[:])
}

func digestOf(data []byte) string { return "sha256:" + sum(data) }

// sums hashes the files as they would be read back from any checkout.
func (t tree) sums() sums {
	all := make(sums, len(t))
	for name, f := range t {
		all[name] = sum(plain(f.data))
	}
	return all
}

// changes says how now differs from s, as in "rubric.md changed, x.rego added"; "" if it does not.
func (s sums) changes(now sums) string {
	var changes []string
	for name, was := range s {
		if is, ok := now[name]; !ok {
			changes = append(changes, name+" removed")
		} else if is != was {
			changes = append(changes, name+" changed")
		}
	}
	for name := range now {
		if _, ok := s[name]; !ok {
			changes = append(changes, name+" added")
		}
	}
	slices.Sort(changes)
	return text.Clip(text.Line(strings.Join(changes, ", ")), 300)
}

func isRego(name string) bool { return strings.EqualFold(path.Ext(name), ".rego") }

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
