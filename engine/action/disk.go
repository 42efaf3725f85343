package action

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/user"
	"path"
	"path/filepath"
	"strings"

	"baton/engine/text"
)

// The values of [Effect.Type].
const (
	typeFile    = "file"
	typeFolder  = "folder"
	typeDevice  = "device"
	typeMissing = "missing"
)

const (
	maxSymlinks  = 40   // as in Linux
	maxPathBytes = 8192 // no system opens a longer path
)

// disk is the file system as one call sees it: what is there now, and what the call has made so far.
type disk struct {
	root     string
	now      map[string]node
	made     map[string]node
	listings map[string][]string
}

type node struct {
	kind string
	// target is set for a symlink, and for a hard link that the call makes.
	target string
	links  int
	// content is set for a file that the call writes.
	content string
}

func newDisk(root string) *disk {
	return &disk{root: root, now: map[string]node{}, made: map[string]node{}, listings: map[string][]string{}}
}

func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) > 2 && name[1] == ':' && name[2] == '/'
}

// absolute joins a name to a folder. It keeps "..", which only the disk can resolve.
func absolute(dir, name string) string {
	switch {
	case isAbsolute(name) || strings.HasPrefix(name, gapOpen):
		return name
	case name == "" || name == ".":
		return dir
	}
	return strings.TrimSuffix(dir, "/") + "/" + name
}

// expandHome expands a leading ~ or ~user.
func (w *walker) expandHome(name string) string {
	prefix, _, _ := strings.Cut(name, "/")
	login, ok := strings.CutPrefix(prefix, "~")
	switch {
	case !ok || w.place.Home == "":
		return name
	case login == "" || login == path.Base(w.place.Home):
		return w.place.Home + name[len(prefix):]
	}
	if account, err := user.Lookup(login); err == nil {
		return account.HomeDir + name[len(prefix):]
	}
	return path.Dir(w.place.Home) + "/" + name[1:]
}

// stat returns what is at a resolved path now.
func (d *disk) stat(name string) node {
	n, ok := d.now[name]
	if ok {
		return n
	}
	n.kind = typeMissing
	if parent, seen := d.now[path.Dir(name)]; !seen || parent.kind != typeMissing {
		n = lstat(name)
	}
	d.now[name] = n
	return n
}

func lstat(name string) node {
	info, err := os.Lstat(name)
	switch {
	case err != nil && strings.HasPrefix(name, "/dev/") && !strings.HasPrefix(name, "/dev/shm"):
		return node{kind: typeDevice}
	case err != nil:
		return node{kind: typeMissing}
	case info.IsDir():
		return node{kind: typeFolder}
	case info.Mode()&fs.ModeDevice != 0:
		return node{kind: typeDevice}
	case info.Mode()&fs.ModeSymlink == 0:
		return node{kind: typeFile, links: linkCount(info)}
	case name == "/proc/self" || name == "/proc/thread-self":
		return node{kind: typeMissing} // it would lead to baton's own process
	}
	target, _ := os.Readlink(name) // a link that has just gone leads nowhere
	return node{kind: typeFile, target: filepath.ToSlash(target)}
}

// at returns what will be at a resolved path when the commands so far have run.
func (d *disk) at(name string) node {
	if n, ok := d.made[name]; ok {
		return n
	}
	return d.stat(name)
}

func (d *disk) expected(name string) string { return d.at(name).kind }

// resolve follows ".." and symlinks, dangling ones too. It follows the last name only if asked.
func (d *disk) resolve(name string, followLast bool) string {
	if len(name) > maxPathBytes {
		return path.Clean(name)
	}
	volume, rest, _ := strings.Cut(name, "/")
	done := volume
	if n := len(d.root); n > 1 && strings.HasPrefix(name, d.root) && (len(name) == n || name[n] == '/') {
		done, rest = d.root, name[n:]
	}
	for hops, more := 0, true; more; {
		var part string
		switch part, rest, more = strings.Cut(rest, "/"); part {
		case "", ".":
			continue
		case "..":
			done = done[:max(strings.LastIndexByte(done, '/'), len(volume))]
			continue
		}
		next := done + "/" + part
		here := d.at(next)
		if here.kind == typeMissing && !strings.Contains(rest, "..") {
			return path.Clean(next + "/" + rest) // no link can be under it
		}
		target := here.target
		if target == "" || !more && !followLast || hops == maxSymlinks {
			done = next
			continue
		}
		if hops++; strings.HasPrefix(target, "/") {
			done = volume
		}
		if more {
			target += "/" + rest
		}
		rest, more = target, true
	}
	if done == volume {
		return volume + "/"
	}
	return done
}

// list returns the sorted names in a folder, with those that the call has made.
func (d *disk) list(folder string) []string {
	return d.names(d.resolve(folder, true))
}

func (d *disk) names(folder string) []string {
	names, ok := d.listings[folder]
	if !ok {
		entries, _ := os.ReadDir(folder) // the shell cannot list it either
		for _, entry := range entries {
			names = append(names, withoutGaps(entry.Name()))
		}
		d.listings[folder] = names
	}
	return names
}

// make records what the call puts at a resolved path, and the folders above it.
func (d *disk) make(name string, n node) {
	if !isAbsolute(name) || len(name) > maxPathBytes {
		return
	}
	if folder := path.Dir(name); d.expected(name) == typeMissing && folder != name {
		if d.expected(folder) == typeMissing {
			d.make(folder, node{kind: typeFolder})
		}
		d.listings[folder] = include(d.names(folder), path.Base(name))
	}
	d.made[name] = n
}

var (
	errBinary  = errors.New("it is not text")
	errTooLong = fmt.Errorf("it is over %d MB", maxFileBytes>>20)
)

// readText returns a regular file's text. It never opens a pipe or device, which could block.
func readText(name string) (string, error) {
	info, err := os.Stat(name)
	if err != nil {
		return "", errors.Unwrap(err)
	} else if !info.Mode().IsRegular() {
		return "", errors.New("it is not a regular file")
	}
	file, err := os.Open(name)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	defer file.Close()
	const sample = 512
	head := make([]byte, sample)
	n, _ := io.ReadFull(file, head) // the next read reports any error
	if line, _, _ := strings.Cut(string(text.Decode(head[:n])), "\n"); strings.ContainsAny(line, "\x00\x7f") {
		return "", errBinary
	} else if info.Size() > maxFileBytes {
		return "", errTooLong
	}
	rest, err := io.ReadAll(io.LimitReader(file, maxFileBytes))
	return withoutGaps(strings.ReplaceAll(string(text.Decode(append(head[:n], rest...))), "\r\n", "\n")), err
}
