package main

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"baton/engine/text"
	"baton/engine/workspace"
)

// fileFaults puts what the system says of a file into plain words, and says what to do about it.
var fileFaults = []struct {
	cause      error
	says, hint string
}{
	{fs.ErrNotExist, "does not exist", "check the path; a relative one starts at the working directory"},
	{fs.ErrPermission, "is closed to this user", "check its owner and permissions, and those of its folder"},
	{syscall.EISDIR, "is a folder, not a file", "name a file"},
	{syscall.ENOTDIR, "has a file where a folder should be", "check the path"},
	{fs.ErrExist, "is in the way", "move it, or name another path"},
	{syscall.EROFS, "is on a read-only disk", "run this in a checkout that can be written"},
	{syscall.ENOSPC, "cannot be written: the disk is full", "free some space, and run the command again"},
}

// plainly returns an error's text without the names of system calls, and a hint if the cause suggests one.
func (a *app) plainly(err error) (message, hint string) {
	message = err.Error()
	if errors.Is(err, context.Canceled) {
		message = strings.ReplaceAll(message, context.Canceled.Error(), "interrupted")
	}
	if _, ok := errors.AsType[*text.FileError](err); ok {
		hint = "mend that file, and run the command again"
	}
	for _, cause := range causes(err) {
		var path string
		switch failed := cause.(type) { //nolint:errorlint // causes has unwrapped it
		case *fs.PathError:
			path = failed.Path
		case *os.LinkError:
			path = failed.New
		default:
			continue
		}
		if errors.Is(cause, fs.ErrNotExist) && !workspace.Exists(filepath.Dir(path)) {
			path = filepath.Dir(path) // which also explains a failed write
		}
		if rel, err := filepath.Rel(a.dir, path); err == nil && filepath.IsLocal(rel) {
			path = rel
		}
		for _, fault := range fileFaults {
			if errors.Is(cause, fault.cause) && strings.Contains(message, cause.Error()) {
				message, hint = strings.ReplaceAll(message, cause.Error(), path+" "+fault.says), cmp.Or(hint, fault.hint)
			}
		}
	}
	return message, hint
}

// causes returns err and all that it wraps.
func causes(err error) []error {
	all := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, one := range joined.Unwrap() {
			all = append(all, causes(one)...)
		}
	} else if wrapped := errors.Unwrap(err); wrapped != nil {
		all = append(all, causes(wrapped)...)
	}
	return all
}
