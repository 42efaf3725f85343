// Package sandbox runs a gate's command, or any other, under limits and in
// isolation. The package data.baton.gates.sandbox says whether it may run, and
// what it may see and write.
//
// An operator's confirmations are kept in .claude/team-context/sandbox-confirmed.json:
//
//	{"version": 1, "confirmed": {"<digest>": {"origin", "gate", "command", "by", "at"}}}
//
// The digest is the SHA-256, in hex, of the origin, a zero byte and the command.
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/syntax"

	"baton/engine"
	"baton/engine/sandbox/jail"
	"baton/engine/workspace"
)

// Request is a command to run.
type Request struct {
	// Args is run with no shell. If there are none, Script is run by one.
	Args   []string
	Script string
	// Dir is the absolute folder to run in; Root if empty.
	Dir string
	// Root is the worktree that may be written; the project's root if empty.
	Root string
	// Origin is "pack:<name>" for a pack's gate, and empty for a local command.
	Origin string
	// Risk is the tier of the run that asks, if one does.
	Risk string
	// AuditorConfirmed reports that the run's auditor has accepted the command.
	AuditorConfirmed bool
	Limits           Limits
	Stdin            io.Reader
}

// Limits bound a command. One that is zero has the policy's value.
type Limits struct {
	Time time.Duration `json:"time_ns"`
	// Memory is for the whole process tree, and Output is how much is kept. Both are in bytes.
	Memory int64 `json:"memory_bytes"`
	Output int64 `json:"output_bytes"`
}

// Result is what became of a command.
type Result struct {
	Command string `json:"command"`
	Digest  string `json:"digest"`
	// ExitCode is -1 if the command was refused, or ended for passing a limit.
	ExitCode int `json:"exit_code"`
	// Output is stdout and stderr together. If it is Truncated, its middle is left out.
	Output      string `json:"output"`
	Truncated   bool   `json:"truncated"`
	DurationMS  int64  `json:"duration_ms"`
	TimedOut    bool   `json:"timed_out"`
	OutOfMemory bool   `json:"out_of_memory"`
	Limits      Limits `json:"limits"`
	Isolated    bool   `json:"isolated"`
	// NotIsolated says why isolation is not available.
	NotIsolated string `json:"not_isolated,omitempty"`
	// Refused says why nothing was run. Needs lists whose confirmations are lacking: "operator", "auditor".
	Refused string   `json:"refused,omitempty"`
	Needs   []string `json:"needs,omitempty"`
	// Notices are for the user to see.
	Notices []string `json:"notices"`
}

// Passed reports whether the command ran and succeeded.
func (r Result) Passed() bool { return r.Refused == "" && r.ExitCode == 0 }

// Summary says in a few words how the command ended.
func (r Result) Summary() string {
	switch {
	case r.Refused != "":
		return "refused: " + r.Refused
	case r.TimedOut:
		return fmt.Sprintf("timed out after %s", r.Limits.Time)
	case r.OutOfMemory:
		return fmt.Sprintf("ended for using more than %d MiB of memory", r.Limits.Memory>>20)
	}
	return fmt.Sprintf("exit code %d", r.ExitCode)
}

// The codes with which a shell reports a program that it could not start.
const (
	exitCannotStart = 126
	// ExitNotFound is the exit code of a command whose program is missing.
	ExitNotFound = 127
)

func searchPath(ws *workspace.Workspace) []string {
	return filepath.SplitList(cmp.Or(ws.Env["PATH"], ws.Env["Path"]))
}

// Finds reports whether [Run] would find a program, from dir.
func Finds(ws *workspace.Workspace, program, dir string) bool {
	return jail.Find(program, dir, searchPath(ws)) != ""
}

// Run checks a command and runs it. A command that fails or is refused is no error.
func Run(ctx context.Context, e *engine.Engine, req Request) (Result, error) {
	ws := e.Workspace()
	req.Root = workspace.Resolve(cmp.Or(req.Root, ws.Root))
	req.Dir = workspace.Resolve(cmp.Or(req.Dir, req.Root))
	command, err := req.command()
	if err != nil {
		return Result{}, err
	}
	path := searchPath(ws)
	if len(req.Args) == 0 {
		req.Args = []string{cmp.Or(jail.Find("bash", req.Dir, path), "sh"), "-c", req.Script}
	}
	job := jail.Job{Program: jail.Find(req.Args[0], req.Dir, path), Args: req.Args, Dir: req.Dir, Stdin: req.Stdin}
	result := Result{Command: command, Digest: Digest(req.Origin, command), ExitCode: -1}

	// A command may write to the worktree, so a bwrap from there could be its own.
	outside := slices.DeleteFunc(path, func(dir string) bool { return !filepath.IsAbs(dir) || jail.Within(workspace.Resolve(dir), req.Root) })
	if job.Bwrap, err = jail.Bwrap(ctx, outside); err != nil {
		result.NotIsolated = err.Error()
	}
	setup, err := prepare(ctx, e, req, job.Program)
	if err != nil {
		return result, err
	}
	result.Limits = setup.Limits
	if err := judge(ctx, e, req, setup.Preset, &result); err != nil || result.Refused != "" {
		return result, err
	}
	job.Env, job.View, job.Time, job.Memory = setup.environ(job.Bwrap != ""), setup.View, setup.Limits.Time, setup.Limits.Memory
	err = result.run(ctx, job)
	return result, err
}

func (r *Result) run(ctx context.Context, job jail.Job) error {
	r.Isolated = job.Bwrap != ""
	if info, err := os.Stat(job.Dir); err != nil || !info.IsDir() {
		r.ExitCode, r.Output = exitCannotStart, fmt.Sprintf("baton: there is no folder %q to run in\n", job.Dir)
		return nil //nolint:nilerr // the command has failed, not the sandbox
	}
	if job.Program == "" {
		r.ExitCode, r.Output = ExitNotFound, fmt.Sprintf("baton: the program %q was not found, or is not executable\n", job.Args[0])
		return nil
	}
	output, started := &capped{limit: int(r.Limits.Output)}, time.Now()
	job.Output = output
	outcome, err := jail.Run(ctx, job)
	if failed, ok := errors.AsType[*os.PathError](err); ok {
		outcome, err = jail.Outcome{ExitCode: exitCannotStart}, nil
		_, _ = fmt.Fprintf(output, "baton: %v\n", failed)
	}
	if err != nil {
		return err
	}
	r.ExitCode, r.TimedOut, r.OutOfMemory = outcome.ExitCode, outcome.TimedOut, outcome.OutOfMemory
	r.Output, r.Truncated, r.DurationMS = output.String(), output.dropped() > 0, time.Since(started).Milliseconds()
	return nil
}

// command returns the request as shell code, for the guard and for people.
func (req Request) command() (string, error) {
	if len(req.Args) == 0 && strings.TrimSpace(req.Script) == "" {
		return "", errors.New("there is no command to run")
	}
	if len(req.Args) == 0 {
		return req.Script, nil
	}
	words := make([]string, len(req.Args))
	for i, arg := range req.Args {
		var err error
		if words[i], err = syntax.Quote(arg, syntax.LangBash); err != nil {
			return "", fmt.Errorf("argument %d: %w", i, err)
		}
	}
	return strings.Join(words, " "), nil
}
