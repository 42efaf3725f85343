package evidence

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"time"

	"baton/bundle/signing"
	"baton/engine"
	"baton/engine/audit"
	"baton/engine/hint"
	"baton/engine/plan"
	"baton/engine/release"
	"baton/engine/run"
)

// Request says what to bundle, and where.
type Request struct {
	Engine *engine.Engine
	Log    audit.Log
	// TaskID picks a task's work. If it is empty, Period picks all the work of that time.
	TaskID string
	Period Period
	// Packs lists the folders of the engine's packs that are not the project's.
	Packs []string
	// Artifacts maps an artifact's id to its file.
	Artifacts map[string]string
	// Dir is where the folder "evidence" goes.
	Dir string
	Tar bool
	// Signer is nil for an unsigned bundle.
	Signer *signing.Signer
}

// Written is a bundle that is in place.
type Written struct {
	Path string `json:"path"`
	Subject
	Entries int64    `json:"entries"`
	Files   []string `json:"files"`
	// Notes say where the bundle falls short, and what was moved for it.
	Notes []string `json:"notes"`
}

// ErrNothing is the cause when a task or a period has no entries and no run.
var ErrNothing = errors.New("nothing to bundle")

type builder struct {
	Request
	stage *stage
	used  *usage
	// run is the task's, if it has one.
	run     *run.State
	summary string
	notes   []string
}

func (b *builder) notef(format string, args ...any) {
	b.notes = append(b.notes, fmt.Sprintf(format, args...))
}

// Write makes a bundle out of sight and moves it into place. If it fails, an earlier bundle stays as it was.
func Write(ctx context.Context, req Request) (Written, error) {
	b := &builder{Request: req, used: newUsage(), notes: []string{}}
	subject, err := b.subject()
	if err != nil {
		return Written{}, err
	}
	if b.stage, err = newStage(filepath.Join(req.Dir, "evidence"), subject.TaskID); err != nil {
		return Written{}, err
	}
	defer b.stage.discard()
	m := manifest{Schema: schemaFamily + "0", Format: format, Subject: subject, CreatedAt: req.Engine.Now().UTC().Format(time.RFC3339), Generator: generator}
	m.GeneratorVersion = release.Current().Version
	entries, err := b.fill(ctx, m)
	if err == nil {
		err = b.seal(ctx, m)
	}
	if err != nil {
		return Written{}, err
	}
	path, kept, err := b.stage.publish(req.Tar)
	if kept != "" {
		b.notef("the folder of that name held files that are no part of a bundle; it is now %s", kept)
	}
	return Written{Path: path, Subject: subject, Entries: entries, Files: sortedKeys(b.stage.digests), Notes: b.notes}, err
}

func (b *builder) subject() (Subject, error) {
	if b.TaskID == "" {
		b.Period = Period{b.Period.Since.UTC(), cmp.Or(b.Period.Until, b.Engine.Now()).UTC()}
		return Subject{TaskID: b.Period.name(), Period: new(b.Period)}, nil
	}
	if err := plan.CheckID(b.TaskID); err != nil {
		return Subject{}, err
	}
	state, err := run.NewStore(b.Engine.Workspace()).Load(b.TaskID)
	if errors.Is(err, run.ErrNoRun) {
		saved, err := plan.NewStore(b.Engine.Workspace()).Load(b.TaskID)
		if err == nil {
			b.summary = saved.Summary
			b.used.addPlan(saved)
		} else if !errors.Is(err, plan.ErrNoPlan) {
			return Subject{}, err
		}
		return Subject{TaskID: b.TaskID}, nil
	} else if err != nil {
		return Subject{}, err
	}
	b.run, b.summary = state, state.Plan.Summary
	return Subject{TaskID: b.TaskID, RunID: state.RunID, Status: state.Status}, nil
}

func (b *builder) pick(e *audit.Entry) bool {
	picked := e.TaskID == b.TaskID
	if b.TaskID == "" {
		picked = audit.Filter{Since: b.Period.Since, Until: b.Period.Until}.Match(e)
	}
	if picked {
		b.used.addEntry(e)
	}
	return picked
}

// fill writes every file that the manifest lists, and returns the number of entries.
func (b *builder) fill(ctx context.Context, m manifest) (int64, error) {
	var places chain
	var anchor string
	err := b.stage.write(segmentFile, func(w io.Writer) (err error) {
		places, anchor, err = cutSegment(ctx, b.Log, w, b.pick)
		return err
	})
	if err == nil && places.Entries == 0 {
		err = b.noEntries()
	}
	if err != nil {
		return 0, err
	}
	runs, err := b.runs()
	if err != nil {
		return 0, err
	}
	p, err := b.policy(ctx)
	if err != nil {
		return 0, err
	}
	gates := gatesOf(runs)
	bom := b.aibom(m, p, gates, anchor)
	return places.Entries, errors.Join(
		b.addWork(runs),
		b.stage.writeJSON(chainFile, places), b.stage.writeJSON(packsFile, p),
		b.stage.writeJSON(gatesFile, gates), b.stage.writeJSON(verdictsFile, verdictsOf(runs)), b.stage.writeJSON(approvalsFile, approvalsOf(runs, b.specApprovals())),
		b.stage.writeJSON(aibomFile, bom), b.stage.writeJSON(cycloneDXFile, bom.cycloneDX()), b.stage.writeBytes(aibomPageFile, bom.markdown(p)),
	)
}

func (b *builder) noEntries() error {
	switch {
	case b.run != nil:
		return hint.With(fmt.Errorf("the task %q has run, but %s has no entry of it", b.TaskID, b.Engine.Workspace().Rel(b.Log.Path())),
			"the log was removed or replaced; restore it, or name the right one with --log")
	case b.TaskID != "":
		return hint.With(fmt.Errorf("%w: the task %q was not found among the runs, or in the audit log", ErrNothing, b.TaskID),
			"baton execute list shows the runs; --since and --until bundle work that had no plan")
	}
	return hint.With(fmt.Errorf("%w: the audit log has no entry in that time", ErrNothing), "baton compliance log shows the entries and their times")
}

// runs returns, whole, each run that has an entry in the segment.
func (b *builder) runs() (runs []*run.State, err error) {
	for _, taskID := range sortedKeys(b.used.tasks) {
		state := b.run
		if b.TaskID == "" && taskID != "" && plan.CheckID(taskID) == nil {
			if state, err = run.NewStore(b.Engine.Workspace()).Load(taskID); err != nil && !errors.Is(err, run.ErrNoRun) {
				return nil, err
			}
		}
		if state != nil {
			runs = append(runs, state)
			b.used.addRun(state)
		}
	}
	return runs, nil
}

// seal writes the manifest, and signs.
func (b *builder) seal(ctx context.Context, m manifest) error {
	if m.Files = maps.Clone(b.stage.digests); b.Signer != nil {
		m.Signer = b.Signer.ID
	}
	if err := b.stage.writeJSON(manifestFile, m); err != nil || b.Signer == nil {
		return err
	}
	payload, err := json.Marshal(statementOf(m, b.stage.digests))
	if err != nil {
		return err
	}
	attestation, err := b.Signer.Attest(ctx, payload)
	if err != nil {
		return err
	}
	return b.stage.writeBytes(signatureFile, attestation)
}
