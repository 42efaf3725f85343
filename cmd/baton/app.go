package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"baton/bundle/pack"
	"baton/engine"
	"baton/engine/workspace"
)

// app is the process's surroundings, as values, for every command to share.
type app struct {
	// binary is this program's path, and args its command line.
	binary string
	args   []string
	// dirErr says why dir, the working directory, is not known.
	dir     string
	dirErr  error
	environ []string
	env     workspace.Env
	now     func() time.Time
	stdin   io.Reader
	out     *printer
	// command is the one that the command line names, and parsed is set once it has accepted the line.
	command *cobra.Command
	parsed  bool
}

// workspace returns the project that holds the working directory.
func (a *app) workspace() *workspace.Workspace { return workspace.Find(a.dir, a.env) }

// abs returns a path that the user typed as an absolute one.
func (a *app) abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(a.dir, path)
}

// checkProject refuses a --project that is no folder.
func (a *app) checkProject(folder string) error {
	if info, err := os.Stat(a.abs(folder)); err != nil || !info.IsDir() {
		return withHint(badInput("--project %q is not a folder", folder), "name the project's root, or leave the flag out to work on this one")
	}
	return nil
}

// engineOptions returns what every engine in this program is loaded with.
func (a *app) engineOptions() engine.Options {
	hookBinary := filepath.Join(filepath.Dir(a.binary), "baton-hook"+filepath.Ext(a.binary))
	return engine.Options{
		Dir: a.dir, Env: a.env, Now: a.now, VetPack: pack.Vet, MissingPacks: pack.Missing,
		Own: []string{a.binary, hookBinary},
	}
}

// engine loads the project's policy, and warns of each part that is broken.
func (a *app) engine(ctx context.Context) (*engine.Engine, error) {
	e, err := engine.Load(ctx, a.engineOptions())
	if err != nil {
		return nil, err
	}
	for _, problem := range e.Problems() {
		a.out.Warnf("%s", problem.Message)
	}
	return e, nil
}
