package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"baton/engine/hint"
)

// The exit codes that commands share.
const (
	exitFailed   = 1
	exitBadInput = 2
)

// exitError picks the exit code. With no err, the command has said all that it had to.
type exitError struct {
	code int
	err  error
}

func (e *exitError) Error() string {
	if e.err == nil {
		return ""
	}
	return e.err.Error()
}

func (e *exitError) Unwrap() error { return e.err }

// exitWith ends the command with a code, after printing err if there is one.
func exitWith(code int, err error) error { return &exitError{code, err} }

// badInput is the error for an argument that the command cannot take.
func badInput(format string, args ...any) error {
	return exitWith(exitBadInput, fmt.Errorf(format, args...))
}

func withHint(err error, format string, args ...any) error {
	return hint.With(err, fmt.Sprintf(format, args...))
}

// failure is what --json prints for a command that has no result.
type failure struct {
	Error    string `json:"error"`
	Hint     string `json:"hint"`
	ExitCode int    `json:"exit_code"`
}

// report prints a command's error and returns the exit code.
func (a *app) report(err error) int {
	if err == nil {
		return 0
	}
	f := failure{ExitCode: exitFailed}
	if exit, ok := errors.AsType[*exitError](err); ok {
		f.ExitCode = exit.code
	} else if !a.parsed {
		f.ExitCode = exitBadInput
	}
	f.Error, f.Hint = a.plainly(err)
	f.Hint = cmp.Or(hint.Of(err), f.Hint)
	if f.Hint == "" && f.Error != "" && f.ExitCode == exitBadInput && a.command != nil {
		f.Hint = a.command.CommandPath() + " --help shows how it is used"
	}
	for line := range strings.Lines(f.Error) {
		a.out.Notef("%s", strings.TrimSuffix(line, "\n"))
	}
	for line := range strings.Lines(f.Hint) {
		a.out.Notef("hint: %s", strings.TrimSuffix(line, "\n"))
	}
	if f.Error != "" && !a.out.printed && a.wantsJSON() {
		_ = writeJSON(a.out.stdout, f) // stderr has it too
	}
	return f.ExitCode
}

// wantsJSON also finds a --json that a mistake before it kept from being parsed.
func (a *app) wantsJSON() bool {
	end := slices.Index(append(slices.Clone(a.args), "--"), "--")
	return a.out.json || !a.parsed && slices.Contains(a.args[:end], "--json")
}
