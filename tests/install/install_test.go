//go:build linux || darwin

package install

import (
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"baton/tests/harness"
)

// guarded returns a project in which the baton in bin has installed its hooks.
func guarded(t *testing.T, bin string) *harness.Project {
	t.Helper()
	p := harness.NewProject(t, bin)
	if answer := p.Run(nil, "baton", "init"); answer.Exit != 0 {
		t.Fatalf("init: %+v", answer)
	}
	return p
}

// guards runs the hook that init wrote, as a client does, and then checks the log and the version.
func guards(t *testing.T, p *harness.Project, version string) {
	t.Helper()
	hook := gjson.Get(read(t, p.Root, ".claude/settings.json"), "hooks.PreToolUse.0.hooks.0.command").Str
	write := func(name string) harness.Answer {
		return p.Run(p.Payload("PreToolUse", "Write", map[string]string{"file_path": name, "content": "A=1"}), "sh", "-c", hook)
	}
	if answer := write(".env"); answer.Exit != 2 || !strings.Contains(answer.Stderr, "secrets.env-write") || strings.Contains(answer.Stderr, "in process") {
		t.Errorf("a write to .env got %+v", answer)
	}
	if answer := write("notes.txt"); answer != (harness.Answer{}) {
		t.Errorf("an ordinary write got %+v", answer)
	}
	if answer := p.Run(nil, "baton", "compliance", "verify"); answer.Exit != 0 {
		t.Errorf("verify: %+v", answer)
	}
	build := gjson.Parse(p.Run(nil, "baton", "version", "--json").Stdout)
	want := fmt.Sprintf(`[%q,%q,%q,false,"%s/%s"]`, version, commit, commitTime, runtime.GOOS, runtime.GOARCH)
	if got := build.Get("[version,commit,commit_time,dirty,platform]").Raw; got != want {
		t.Errorf("the build is %s, want %s", got, want)
	}
	if log, digest := read(t, p.Root, ".claude/team-context/compliance-audit.jsonl"), build.Get("rego_digest").Raw; len(digest) != 66 || !strings.Contains(log, digest) {
		t.Errorf("the built-in policy's digest is %s, and the log is\n%s", digest, log)
	}
}

func TestFromAClone(t *testing.T) {
	t.Parallel()
	p := guarded(t, filepath.Join(fromClone, "bin"))
	guards(t, p, old.version)
	want := p.Run(nil, "baton", "version")
	for _, program := range []string{"baton", "baton-hook"} {
		if got := p.Run(nil, program, "--version"); got != want || !strings.HasPrefix(got.Stdout, "baton "+old.version+"\n") {
			t.Errorf("%s --version gave %+v, and baton version %+v", program, got, want)
		}
	}
	for name, mode := range filesIn(t, fromClone) {
		if mode&0o044 != 0o044 {
			t.Errorf("under umask 077, %s got the mode %v", name, mode)
		}
	}
}

func TestFromTheArchive(t *testing.T) {
	t.Parallel()
	prefix := t.TempDir()
	unpack(t, next, prefix)
	guards(t, guarded(t, filepath.Join(prefix, "bin")), tagged)

	files := filesIn(t, prefix)
	for name := range maps.Keys(filesIn(t, fromClone)) {
		if files[name] == 0 {
			t.Errorf("make install places %s, which the archive lacks", name)
		}
	}
	if read(t, prefix, "share/doc/baton/docs/install.md") != read(t, clone, "docs/install.md") {
		t.Error("the archive lacks the manual")
	}
	info, err := buildinfo.ReadFile(filepath.Join(prefix, "bin/baton"))
	if err != nil || len(info.Deps) == 0 {
		t.Fatalf("the modules in baton: %v", err)
	}
	notices := read(t, prefix, "share/doc/baton/THIRD-PARTY-NOTICES")
	for _, module := range info.Deps {
		if !strings.Contains(notices, "\n"+module.Path+" "+module.Version+": ") {
			t.Errorf("the notices lack %s", module.Path)
		}
	}
	if !strings.Contains(notices, "\n"+info.GoVersion+": ") {
		t.Error("the notices lack Go's own")
	}
}

func TestFromTheDeb(t *testing.T) {
	t.Parallel()
	root := debRoot(t)
	dpkg(t, root, "--install", next.deb())
	guards(t, guarded(t, filepath.Join(root, "usr/bin")), tagged)
	if changed := dpkg(t, root, "--verify", "baton"); changed != "" {
		t.Errorf("dpkg --verify: %s", changed)
	}
	files := filesIn(t, filepath.Join(root, "usr"))
	for name, want := range map[string]fs.FileMode{
		"bin/baton-hook": 0o755, "share/man/man1/baton.1.gz": 0o644, "share/zsh/vendor-completions/_baton": 0o644, "share/doc/baton/copyright": 0o644,
	} {
		if files[name] != want {
			t.Errorf("%s has the mode %v, want %v", name, files[name], want)
		}
	}
	dpkg(t, root, "--remove", "baton")
	if left := filesIn(t, filepath.Join(root, "usr")); len(left) > 0 {
		t.Errorf("removing the package left %v", left)
	}
}

func debRoot(t *testing.T) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		harness.Skip(t, "only Linux has a .deb")
	}
	return t.TempDir()
}

// "make reproduce" also changes the source's path, which would mean compiling every dependency again.
func TestPackingIsReproducible(t *testing.T) {
	again := t.TempDir()
	sh(t, clone, `touch README.md docs/*; chmod 600 README.md; umask 077; TZ=Pacific/Kiritimati `+makeDist+` DIST="$1"`, again)
	sums := read(t, next.dir, "SHA256SUMS")
	if got := read(t, again, "SHA256SUMS"); got != sums {
		t.Errorf("first:\n%sthen:\n%s", sums, got)
	}
	for name := range filesIn(t, again) {
		if line := fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(read(t, again, name))), name); name != "SHA256SUMS" && !strings.Contains(sums, line) {
			t.Errorf("SHA256SUMS lacks %s", line)
		}
	}
}

func TestWithoutGitAReleaseNeedsAName(t *testing.T) {
	t.Parallel()
	if _, err := shell(t.TempDir(), `cp "$1/Makefile" . && make dist`, clone); err == nil || !strings.Contains(err.Error(), "make dist VERSION=1.2.3") {
		t.Errorf("got %v", err)
	}
}

func TestInstallAndUninstallTouchOnlyBatonsFiles(t *testing.T) {
	stage := t.TempDir()
	pages := filepath.Join(stage, "usr/share/man/man1")
	sh(t, stage, `mkdir -p "$1"; echo '.TH BATON-LIST 1' >"$1/baton-list.1"; cp "$2/share/man/man1/baton.1" "$1/baton-retired.1"`, pages, fromClone)
	sh(t, clone, `make -s install DESTDIR="$1" PREFIX=/usr`, stage)
	want := filesIn(t, fromClone)
	got := filesIn(t, filepath.Join(stage, "usr"))
	if delete(got, "share/man/man1/baton-list.1"); !maps.Equal(got, want) {
		t.Errorf("installed %v, want %v", got, want)
	}
	sh(t, clone, `make -s uninstall DESTDIR="$1" PREFIX=/usr`, stage)
	if _, err := os.Stat(filepath.Join(pages, "baton-list.1")); err != nil || len(filesIn(t, stage)) != 1 {
		t.Errorf("left %v, want only the other program's page", filesIn(t, stage))
	}
}
