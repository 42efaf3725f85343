package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"baton/engine/config"
	"baton/engine/duty"
	"baton/engine/eval"
	"baton/engine/integrity"
	"baton/engine/text"
	"baton/engine/workspace"
)

// dataRoot is Rego's data document, less the built-in rules.
type dataRoot struct {
	Workspace workspaceData `json:"workspace"`
}

// workspaceData is data.workspace: the project's files, parsed but not interpreted.
type workspaceData struct {
	Config config.Set `json:"config"`
	// Active is active-policy.json; absent if the file is missing or broken.
	Active *ActivePolicy `json:"active,omitempty"`
	// PlanRisk is the saved plan's tier. It is read only when there is no active-policy.json.
	PlanRisk string `json:"plan_risk,omitempty"`
	// PlanEnded is set once that plan's run is complete or cancelled.
	PlanEnded bool `json:"plan_ended,omitempty"`
	// Presets holds the custom presets, by file name.
	Presets map[string]document `json:"presets"`
	// Packs holds each pack's JSON files, by the pack's name and the file's, without ".json".
	Packs map[string]map[string]document `json:"packs"`
	// Duties says who has which step; absent if no run is in progress.
	Duties *duty.Board `json:"duties,omitempty"`
}

// document is a JSON object that only Rego interprets.
type document map[string]json.RawMessage

// ActivePolicy is the part of active-policy.json that picks the presets.
type ActivePolicy struct {
	Version int    `json:"version,omitempty"`
	Preset  string `json:"preset"`
	// StackedOn names the presets that hold beneath Preset.
	StackedOn []string `json:"stacked_on,omitempty"`
}

// project is all of the policy that is not built in.
type project struct {
	ws         *workspace.Workspace
	files      workspace.Files
	data       workspaceData
	extensions []*extension
	problems   []Problem
	// drift lists the files that differ from the integrity manifest.
	drift []string
}

func readProject(ws *workspace.Workspace, opts Options) *project {
	p := &project{ws: ws, data: workspaceData{Presets: map[string]document{}, Packs: map[string]map[string]document{}}}
	var errs []error
	p.data.Config, errs = config.Load(&p.files, ws)
	p.report("config", errs...)
	p.checkIntegrity()
	p.readActive(opts.Preset)
	p.readDuties()
	p.readPolicies()
	p.readPacks(opts)
	p.findMissingPacks(opts)
	return p
}

// checkIntegrity comes before any policy is read, so that a changed one is never trusted.
func (p *project) checkIntegrity() {
	report, err := integrity.Check(&p.files, p.ws, p.data.Config.Integrity)
	p.report("integrity", err)
	if p.drift = report.Paths(); len(p.drift) > 0 {
		p.data.Config = config.Set{}
	}
}

func (p *project) report(source string, errs ...error) {
	for _, err := range errs {
		if err == nil {
			continue
		}
		// Joined errors have a line each, and a problem is shown on one.
		for message := range strings.SplitSeq(err.Error(), "\n") {
			p.problems = append(p.problems, Problem{Source: source, Message: message})
		}
	}
}

func (p *project) readJSON(path string, v any) error {
	raw, err := p.files.Read(path)
	if err != nil {
		return err
	}
	return text.JSON(p.ws.Rel(path), raw, v)
}

func (p *project) readActive(override string) {
	if override != "" {
		p.data.Active = &ActivePolicy{Preset: override}
		return
	}
	var active ActivePolicy
	err := p.readJSON(p.ws.ActivePolicy(), &active)
	if err == nil {
		p.data.Active = &active
		return
	}
	if errors.Is(err, fs.ErrNotExist) {
		var plan struct {
			TaskID string `json:"task_id"`
			Risk   string `json:"risk_level"`
		}
		err = p.readJSON(p.ws.State("plan.json"), &plan)
		if p.data.PlanRisk = plan.Risk; filepath.IsLocal(plan.TaskID) {
			_, unended := p.files.Read(p.ws.RunEnded(plan.TaskID))
			p.data.PlanEnded = unended == nil
		}
	}
	if !errors.Is(err, fs.ErrNotExist) {
		p.report("preset", err)
	}
}

func (p *project) readDuties() {
	var err error
	p.data.Duties, err = duty.Load(&p.files, p.ws)
	p.report("run", err)
}

func (p *project) readPolicies() {
	dir := p.ws.Claude("policies")
	p.report("preset", p.readDocuments(dir, config.ReadPreset, p.data.Presets)...)
	sources, errs := p.readModules(dir, 0)
	p.report("project", errs...)
	if len(sources) > 0 {
		p.extensions = append(p.extensions, &extension{source: "project", sources: sources})
	}
}

