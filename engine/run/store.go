package run

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"baton/engine/plan"
	"baton/engine/text"
	"baton/engine/workspace"
)

// ErrNoRun is the cause when no such run has started.
var ErrNoRun = errors.New("no run")

// Store reads a project's runs. It takes no lock, and sees each as of its last finished transition.
type Store struct{ ws *workspace.Workspace }

// NewStore returns the store of a project. It touches no file.
func NewStore(ws *workspace.Workspace) Store { return Store{ws} }

// Path returns the file that holds a run's state.
func (s Store) Path(taskID string) string {
	return filepath.Join(plan.NewStore(s.ws).Dir(taskID), plan.StateFile)
}

func (s Store) activePath() string { return s.ws.State("active-task-id.txt") }

// Active returns the task that was last started or switched to, or "".
func (s Store) Active() string {
	raw, _ := os.ReadFile(s.activePath()) // without the file, no run is active
	return strings.TrimSpace(string(text.Decode(raw)))
}

// Resolve returns the task that a command means: the one named, else BATON_TASK_ID, else the active one.
func (s Store) Resolve(taskID string) string {
	return cmp.Or(taskID, strings.TrimSpace(s.ws.Env["BATON_TASK_ID"]), s.Active())
}

// Load returns the state of the run that [Store.Resolve] picks.
func (s Store) Load(taskID string) (*State, error) {
	if taskID = s.Resolve(taskID); taskID == "" {
		return nil, fmt.Errorf("%w has started", ErrNoRun)
	}
	if err := plan.CheckID(taskID); err != nil {
		return nil, err
	}
	state := &State{}
	err := s.read(s.Path(taskID), state)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w of the task %q has started", ErrNoRun, taskID)
	}
	if err == nil && (state.Plan == nil || state.TaskID != taskID || slices.Contains(state.Steps, nil)) {
		err = &text.FileError{File: s.ws.Rel(s.Path(taskID)), Message: "this is not the state of that task's run"}
	}
	if err != nil {
		return nil, err
	}
	return state, nil
}

// read decodes a file of this package's, after a look at its version.
func (s Store) read(path string, into any) error {
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var head struct {
		Version int `json:"version"`
	}
	name := s.ws.Rel(path)
	switch err := text.JSON(name, raw, &head); {
	case err != nil:
		return err
	case head.Version > Version:
		return text.Newer(name, head.Version, Version)
	case head.Version < 1:
		return &text.FileError{File: name, Message: "this run was not started by baton; start its plan again with baton execute start --plan FILE"}
	}
	return text.JSON(name, raw, into)
}

// List returns every run, oldest first, and an error for each that it could not read.
func (s Store) List() (runs []*State, skipped []error) {
	folders, err := os.ReadDir(s.ws.State("executions"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, []error{err}
	}
	for _, folder := range folders {
		if !plan.NewStore(s.ws).Started(folder.Name()) {
			continue
		}
		if state, err := s.Load(folder.Name()); err != nil {
			skipped = append(skipped, err)
		} else {
			runs = append(runs, state)
		}
	}
	slices.SortStableFunc(runs, func(a, b *State) int { return a.StartedAt.Compare(b.StartedAt) })
	return runs, skipped
}

// Open reports whether a run is going on.
func (s Store) Open() bool {
	runs, _ := s.List() // one that cannot be read cannot go on
	return slices.ContainsFunc(runs, func(state *State) bool { return state.Status == Running })
}
