package webpage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"baton/engine/audit"
	"baton/engine/plan"
	"baton/engine/run"
	"baton/engine/text"
	"baton/engine/workspace"
)

const (
	// maxEntries keeps a page within what a browser opens with ease.
	maxEntries = 200_000
	maxSubject = 4000
	// maxDetails is higher, because an event's details can be laid out only if they are whole.
	maxDetails = 32 << 10
)

// ErrNoTask is the cause when a task has no run, plan or entry.
var ErrNoTask = errors.New("no run, plan or log entry")

// Scope says what a page is about: a task, a time range, or both. The zero Scope is the whole log.
type Scope struct {
	TaskID string    `json:"task_id,omitempty"`
	Since  time.Time `json:"since,omitzero"`
	Until  time.Time `json:"until,omitzero"`
}

// Page is all that the page shows.
type Page struct {
	Title   string       `json:"title"`
	Project string       `json:"project"`
	Made    time.Time    `json:"made"`
	Scope   Scope        `json:"scope"`
	Chain   audit.Report `json:"chain"`
	// Notices say what the page lacks.
	Notices []string `json:"notices"`
	Tasks   []task   `json:"tasks"`
	Entries []entry  `json:"entries"`
	Sources []source `json:"sources"`

	sourceIndex map[source]int
}

// task is a plan, and what its run has come to.
type task struct {
	Plan *plan.Plan `json:"plan"`
	// Status is empty for a plan that has not started.
	Status    string            `json:"status"`
	Reason    string            `json:"reason,omitempty"`
	Steps     map[string]string `json:"steps,omitempty"`
	Passed    []run.Passage     `json:"passed,omitempty"`
	Gates     []run.GateRun     `json:"gates,omitempty"`
	Checks    []run.Check       `json:"checks,omitempty"`
	Verdicts  []run.Verdict     `json:"verdicts,omitempty"`
	Approvals []run.Approval    `json:"approvals,omitempty"`
	Overrides []run.Override    `json:"overrides,omitempty"`
	Advice    []run.Advice      `json:"advice,omitempty"`
}

func taskOf(s *run.State) task {
	t := task{
		Plan: s.Plan, Status: s.Status, Reason: s.Reason, Steps: map[string]string{}, Passed: s.Passed, Gates: s.Gates,
		Checks: s.Checks, Verdicts: s.Verdicts, Approvals: s.Approvals, Overrides: s.Overrides, Advice: s.Advice,
	}
	for _, step := range s.Steps {
		t.Steps[step.ID] = step.Status
	}
	return t
}

// source is what many entries have in common. Storing each once cuts a large page to a third.
type source struct {
	Event   string `json:"event,omitempty"`
	Who     string `json:"who,omitempty"`
	Tool    string `json:"tool,omitempty"`
	Session string `json:"session,omitempty"`
	Task    string `json:"task,omitempty"`
	Preset  string `json:"preset,omitempty"`
}

// entry is a line of the timeline.
type entry struct {
	Line int64 `json:"line"`
	// At is in milliseconds since 1970; 0 if the entry has no time.
	At int64 `json:"at,omitempty"`
	// Source is an index into [Page.Sources].
	Source   int              `json:"source"`
	Decision string           `json:"decision,omitempty"`
	Subject  string           `json:"subject,omitempty"`
	Hash     string           `json:"hash,omitempty"`
	Findings []audit.Finding  `json:"findings,omitempty"`
	Excepted []audit.Excepted `json:"excepted,omitempty"`
	Problems []audit.Problem  `json:"problems,omitempty"`
}

