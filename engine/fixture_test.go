package engine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"baton/engine"
	"baton/engine/config"
	"baton/engine/integrity"
	"baton/engine/workspace"
)

// files maps a name, from the project's root, to its content, or to "-> target" for a symlink.
type files map[string]string

// A project lives at ~/app in a scratch home.
type project struct {
	*testing.T
	engine.Options
	home string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newProject(t *testing.T, content files) *project {
	t.Helper()
	home := workspace.Resolve(t.TempDir())
	p := &project{t, engine.Options{Dir: home + "/app", Env: map[string]string{"HOME": home}, OneCall: true}, home}
	must(t, os.Mkdir(p.Dir, 0o755))
	p.put(content)
	return p
}

func (p *project) put(content files) {
	p.Helper()
	for name, text := range content {
		path := filepath.Join(p.Dir, name)
		must(p.T, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, ok := strings.CutPrefix(text, "-> "); ok {
			must(p.T, os.Symlink(target, path))
		} else {
			must(p.T, os.WriteFile(path, []byte(text), 0o755))
		}
	}
}

// seal records the integrity manifest.
func (p *project) seal() {
	ws := workspace.Find(p.Dir, p.Env)
	recording, err := integrity.Record(ws, config.Integrity{})
	must(p.T, err)
	must(p.T, recording.Write(ws))
}

func (p *project) load() *engine.Engine {
	p.Helper()
	e, err := engine.Load(p.Context(), p.Options)
	must(p.T, err)
	return e
}

// want compares what fmt.Sprint makes of got, with ~ for the home folder, to a text in which … stands for anything.
func (p *project) want(got any, want string) {
	p.Helper()
	shown := strings.ReplaceAll(fmt.Sprint(got), p.home, "~")
	if !regexp.MustCompile(`^(?s)` + strings.ReplaceAll(regexp.QuoteMeta(want), "…", "[^{}]*") + `$`).MatchString(shown) {
		p.Errorf("got  %s\nwant %s", shown, want)
	}
}

// finds returns a module that has these findings on every call.
func finds(pkg string, findings ...string) string {
	return fmt.Sprintf("package %s\n\nfindings contains f if some f in [%s]\n", pkg, strings.Join(findings, ", "))
}

func shell(command string) engine.Request { return engine.Request{Call: engine.Shell(command, "")} }
