// Package workspace knows where baton's files live, and reads and writes them safely.
package workspace

import (
	"os"
	"os/user"
	"path/filepath"
	"strings"
)

// Env is a process's environment, as a value.
type Env map[string]string

// Environ makes an Env from "KEY=value" pairs.
func Environ(pairs []string) Env {
	env := make(Env, len(pairs))
	for _, pair := range pairs {
		if key, value, ok := strings.Cut(pair, "="); ok {
			env[key] = value
		}
	}
	// With no HOME a shell still expands "~", to the account's home folder.
	if env["HOME"] == "" && env["USERPROFILE"] == "" {
		if account, err := user.Current(); err == nil {
			env["HOME"] = account.HomeDir
		}
	}
	return env
}

// Pairs returns the environment as a process is given it.
func (e Env) Pairs() []string {
	pairs := make([]string, 0, len(e))
	for name, value := range e {
		pairs = append(pairs, name+"="+value)
	}
	return pairs
}

// On reports whether a variable is 1, true, yes or on.
func (e Env) On(name string) bool {
	switch strings.ToLower(strings.TrimSpace(e[name])) {
	case "1", "true", "yes", "on":
		return true
	}
	return false
}

// Workspace is one checkout of a project. Its paths are absolute, with symlinks resolved.
type Workspace struct {
	// Root is the top of the checkout. Policies, packs and configuration are read there.
	Root string
	// Main is the main checkout, which holds the preset, the state and the log.
	// It differs from Root only in a linked worktree.
	Main string
	// Home is the user's home folder; empty if there is none.
	Home string
	// Git reports whether Root is in a git repository.
	Git bool
	Env Env
}

// Claude returns a path under this checkout's .claude folder.
func (w *Workspace) Claude(elem ...string) string {
	return filepath.Join(w.Root, ".claude", filepath.Join(elem...))
}

// State returns a path under the folder of run-time state, which git ignores.
func (w *Workspace) State(elem ...string) string {
	return filepath.Join(w.Main, ".claude", "team-context", filepath.Join(elem...))
}

// User returns a path under the user's own baton folder, or "" if the user has no home.
func (w *Workspace) User(elem ...string) string {
	base := w.Env["XDG_CONFIG_HOME"]
	if !filepath.IsAbs(base) {
		if w.Home == "" {
			return ""
		}
		base = filepath.Join(w.Home, ".config")
	}
	return filepath.Join(base, "baton", filepath.Join(elem...))
}

// AuditLog returns the path of the hash-chained log.
func (w *Workspace) AuditLog() string { return w.State("compliance-audit.jsonl") }

// ActivePolicy returns the path of the file that picks the preset.
func (w *Workspace) ActivePolicy() string {
	return filepath.Join(w.Main, ".claude", "active-policy.json")
}

// Rel returns path as a message should name it: from the root, if it is inside.
func (w *Workspace) Rel(path string) string {
	if rel, err := filepath.Rel(w.Root, path); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	return path
}

// Resolve returns path with its symlinks followed, as far as it exists.
func Resolve(path string) string {
	if path == "" {
		return ""
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(Resolve(parent), filepath.Base(path))
}

// Exists reports whether anything is at path, even a symlink that leads nowhere.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// RunEnded returns the file that is there once a task's run is complete or cancelled.
func (w *Workspace) RunEnded(taskID string) string { return w.State("executions", taskID, "ended.txt") }
