// Package git is the one way that baton runs git.
//
// Whoever can write a repository can make git start programs, so every way of
// doing that is off: hooks, the file system monitor, signing, the network, and
// the filters and merge drivers that the repository's configuration defines.
// The user's and the system's configuration are off too, but for the few
// settings that say what the files of a checkout are.
package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"baton/engine/hint"
)

// Repo runs git in one folder. Its methods never change it.
type Repo struct {
	dir      string
	env      []string
	settings []setting
	// unfiltered turns off the repository's own filters.
	unfiltered []setting
}

// Error is a git command that failed.
type Error struct {
	// Command is git's subcommand, and Code its exit code.
	Command string
	Code    int
	// Message is what git wrote to its standard error, less its hints.
	Message string
}

func (e *Error) Error() string {
	if e.Message == "" {
		return fmt.Sprintf("git %s: exit code %d", e.Command, e.Code)
	}
	return fmt.Sprintf("git %s: %s", e.Command, e.Message)
}

// Hint says what to do about a repository that git will not or cannot use.
func (e *Error) Hint() string {
	switch {
	case strings.Contains(e.Message, "safe.directory"):
		return "another user owns this repository; if you trust it, run the git config command that git names"
	case strings.Contains(e.Message, "insufficient permission"), strings.Contains(e.Message, "Read-only file system"):
		return "baton keeps snapshots of the work in .git, so this needs a checkout that you can write to"
	}
	return ""
}

// ErrMissing is the error where there is no git to run.
var ErrMissing = hint.With(errors.New("git is not on PATH, and baton needs it to see what has changed"), "install git 2.32 or later")

// No reports whether err is exit code 1, with which many of git's questions answer no.
func No(err error) bool {
	failed, ok := errors.AsType[*Error](err)
	return ok && failed.Code == 1
}

// Open reads the configuration that holds in dir, which need not be in a
// repository. env is the caller's environment.
func Open(ctx context.Context, dir string, env map[string]string) (*Repo, error) {
	r := &Repo{dir: dir, env: inherited(env)}
	list, err := r.With(configVariables(env)...).Run(ctx, "config", "--list", "--show-scope", "-z")
	if err != nil {
		return nil, err
	}
	r.settings, r.unfiltered = harden(list)
	return r.With("GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1"), nil
}

// In returns a Repo for another folder or worktree of the same repository.
func (r *Repo) In(dir string) *Repo {
	other := *r
	other.dir = dir
	return &other
}

// With returns a Repo whose commands also get these "NAME=value" variables.
func (r *Repo) With(pairs ...string) *Repo {
	other := *r
	other.env = slices.Concat(r.env, pairs)
	return &other
}

// WithFiltersUnsafe returns a Repo that runs the repository's own filters. It is
// for commits and checkouts, which would otherwise store what git-crypt hides.
func (r *Repo) WithFiltersUnsafe() *Repo {
	other := *r
	other.unfiltered = nil
	return &other
}

// Run returns a command's output, also when it fails.
func (r *Repo) Run(ctx context.Context, args ...string) (string, error) {
	return r.Feed(ctx, "", args...)
}

// Line is Run for an answer of one line, without its end.
func (r *Repo) Line(ctx context.Context, args ...string) (string, error) {
	out, err := r.Run(ctx, args...)
	return strings.TrimSuffix(out, "\n"), err
}

// List is Run for an answer whose items end in NUL, as -z gives.
func (r *Repo) List(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.Run(ctx, args...)
	return strings.FieldsFunc(out, func(c rune) bool { return c == 0 }), err
}

// Feed is Run with a standard input.
func (r *Repo) Feed(ctx context.Context, input string, args ...string) (string, error) {
	var out strings.Builder
	err := r.run(ctx, input, &out, time.Second, args)
	return out.String(), err
}

// Scan is Feed for an answer that may be too large to hold. The command is
// ended when read returns.
func (r *Repo) Scan(ctx context.Context, input string, read func(io.Reader) error, args ...string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	from, to := io.Pipe()
	defer from.Close()
	go func() { to.CloseWithError(r.run(ctx, input, to, 0, args)) }()
	return read(from)
}

// run gives out as long as patience to take what git left, or as long as it needs if that is 0.
func (r *Repo) run(ctx context.Context, input string, out io.Writer, patience time.Duration, args []string) error {
	command := args[0]
	if slices.Contains([]string{"diff", "diff-files", "diff-index", "diff-tree", "log", "show"}, command) {
		args = slices.Insert(slices.Clone(args), 1, "--no-ext-diff", "--no-textconv")
	}
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = r.dir, out, &complaint, patience
	cmd.Env = slices.Concat(r.env, asVariables(slices.Concat(r.settings, r.unfiltered)))
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	err := cmd.Run()
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("git %s did not answer in time: %w", command, ctx.Err())
	}
	if errors.Is(err, exec.ErrNotFound) {
		return ErrMissing
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return &Error{Command: command, Code: exit.ExitCode(), Message: gist(complaint.String())}
	}
	return err
}

func gist(complaint string) string {
	var kept []string
	for line := range strings.Lines(complaint) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "hint:") {
			kept = append(kept, strings.TrimPrefix(line, "fatal: "))
		}
	}
	return strings.Join(kept, " ")
}

// Input joins items for a command that reads them with -z.
func Input(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return strings.Join(items, "\x00") + "\x00"
}
