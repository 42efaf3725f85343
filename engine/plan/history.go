package plan

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"

	"baton/engine/text"
	"baton/engine/workspace"
)

// Run is the record of one run that has ended. Start one with [NewRun].
type Run struct {
	Version    int       `json:"version"`
	TaskID     string    `json:"task_id"`
	Type       string    `json:"task_type"`
	Complexity string    `json:"complexity"`
	Risk       string    `json:"risk_level"`
	Stack      string    `json:"stack,omitempty"`
	EndedAt    time.Time `json:"ended_at"`
	// Outcome is complete, failed or cancelled. Only complete runs calibrate the forecast.
	Outcome  string   `json:"outcome"`
	Baseline Baseline `json:"baseline"`
	// Minutes is the wall-clock time that the run took; 0 if it is not known.
	Minutes float64      `json:"minutes"`
	Steps   []StepActual `json:"steps,omitempty"`
	// FailedGates holds the command of a gate for each time that it failed.
	FailedGates []string `json:"failed_gates,omitempty"`
}

// StepActual is what one step, or one member of a team, took over all its attempts.
type StepActual struct {
	ID    string `json:"step_id"`
	Agent string `json:"agent_name"`
	Model string `json:"model,omitempty"`
	// Tokens and Seconds are 0 where they were not recorded.
	Tokens  int     `json:"tokens"`
	Seconds float64 `json:"seconds"`
	// Retries counts the attempts after the first.
	Retries int `json:"retries"`
	// Failed is set if the step was never accepted.
	Failed bool     `json:"failed"`
	Files  []string `json:"files,omitempty"`
}

// NewRun returns the record of a run of p, for the caller to add the actuals to.
func NewRun(p *Plan, outcome string, ended time.Time) Run {
	return Run{
		Version: Version, TaskID: p.TaskID, Type: p.Type, Complexity: p.Complexity, Risk: p.Risk, Stack: p.Stack,
		EndedAt: ended.UTC(), Outcome: outcome, Baseline: p.Forecast.Baseline,
	}
}

func (s Store) historyPath() string { return s.ws.State("history.jsonl") }

// Record adds a run to the history. It is safe to repeat after a crash: of the
// records with one task id, the last counts.
func (s Store) Record(ctx context.Context, run Run) error {
	line, err := json.Marshal(run)
	if err != nil {
		return err
	}
	unlock, err := s.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	raw, err := os.ReadFile(s.historyPath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if raw = text.Decode(raw); len(raw) > 0 && !bytes.HasSuffix(raw, []byte("\n")) {
		raw = append(raw, '\n')
	}
	return workspace.WriteFile(s.historyPath(), slices.Concat(raw, line, []byte("\n")), 0o644)
}

// History returns the recorded runs, oldest first, and an error for each line that it had to leave out.
func (s Store) History() (runs []Run, skipped []error) {
	raw, err := os.ReadFile(s.historyPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, []error{err}
	}
	name, seen := s.ws.Rel(s.historyPath()), map[string]int{}
	for i, line := range bytes.Split(text.Decode(raw), []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var run Run
		err := text.Stored(name, line, Version, &run)
		if bad, ok := errors.AsType[*text.FileError](err); ok {
			bad.Line = i + 1
			skipped = append(skipped, bad)
		} else if at, again := seen[run.TaskID]; again {
			runs[at] = run
		} else {
			seen[run.TaskID] = len(runs)
			runs = append(runs, run)
		}
	}
	return runs, skipped
}
