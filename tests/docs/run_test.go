package docs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-containerregistry/pkg/registry"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"

	"baton/tests/harness"
)

// basics are the programs that a block may start without naming them in "needs".
var basics = strings.Fields("baton baton-hook git cat chmod cp grep head ls mkdir mv rm sed tail tar touch")

func TestPages(t *testing.T) {
	t.Parallel()
	for _, p := range readPages(t) {
		if p.generated() || len(p.blocks) == 0 {
			continue
		}
		t.Run(strings.TrimSuffix(path.Base(p.name), ".md"), func(t *testing.T) {
			t.Parallel()
			if err := newReader(t).follow(p); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestAWrongPageFails(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		"```sh\nbaton no-such-command\n```":                       "exited with 2",
		"```sh\ntrue # exits 1\n```":                              "exited with 0",
		"```sh\nfalse | true\n```":                                "exited with 1",
		"```console\n$ echo one\ntwo\n$ echo two\ntwo\n```":       "printed",
		"```sh\necho one\n```\n```text\ntwo\n```":                 "printed",
		"```sh\nuname\n```":                                       "needs",
		"```json\n{}\n```":                                        "not run",
		"<!-- file: a -->\n```json\n1\n```\n```sh\ngrep 2 a\n```": "exited with 1",
	} {
		if err := newReader(t).follow(parsePage("page.md", []byte(source))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a failure that says %q", source, err, want)
		}
	}
}

// A reader follows one page, in one shell, in a new repository and home folder.
type reader struct {
	t        *testing.T
	shell    *interp.Runner
	standIns *strings.Replacer
	programs map[string]string // by name, those that the current block needs
	output   output
	last     string // all that the last block printed
	skipped  bool   // whether the last block lacked a program
}

func newReader(t *testing.T) *reader {
	project := harness.NewProject(t, bin)
	project.Env = append(project.Env, "USER=ada", "BATON_RESIDENT=0", "BATON_KEY_PASSWORD=example", "COSIGN_PASSWORD=example", "GIT_CONFIG_NOSYSTEM=1")
	project.Write("../.gitconfig", "[user]\nname = Ada\nemail = ada@example.com\n[init]\ndefaultBranch = main\n")
	for _, args := range [][]string{{"git", "add", "."}, {"git", "commit", "-qm", "Start"}} {
		if answer := project.Run(nil, args...); answer.Exit != 0 {
			t.Fatal(answer.Stderr)
		}
	}
	serve := func(handler http.Handler) string {
		server := httptest.NewServer(handler)
		t.Cleanup(server.Close)
		return server.Listener.Addr().String()
	}
	r := &reader{t: t, standIns: strings.NewReplacer(
		"registry.example.com", serve(registry.New(registry.Logger(log.New(io.Discard, "", 0)))),
		"https://collector.example.com:4318", "http://"+serve(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})),
	)}
	var err error
	r.shell, err = interp.New(interp.Dir(project.Root), interp.Env(expand.ListEnviron(project.Env...)),
		interp.Params("-u", "-o", "pipefail"), interp.StdIO(nil, &r.output, &r.output), interp.ExecHandlers(r.onlyDeclared))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *reader) onlyDeclared(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		if path, ok := r.programs[args[0]]; ok {
			return next(ctx, append([]string{path}, args[1:]...))
		}
		if !slices.Contains(basics, args[0]) {
			return fmt.Errorf("put <!-- needs: %s --> or <!-- not run: REASON --> before this block", args[0])
		}
		return next(ctx, args)
	}
}

func (r *reader) follow(p page) error {
	for _, b := range p.blocks {
		b.text = r.standIns.Replace(b.text)
		if err := r.read(b); err != nil {
			return fmt.Errorf("%s: %w", b.at, err)
		}
	}
	return nil
}

func (r *reader) read(b block) error {
	switch {
	case b.notRun != "":
		return nil
	case b.file != "":
		path := filepath.Join(r.shell.Dir, b.file)
		if inHome, ok := strings.CutPrefix(b.file, "~/"); ok {
			path = filepath.Join(r.shell.Env.Get("HOME").String(), inHome)
		}
		return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(b.text), 0o644))
	case b.language == "sh" || b.language == "console":
		return r.run(b)
	case b.language != "text":
		return errors.New("put <!-- file: PATH --> or <!-- not run: REASON --> before this block")
	case !r.skipped && !shows(b.text, r.last):
		return fmt.Errorf("the block before printed:\n%s", r.last)
	}
	return nil
}

func (r *reader) run(b block) error {
	// Each program is looked for in a subtest, so that a missing one skips only its block.
	r.programs, r.last, r.skipped = map[string]string{}, "", false
	for _, name := range b.needs {
		r.t.Run(name, func(t *testing.T) { r.programs[name] = harness.Program(t, name) })
		if r.skipped = r.programs[name] == ""; r.skipped {
			return nil
		}
	}
	all, err := steps(b)
	if err != nil {
		return err
	}
	for _, s := range all {
		var exit interp.ExitStatus
		if err := r.shell.Run(r.t.Context(), s.stmt); err != nil && !errors.As(err, &exit) {
			return err
		}
		printed := r.output.take()
		r.t.Logf("$ %s\n%s", s.text, printed)
		if int(exit) != s.exit {
			return fmt.Errorf("%s\nexited with %d, where the page says %d:\n%s", s.text, int(exit), s.exit, printed)
		}
		if strings.TrimSpace(s.shown) != "" && !shows(s.shown, printed) {
			return fmt.Errorf("%s\nprinted:\n%s", s.text, printed)
		}
		r.last += printed
	}
	return nil
}

// output is the reader's terminal, to which a pipeline's programs write at once.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) take() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	defer o.text.Reset()
	return o.text.String()
}
