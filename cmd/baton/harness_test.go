package main

import (
	"bytes"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"baton/engine/workspace"
)

// terminal runs baton in this process, in a folder and a home of its own.
type terminal struct {
	t       *testing.T
	dir     string
	environ []string
	// watched makes it a person's, and no pipe.
	watched bool
}

func newTerminal(t *testing.T) terminal {
	return terminal{t: t, dir: workspace.Resolve(t.TempDir()), environ: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "USER=dev", "BATON_MODEL=off", "BATON_KEY_PASSWORD=secret", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Dev", "GIT_AUTHOR_EMAIL=dev@example.com", "GIT_COMMITTER_NAME=Dev", "GIT_COMMITTER_EMAIL=dev@example.com",
	}}
}

func (term terminal) write(name, content string) {
	term.t.Helper()
	if err := workspace.WriteFile(filepath.Join(term.dir, name), []byte(content), 0o644); err != nil {
		term.t.Fatal(err)
	}
}

// outcome is how a command line ended.
type outcome struct {
	command        *cobra.Command
	code           int
	stdout, stderr string
}

var errAccepted = errors.New("the command line was accepted")

// run runs a command line, whose variables come first.
func (term terminal) run(words ...string) outcome { return term.start(words, false) }

// parse is run, but it fails with errAccepted where the command would begin its work.
func (term terminal) parse(words ...string) outcome { return term.start(words, true) }

func (term terminal) start(words []string, onlyParse bool) outcome {
	var stdout, stderr bytes.Buffer
	a := &app{binary: "/usr/bin/baton", dir: term.dir, now: time.Now, stdin: strings.NewReader(""), out: &printer{stdout: &stdout, stderr: &stderr}}
	a.out.terminal, a.out.watched = term.watched, term.watched
	a.environ = append(a.environ, term.environ...)
	for ; words[0] != "baton"; words = words[1:] {
		a.environ = append(a.environ, words[0])
	}
	a.args, a.env = words[1:], workspace.Environ(a.environ)
	root := newRoot(a)
	if onlyParse {
		root.PersistentPreRunE = func(*cobra.Command, []string) error { return exitWith(0, errAccepted) }
	}
	root.SetArgs(a.args)
	cmd, err := root.ExecuteContextC(term.t.Context())
	code := a.report(err)
	return outcome{cmd, code, stdout.String(), stderr.String()}
}

func (o outcome) accepted() bool { return strings.Contains(o.stderr, errAccepted.Error()) }

// batonLines returns the words of each call of baton in a shell script, with its variables first.
func batonLines(t *testing.T, script string) (lines [][]string) {
	t.Helper()
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	for node := range syntax.Preorder(file) {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 || call.Args[0].Lit() != "baton" {
			continue
		}
		words, err := expand.Fields(&expand.Config{}, call.Args...)
		if err != nil {
			t.Fatalf("%s: %v", script, err)
		}
		variables := mapped(call.Assigns, func(a *syntax.Assign) string { return a.Name.Value + "=" + a.Value.Lit() })
		lines = append(lines, append(variables, words...))
	}
	return lines
}

// commands yields each command that help lists, a parent before its children.
func commands() iter.Seq[*cobra.Command] {
	return func(yield func(*cobra.Command) bool) {
		var walk func(*cobra.Command) bool
		walk = func(cmd *cobra.Command) bool {
			if cmd.Hidden {
				return true
			}
			more := yield(cmd)
			for _, child := range cmd.Commands() {
				more = more && walk(child)
			}
			return more
		}
		walk(newRoot(&app{now: time.Now, out: &printer{}}))
	}
}

// ownFlags returns the flags that a command's help lists as its own.
func ownFlags(cmd *cobra.Command) (flags []*pflag.Flag) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			flags = append(flags, flag)
		}
	})
	return flags
}

// with returns the command line of cmd, and more words.
func with(cmd *cobra.Command, words ...string) []string {
	return append(strings.Fields(cmd.CommandPath()), words...)
}

// isHook reports whether a command's output belongs to a client's protocol.
func isHook(cmd *cobra.Command) bool { return cmd.Annotations[answersHook] != "" }
