// Package duty holds what the guard needs to know of the runs in progress: who
// has which step, where each may write, and what the auditor has permitted.
// A run writes it with [Publish], and the engine reads it with [Load].
//
// The file is .claude/team-context/duties.json, a [Board] as JSON, version 1.
// It is made from the runs' own state, and exists only while there is a run.
package duty

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"baton/engine/text"
	"baton/engine/workspace"
)

const version = 1

// Board is all the runs in progress.
type Board struct {
	Version int `json:"version"`
	// TaskID is that of the run that moved last.
	TaskID string `json:"task_id"`
	Runs   []Run  `json:"runs"`
}

// Run is one task's part of the board.
type Run struct {
	TaskID string `json:"task_id"`
	// Steps are the steps and team members that are dispatched now.
	Steps     []Step     `json:"steps,omitempty"`
	Manifests []Manifest `json:"manifests,omitempty"`
}

// Step is a piece of work that an agent has in hand.
type Step struct {
	ID    string `json:"step_id"`
	Agent string `json:"agent"`
	// Role is the BATON_ROLE that took the step, if one did.
	Role string `json:"role,omitempty"`
	// Worktree is the absolute folder of the step's own checkout; empty for the main one.
	Worktree string `json:"worktree,omitempty"`
	// Paths is the write surface, and Blocked what is cut out of it.
	Paths   []string `json:"paths,omitempty"`
	Blocked []string `json:"blocked_paths,omitempty"`
	// ReadOnly is set for a step that plans or reviews.
	ReadOnly bool `json:"read_only,omitempty"`
}

// Manifest is what the auditor permits one agent. A nil list sets no limit, and an empty one permits nothing.
type Manifest struct {
	Agent   string   `json:"agent"`
	Paths   []string `json:"paths,omitzero"`
	Blocked []string `json:"blocked_paths,omitzero"`
	Tools   []string `json:"tools,omitzero"`
	// BlockedTools are refused even where Tools sets no limit.
	BlockedTools []string `json:"blocked_tools,omitzero"`
}

var errNewer = errors.New("a newer baton wrote it; upgrade this one")

func path(ws *workspace.Workspace) string { return ws.State("duties.json") }

// Load returns the board, or nil if no run is in progress.
func Load(files *workspace.Files, ws *workspace.Workspace) (*Board, error) {
	raw, err := files.Read(path(ws))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	board := &Board{}
	if err == nil {
		err = text.JSON(ws.Rel(path(ws)), raw, board)
	}
	if board.Version > version {
		return nil, fmt.Errorf("%s: %w", ws.Rel(path(ws)), errNewer)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; write surfaces are not enforced until baton execute resume writes it anew", err)
	}
	return board, nil
}

// Publish puts a run on the board, in place of its earlier state.
func Publish(ctx context.Context, ws *workspace.Workspace, run Run) error {
	run.Steps = slices.Clone(run.Steps)
	for i := range run.Steps {
		run.Steps[i].Worktree = workspace.Resolve(run.Steps[i].Worktree)
	}
	return replace(ctx, ws, run.TaskID, run)
}

// Withdraw takes a run that has ended off the board.
func Withdraw(ctx context.Context, ws *workspace.Workspace, taskID string) error {
	return replace(ctx, ws, taskID)
}

func replace(ctx context.Context, ws *workspace.Workspace, taskID string, with ...Run) error {
	unlock, err := workspace.Lock(ctx, path(ws)+".lock")
	if err != nil {
		return err
	}
	defer unlock()
	var runs []Run
	// A damaged board is written anew; Load has reported it on every call since.
	if old, err := Load(new(workspace.Files), ws); errors.Is(err, errNewer) {
		return err
	} else if old != nil {
		runs = slices.DeleteFunc(old.Runs, func(r Run) bool { return r.TaskID == taskID })
	}
	if runs = append(runs, with...); len(runs) > 0 {
		return workspace.WriteJSON(path(ws), Board{Version: version, TaskID: runs[len(runs)-1].TaskID, Runs: runs})
	}
	if err := os.Remove(path(ws)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