func (p *Page) entryOf(r *audit.Record) entry {
	from := source{r.EventType, r.Who(), r.ToolName, r.SessionID, r.TaskID, r.Preset}
	if _, known := p.sourceIndex[from]; !known {
		p.sourceIndex[from], p.Sources = len(p.Sources), append(p.Sources, from)
	}
	e := entry{
		Line: r.Line, Source: p.sourceIndex[from], Decision: r.Decision, Subject: text.Clip(r.Subject(), maxSubject),
		Hash: r.Hash[:min(len(r.Hash), 12)], Findings: r.Findings, Excepted: r.Excepted, Problems: r.Problems,
	}
	if !r.Timestamp.IsZero() {
		e.At = r.Timestamp.UnixMilli()
	}
	if r.Call != nil && r.Call.Command == "" && r.Call.Root != "" {
		e.Subject = strings.TrimPrefix(e.Subject, filepath.ToSlash(r.Call.Root)+"/")
	}
	if r.Call == nil && len(r.Details) > 0 {
		e.Subject = text.Clip(string(r.Details), maxDetails)
	} else if r.Call == nil && r.EventType == audit.EventOverride {
		e.Subject = text.Clip(string(r.Raw), maxSubject) // agent-baton's has its particulars at the top
	}
	return e
}

// Gather reads a scope's runs and entries. chain is the log's state, as verified.
func Gather(ctx context.Context, ws *workspace.Workspace, log audit.Log, chain audit.Report, scope Scope, now time.Time) (*Page, error) {
	project := filepath.Base(ws.Main)
	p := &Page{Title: "Agent activity in " + project, Project: project, Made: now, Scope: scope, Chain: chain, Notices: []string{}, Tasks: []task{}}
	if err := p.readLog(ctx, log); err != nil {
		return nil, err
	}
	if scope.TaskID == "" {
		p.readRuns(ws)
		return p, nil
	}
	p.Title = scope.TaskID
	state, err := run.NewStore(ws).Load(scope.TaskID)
	if errors.Is(err, run.ErrNoRun) {
		state = &run.State{}
		state.Plan, err = plan.NewStore(ws).Load(scope.TaskID)
	}
	switch {
	case err == nil:
		p.Tasks, p.Title = []task{taskOf(state)}, cmp.Or(state.Plan.Summary, scope.TaskID)
	case len(p.Entries) == 0 && errors.Is(err, plan.ErrNoPlan):
		return nil, fmt.Errorf("the task %q has %w", scope.TaskID, ErrNoTask)
	case len(p.Entries) == 0:
		return nil, err
	case !errors.Is(err, plan.ErrNoPlan):
		p.Notices = append(p.Notices, "The task's run is left out: "+err.Error())
	}
	return p, nil
}

// readRuns takes each run that has an entry on the page.
func (p *Page) readRuns(ws *workspace.Workspace) {
	states, skipped := run.NewStore(ws).List()
	for _, err := range skipped {
		p.Notices = append(p.Notices, "A run is left out: "+err.Error())
	}
	seen := map[string]bool{}
	for _, from := range p.Sources {
		seen[from.Task] = true
	}
	for _, state := range states {
		if seen[state.TaskID] {
			p.Tasks = append(p.Tasks, taskOf(state))
		}
	}
}

func (p *Page) readLog(ctx context.Context, log audit.Log) error {
	p.Entries, p.sourceIndex = []entry{}, map[source]int{}
	matched, unreadable, period := 0, 0, audit.Filter{Since: p.Scope.Since, Until: p.Scope.Until}
	for record, err := range log.Records() {
		switch {
		case err != nil || ctx.Err() != nil:
			return cmp.Or(err, ctx.Err())
		case record.Unreadable:
			unreadable++
		case period.Match(&record.Entry) && (p.Scope.TaskID == "" || record.TaskID == p.Scope.TaskID):
			// Once full, the list is a ring.
			if matched++; matched <= maxEntries {
				p.Entries = append(p.Entries, p.entryOf(&record))
			} else {
				p.Entries[(matched-1)%maxEntries] = p.entryOf(&record)
			}
		}
	}
	if matched > maxEntries {
		p.Entries = slices.Concat(p.Entries[matched%maxEntries:], p.Entries[:matched%maxEntries])
		p.Notices = append(p.Notices, fmt.Sprintf("This page holds and counts only the latest %d of %d entries. Use --since and --until for the others.", maxEntries, matched))
	}
	if unreadable > 0 {
		p.Notices = append(p.Notices, fmt.Sprintf("Torn or damaged lines of the log are left out: %d.", unreadable))
	}
	return nil
}
