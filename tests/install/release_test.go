//go:build linux || darwin

// Package install tests baton as users get it: outside the checkout, from a clone, an archive or a Debian package.
package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"baton/tests/harness"
)

// The two releases are of one commit, before and after it is tagged, so all their files have one modification time.
var (
	// clone is a clone, through a file URL, of a repository that holds this source.
	clone, commit string
	// fromClone is the prefix that "make install" filled before the tag.
	fromClone string
	old, next built
)

const (
	commitTime = "2026-03-04T05:06:07Z"
	tagged     = "1.2.3"
)

// built is a folder that "make dist" filled.
type built struct{ dir, version string }

func (b built) archive() string {
	return filepath.Join(b.dir, fmt.Sprintf("baton_%s_%s_%s.tar.gz", b.version, runtime.GOOS, runtime.GOARCH))
}

func (b built) deb() string {
	return filepath.Join(b.dir, fmt.Sprintf("baton_%s_%s.deb", b.version, runtime.GOARCH))
}

// makeDist packs the host's target. Without -trimpath, the dependencies that "make build" compiled serve here too.
const makeDist = "make -s dist TRIMPATH= TARGETS=" + runtime.GOOS + "/" + runtime.GOARCH

func TestMain(m *testing.M) {
	scratch, err := os.MkdirTemp("", "baton-install")
	if err == nil {
		defer os.RemoveAll(scratch) //nolint:errcheck // the tests are over
		err = build(scratch)
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

func build(scratch string) error {
	origin, source := filepath.Join(scratch, "origin"), harness.Source()
	clone, fromClone = filepath.Join(scratch, "a clone"), filepath.Join(scratch, "my prefix")
	old.dir, next = filepath.Join(scratch, "old"), built{filepath.Join(scratch, "next"), tagged}
	for _, dir := range []string{"bundle", "cmd", "docs", "engine", "packs", "policies"} {
		if err := os.CopyFS(filepath.Join(origin, dir), os.DirFS(filepath.Join(source, dir))); err != nil {
			return err
		}
	}
	out, err := shell(origin, `
		for f in .gitignore Makefile README.md go.mod go.sum; do cp "$1/$f" .; done
		export GIT_AUTHOR_DATE=$6 GIT_COMMITTER_DATE=$6
		git init -q && git add -A && git -c user.name=Dev -c user.email=dev@example.com commit -qm baton
		git clone -q "file://$PWD" "$2" && cd "$2"
		(umask 077 && make -s install PREFIX="$3") >&2
		`+makeDist+` DIST="$4" >&2
		git tag v`+tagged+`
		`+makeDist+` DIST="$5" >&2
		git rev-parse HEAD`, source, clone, fromClone, old.dir, next.dir, commitTime)
	if err == nil {
		commit = strings.TrimSpace(out)
		old.version = "0.0.0-20260304050607-" + commit[:12]
	}
	return err
}

// shell runs a script with arguments, apart from the user's git settings and from the make that runs the tests.
func shell(dir, script string, args ...string) (string, error) {
	cmd := exec.Command("sh", append([]string{"-ec", script, "sh"}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "MAKEFLAGS=", "MAKELEVEL=")
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w\n%s%s", script, err, out, exit.Stderr)
	}
	return string(out), err
}

func sh(t *testing.T, dir, script string, args ...string) string {
	t.Helper()
	out, err := shell(dir, script, args...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// unpack installs a release's archive as the manual says.
func unpack(t *testing.T, b built, prefix string) {
	t.Helper()
	sh(t, "/", `mkdir -p "$2" && tar -xzf "$1" -C "$2" --strip-components=1`, b.archive(), prefix)
}

// dpkg runs dpkg on a scratch root.
func dpkg(t *testing.T, root string, args ...string) string {
	t.Helper()
	return sh(t, root, `dpkg=$1; shift; mkdir -p var/lib/dpkg/updates var/lib/dpkg/info; touch var/lib/dpkg/status
		PATH=$PATH:/usr/sbin:/sbin "$dpkg" --root="$PWD" --log=/dev/null --force-not-root "$@"`, append([]string{harness.Program(t, "dpkg")}, args...)...)
}

// filesIn returns the mode of each file under a folder, by its path from there.
func filesIn(t *testing.T, dir string) map[string]fs.FileMode {
	t.Helper()
	files := map[string]fs.FileMode{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			files[name] = info.Mode()
		}
		return err
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	return files
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	raw, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(raw)
}
