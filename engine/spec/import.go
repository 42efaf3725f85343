package spec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"baton/engine/plan/planner"
	"baton/engine/risk"
	"baton/engine/spec/tracker"
	"baton/engine/text"
	"baton/engine/workspace"
)

// Draft is a spec as it arrives.
type Draft struct {
	Source      Source
	Title, Body string
}

// FromItem returns the draft of an issue or a work item.
func FromItem(item tracker.Item) Draft {
	return Draft{Title: item.Title, Body: item.Body, Source: Source{
		Kind: item.Tracker, Key: item.Key, NodeID: item.NodeID, Name: item.Name, URL: item.URL, Author: item.Author,
	}}
}

// FromFile reads a Markdown file. Its title is the heading that it starts with, else its first line.
func FromFile(ws *workspace.Workspace, path string) (Draft, error) {
	name := ws.Rel(workspace.Resolve(path))
	raw, err := new(workspace.Files).Read(path)
	if err != nil {
		return Draft{}, err
	}
	content, err := text.Plain(name, raw)
	if err != nil {
		return Draft{}, err
	}
	content = normalize(content)
	// Front matter may hold what matters, so it stays, after the title.
	matter := regexp.MustCompile(`(?s)^---[ \t]*\n.*?\n---[ \t]*(\n|$)`).FindString(content)
	title, body, _ := strings.Cut(strings.TrimSpace(content[len(matter):]), "\n")
	body = regexp.MustCompile(`^(=+|-+)[ \t]*(\n|$)`).ReplaceAllString(body, "")
	title = regexp.MustCompile(`^#+\s+`).ReplaceAllString(title, "")
	return Draft{Source: Source{Kind: "file", Key: name, Name: name}, Title: title, Body: matter + body}, nil
}

// normalize keeps an editor's line ends, spaces and forms of accents out of the digest.
func normalize(s string) string {
	return strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(norm.NFC.String(s)))
}

// Imported is what an import did.
type Imported struct {
	// Change is "added", "updated" or "unchanged".
	Change string `json:"change"`
	// Lapsed is set when the new text ended an approval.
	Lapsed bool `json:"approval_lapsed"`
	*Spec
}

// Import adds a spec, or updates the one from the same source. Either way it is assessed anew.
func (q *Queue) Import(ctx context.Context, d Draft) (Imported, error) {
	s := &Spec{
		Version: Version, Title: normalize(d.Title), Body: normalize(d.Body), Source: d.Source,
		Submitter: q.actor, ImportedAt: q.now().UTC(), ApprovalMode: q.ws.Env["BATON_APPROVAL_MODE"],
		Decisions: []Decision{}, Tasks: []string{},
	}
	if err := q.assess(ctx, s); err != nil {
		return Imported{}, fmt.Errorf("%s: %w", d.Source.Name, err)
	}
	unlock, err := q.lock(ctx)
	if err != nil {
		return Imported{}, err
	}
	defer unlock()
	old, err := q.from(d.Source)
	if err != nil {
		return Imported{}, fmt.Errorf("%w\n%s was not imported, as that file may hold it already; mend or remove the file", err, d.Source.Name)
	}
	if old == nil {
		s.ID = q.newID(d.Source)
		return Imported{Change: "added", Spec: s}, q.commit(ctx, s, EventImported, nil)
	}
	if old.Text() == s.Text() {
		old.Assessment, old.Source = s.Assessment, s.Source
		return Imported{Change: "unchanged", Spec: old}, workspace.WriteJSON(q.path(old.ID), old)
	}
	s.ID, s.Decisions, s.Tasks = old.ID, old.Decisions, old.Tasks
	return Imported{Change: "updated", Lapsed: old.State == Approved, Spec: s}, q.commit(ctx, s, EventImported, nil)
}

// from returns the spec that came from a source, or nil. It reads each other
// spec only once, or importing thousands would read millions.
func (q *Queue) from(source Source) (*Spec, error) {
	ids, err := q.ids()
	if err != nil {
		return nil, err
	}
	same := func(other Source) bool {
		return other.Kind == source.Kind && (other.Key == source.Key || source.NodeID != "" && other.NodeID == source.NodeID)
	}
	var found *Spec
	for _, id := range ids {
		if known, ok := q.sources[id]; ok && !same(known) {
			continue
		}
		s, err := q.read(id)
		if err != nil {
			return nil, err
		}
		if q.sources[id] = s.Source; found == nil && same(s.Source) {
			found = s
			delete(q.sources, id) // the import may change it
		}
	}
	return found, nil
}

func (q *Queue) newID(source Source) string {
	name := source.Name
	if source.Kind == "file" {
		name = strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	}
	slug := strings.Trim(regexp.MustCompile(`[^a-z0-9]+`).ReplaceAllString(strings.ToLower(name), "-"), "-")
	slug = cmp.Or(strings.TrimLeft(slug[max(len(slug)-80, 0):], "-"), "spec")
	id := slug
	for n := 2; ; n++ {
		if !workspace.Exists(q.path(id)) {
			return id
		}
		id = fmt.Sprintf("%s.%d", slug, n) // no slug holds a dot
	}
}

// assess classifies a spec, and plans it for the forecast alone.
func (q *Queue) assess(ctx context.Context, s *Spec) error {
	if s.Text() == "" {
		return errors.New("it is empty")
	}
	found, err := risk.Classify(ctx, q.e, s.Text(), nil)
	if err != nil {
		return err
	}
	s.Assessment = Assessment{
		Risk: found.Level, Preset: found.Preset, Signals: found.Found, Packs: []string{},
		Reviewers: found.Agents, Warnings: append([]string{}, found.Problems...),
	}
	result, err := q.plan(ctx, planner.Request{Task: s.Text(), Now: q.now()})
	if err != nil {
		s.Warnings = append(s.Warnings, "there is no forecast, because no plan could be made: "+err.Error())
		return ctx.Err()
	}
	p := result.Plan
	s.Risk, s.Preset, s.Forecast = p.Risk, p.Preset, &p.Forecast
	s.Packs, s.Warnings = append(s.Packs, p.Packs...), append([]string{}, p.Warnings...)
	return q.e.Query(ctx, "data.baton.spec.reviewers", policyInput{Plan: p}, &s.Reviewers)
}

func (q *Queue) plan(ctx context.Context, req planner.Request) (*planner.Result, error) {
	if q.Planner != nil {
		return q.Planner(ctx, req)
	}
	return planner.New(ctx, q.e, req)
}
