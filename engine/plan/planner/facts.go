package planner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"baton/engine/plan"
	"baton/engine/plan/repo"
	"baton/engine/risk"
	"baton/engine/text"
	"baton/engine/workspace"
)

// The limits on what is planned.
const (
	maxFiles = 1000
	maxSteps = 500
)

// gather finds the facts that the stages need.
func (r *run) gather(ctx context.Context) error {
	ws := r.e.Workspace()
	var survey repo.Survey
	if err := r.ask(ctx, "survey.result", &survey); err != nil {
		return err
	}
	facts, err := repo.Gather(ctx, ws, survey, r.givenFiles())
	if err != nil {
		return err
	}
	r.in.Repository = &facts
	r.note(facts.Notes...)
	r.readKnowledge()
	r.readPrices()

	runs, skipped := plan.NewStore(ws).History()
	r.in.History = runs[max(0, len(runs)-survey.Limits.Runs):]
	for _, err := range skipped {
		r.note(fmt.Sprintf("a run is left out of the history: %v", err))
	}
	for _, name := range slices.Sorted(maps.Keys(ws.Env)) {
		if strings.HasPrefix(name, "BATON_") && ws.Env.On(name) {
			r.in.Request.Switches = append(r.in.Request.Switches, name)
		}
	}
	return nil
}

// vet refuses a request that cannot be honoured, with every reason.
func (r *run) vet(ctx context.Context) error {
	var problems []string
	if err := r.ask(ctx, "request.problems", &problems); err != nil {
		return err
	}
	if r.refuse(problems...); len(r.refusals) > 0 {
		return &InputError{r.refusals}
	}
	return r.vetOverride()
}

func (r *run) checkSize() error {
	if len(r.Plan.Summary)+len(r.Plan.Goal) >= risk.MaxTaskBytes {
		return &InputError{[]string{fmt.Sprintf("the task is over the limit of %d KiB", risk.MaxTaskBytes>>10)}}
	}
	steps := len(r.Plan.Phases)
	for _, phase := range r.Plan.Phases {
		steps += max(len(phase.Steps), 1) - 1
	}
	if steps > maxSteps {
		return &InputError{[]string{fmt.Sprintf("%d steps are over the limit of %d", steps, maxSteps)}}
	}
	if n := len(r.Plan.Files) + len(r.req.Files); n > maxFiles {
		return &InputError{[]string{fmt.Sprintf("%d files are over the limit of %d; name their folders", n, maxFiles)}}
	}
	return nil
}

// givenFiles returns the plan's and the request's files, from the project's root.
func (r *run) givenFiles() []string {
	var files []string
	for _, given := range slices.Concat(r.Plan.Files, r.req.Files) {
		file := r.rel(given)
		if !filepath.IsLocal(file) {
			r.refuse(fmt.Sprintf("%q is outside the project", given))
			continue
		}
		if strings.HasSuffix(given, "/") {
			file += "/"
		}
		files = append(files, file)
	}
	return files
}

// rel names a path from the project's root. It follows symlinks to folders, and not one that is the file itself.
func (r *run) rel(path string) string {
	if path = filepath.Clean(path); !filepath.IsAbs(path) {
		return filepath.ToSlash(path)
	}
	return r.e.Workspace().Rel(filepath.Join(workspace.Resolve(filepath.Dir(path)), filepath.Base(path)))
}

func (r *run) readKnowledge() {
	for _, given := range r.req.Knowledge {
		name := r.rel(given)
		if !filepath.IsAbs(given) {
			given = filepath.Join(r.e.Workspace().Root, given)
		}
		raw, err := new(workspace.Files).Read(given)
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%s does not exist", given)
		}
		if err != nil {
			r.refuse(fmt.Sprintf("the document cannot be attached: %v", err))
			continue
		}
		r.in.Request.Knowledge = append(r.in.Request.Knowledge, name)
		if known := &r.in.Repository.Knowledge; !slices.ContainsFunc(*known, func(d repo.Document) bool { return d.Path == name }) {
			*known = append(*known, repo.Describe(name, string(text.Decode(raw))))
		}
	}
}

func (r *run) readPrices() {
	ws := r.e.Workspace()
	for _, path := range []string{ws.User("pricing.json"), ws.Claude("pricing.json")} {
		file := priceFile{Path: ws.Rel(path), Table: map[string]json.RawMessage{}}
		raw, err := new(workspace.Files).Read(path)
		if err == nil {
			err = text.JSON(file.Path, raw, &file.Table)
		}
		if err == nil {
			r.in.Prices = append(r.in.Prices, file)
		} else if !errors.Is(err, fs.ErrNotExist) {
			r.note(fmt.Sprintf("a price table is left out: %v", err))
		}
	}
}
