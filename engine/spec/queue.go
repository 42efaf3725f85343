package spec

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"baton/engine"
	"baton/engine/audit"
	"baton/engine/hint"
	"baton/engine/plan/planner"
	"baton/engine/text"
	"baton/engine/workspace"
)

// The audit log's events. A plan's event carries its task's id, so that the
// decisions on the spec are in that task's evidence.
const (
	EventImported = "spec_imported"
	EventApproved = "spec_approved"
	EventBounced  = "spec_bounced"
	EventPlanned  = "spec_planned"
)

// Record is the details of each of those events.
type Record struct {
	ID        string     `json:"spec_id"`
	Title     string     `json:"title"`
	Source    string     `json:"source"`
	Digest    string     `json:"digest"`
	Risk      string     `json:"risk_level"`
	State     State      `json:"state"`
	Decisions []Decision `json:"decisions,omitempty"`
}

// Queue is a project's specs, as one person works on them.
type Queue struct {
	// Planner, if set, makes the plan that an import is assessed by, in place of the rules alone.
	Planner func(context.Context, planner.Request) (*planner.Result, error)

	e     *engine.Engine
	ws    *workspace.Workspace
	actor string
	now   func() time.Time
	// sources holds, by id, those of the specs that imports have read.
	sources map[string]Source
}

// Open returns the queue of an engine's project. It touches no file.
func Open(e *engine.Engine, actor string, now func() time.Time) *Queue {
	return &Queue{e: e, ws: e.Workspace(), actor: actor, now: now, sources: map[string]Source{}}
}

func (q *Queue) path(id string) string { return q.ws.State("specs", id+".json") }

// List returns the specs, oldest first, and an error for each file that it had to leave out.
func (q *Queue) List() (specs []*Spec, skipped []error) {
	ids, err := q.ids()
	if err != nil {
		return nil, []error{err}
	}
	for _, id := range ids {
		if s, err := q.read(id); err != nil {
			skipped = append(skipped, err)
		} else {
			specs = append(specs, s)
		}
	}
	slices.SortStableFunc(specs, func(a, b *Spec) int { return a.ImportedAt.Compare(b.ImportedAt) })
	return specs, skipped
}

func (q *Queue) ids() (ids []string, err error) {
	entries, err := os.ReadDir(q.ws.State("specs"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), ".json"); ok {
			ids = append(ids, id)
		}
	}
	return ids, err
}

func (q *Queue) read(id string) (*Spec, error) {
	raw, err := new(workspace.Files).Read(q.path(id))
	if err != nil {
		return nil, err
	}
	s := &Spec{}
	err = text.Stored(q.ws.Rel(q.path(id)), raw, Version, s)
	s.ID = id
	s.settle()
	return s, err
}

// Find returns the spec with an id or, failing that, with a source's name or URL.
func (q *Queue) Find(name string) (*Spec, error) {
	specs, skipped := q.List()
	found := slices.DeleteFunc(slices.Clone(specs), func(s *Spec) bool { return !strings.EqualFold(s.ID, name) })
	if len(found) == 0 {
		found = slices.DeleteFunc(specs, func(s *Spec) bool {
			return name == "" || !strings.EqualFold(s.Source.Name, name) && s.Source.URL != name
		})
	}
	switch len(found) {
	case 0:
		unknown := hint.With(fmt.Errorf("there is no spec %q", name), "baton spec list shows the ids")
		return nil, errors.Join(append(skipped, unknown)...)
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("%q is the source of both %s and %s; give the id", name, found[0].ID, found[1].ID)
}

func (q *Queue) lock(ctx context.Context) (unlock func(), err error) {
	return workspace.Lock(ctx, q.ws.State("specs.lock"))
}

// commit logs an event and then stores the spec, so that nothing takes effect unlogged.
func (q *Queue) commit(ctx context.Context, s *Spec, event string, decisions []Decision) error {
	s.settle()
	if err := q.log(ctx, s, event, "", decisions); err != nil {
		return err
	}
	return workspace.WriteJSON(q.path(s.ID), s)
}

func (q *Queue) log(ctx context.Context, s *Spec, event, taskID string, decisions []Decision) error {
	entry, err := audit.Event(event, q.actor, Record{
		ID: s.ID, Title: s.Title, Source: s.Source.Key, Digest: s.Digest, Risk: s.Risk, State: s.State, Decisions: decisions,
	})
	if err != nil {
		return err
	}
	entry.TaskID, entry.Timestamp = taskID, audit.Time{Time: q.now()}
	return audit.Open(q.ws).Append(ctx, entry, audit.AppendOptions{Sync: true})
}