func (p *project) readPacks(opts Options) {
	names, err := p.files.List(p.ws.Claude("packs"))
	p.report("project", err)
	dirs := map[string]string{}
	for _, name := range names {
		if name, ok := strings.CutSuffix(name, "/"); ok && !strings.HasPrefix(name, ".") {
			dirs[name] = p.ws.Claude("packs", name)
		}
	}
	for _, dir := range opts.Packs {
		dirs[filepath.Base(dir)] = dir
	}
	for _, name := range slices.Sorted(maps.Keys(dirs)) {
		source, documents := "pack:"+name, map[string]document{}
		sources, errs := p.readModules(dirs[name], 0)
		errs = append(errs, p.readDocuments(dirs[name], config.ReadPackFile, documents)...)
		if len(errs) == 0 && opts.VetPack != nil && !slices.Contains(opts.Packs, dirs[name]) {
			errs = append(errs, opts.VetPack(&p.files, p.ws, name))
		}
		if err := errors.Join(errs...); err != nil {
			p.report(source, err)
			continue
		}
		p.data.Packs[name] = documents
		if len(sources) > 0 {
			x := &extension{source: source, sources: sources, root: eval.PackRoot(name)}
			if opts.OneCall {
				x.shipped = eval.AsShipped(name, sources)
			}
			p.extensions = append(p.extensions, x)
		}
	}
}

func (p *project) findMissingPacks(opts Options) {
	if opts.MissingPacks == nil {
		return
	}
	missing, err := opts.MissingPacks(&p.files, p.ws)
	p.report("config", err)
	for _, name := range missing {
		p.report("pack:"+name, fmt.Errorf("the pack %q is pinned but not installed; run \"baton packs install\"", name))
	}
}

// readDocuments adds the JSON files of one folder to documents.
func (p *project) readDocuments(dir string, read func(string, []byte) (config.Document, error), documents map[string]document) (errs []error) {
	names, _ := p.files.List(dir) // readModules reports a folder that cannot be listed
	for _, name := range names {
		if !strings.EqualFold(filepath.Ext(name), ".json") || strings.HasPrefix(name, ".") {
			continue
		}
		path := filepath.Join(dir, name)
		raw, err := p.files.Read(path)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		file, err := read(p.ws.Rel(path), raw)
		if _, twice := documents[file.Name]; twice {
			err = &text.FileError{File: p.ws.Rel(path), Message: "another file here has this name in another letter case; keep one"}
		} else if doc := (document{}); json.Unmarshal(file.JSON, &doc) == nil {
			documents[file.Name] = doc
		}
		if err != nil {
			errs = append(errs, err)
		}
	}
	return errs
}

// maxDepth bounds the search for modules, which follows symlinks.
const maxDepth = 8

func (p *project) readModules(dir string, depth int) (sources []eval.Source, errs []error) {
	if depth > maxDepth {
		return nil, []error{&text.FileError{File: p.ws.Rel(dir), Message: "folders are nested too deeply"}}
	}
	names, err := p.files.List(dir)
	if err != nil {
		return nil, []error{err}
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		switch {
		case strings.HasPrefix(name, "."), slices.Contains(p.drift, p.ws.Rel(path)):
		case strings.HasSuffix(name, "/"):
			more, failed := p.readModules(path, depth+1)
			sources, errs = append(sources, more...), append(errs, failed...)
		case eval.IsModule(name):
			source := eval.Source{Name: p.ws.Rel(path)}
			raw, err := p.files.Read(path)
			if err == nil {
				source.Text, err = text.Plain(source.Name, raw)
			}
			if err != nil {
				errs = append(errs, err)
				continue
			}
			sources = append(sources, source)
		}
	}
	return sources, errs
}

func (p *project) leaveOut(why string) {
	for _, x := range p.extensions {
		p.report(x.source, fmt.Errorf("the Rego of %s was left out: %s", x.source, why))
	}
	p.extensions = nil
}

// compile compiles each extension apart, and drops those that have nothing left to run.
func (p *project) compile(data eval.Value) {
	errs := make([]error, len(p.extensions))
	var wg sync.WaitGroup
	for i, x := range p.extensions {
		if x.shipped == nil {
			wg.Go(func() { errs[i] = x.compile(data) })
		}
	}
	wg.Wait()
	for i, x := range p.extensions {
		p.report(x.source, errs[i])
	}
	p.extensions = slices.DeleteFunc(p.extensions, func(x *extension) bool { return x.program == nil && x.shipped == nil })
}
