package doctor

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"baton/engine"
	"baton/engine/config"
	"baton/engine/text"
	"baton/engine/workspace"
)

// encoding reports a client's file that baton can read and the client may not.
func (x *exam) encoding(f file) {
	const fix = "save it as UTF-8 with no byte-order mark"
	switch {
	case bytes.Contains(f.raw, []byte{0}):
		status := Warning
		if f.runsBaton() {
			status = Fault
		}
		x.add(f.Client.Name, status, fix, "%s is saved as UTF-16, which %s does not read", f.name, f.Client.Title)
	case filepath.Ext(f.Path) == ".json" && len(text.Unmarked(f.raw)) != len(f.raw):
		x.add(f.Client.Name, Warning, fix, "%s starts with a byte-order mark, for which some clients drop a whole file", f.name)
	}
}

// misnamed reports files that look like baton's, and that it does not read.
func (x *exam) misnamed() {
	var files workspace.Files
	look := func(dir string, known ...string) {
		names, _ := files.List(dir) // the policy's check reports a folder that cannot be read
		for _, name := range names {
			name = strings.TrimSuffix(name, "/")
			// Where the file system ignores letter case, the file is read.
			if meant := text.Misnamed(name, known); meant != "" && !workspace.Exists(filepath.Join(dir, meant)) {
				x.add("policy", Warning, "call it "+meant, "baton does not read %s", x.ws.Rel(filepath.Join(dir, name)))
			}
		}
	}
	look(x.ws.Claude(), "baton.json", "active-policy.json", "trust.json", "pricing.json", "policies", "packs")
	if dir := x.ws.User(); dir != "" {
		look(dir, "config.json", "trust.json", "pricing.json")
	}
	names, _ := files.List(x.ws.Claude("policies")) // as above
	for _, name := range names {
		stem, _, _ := strings.Cut(strings.ToLower(name), ".")
		if ext := strings.ToLower(filepath.Ext(name)); ext != ".json" && ext != ".rego" && text.Misnamed(name, []string{stem + ".rego", stem + ".json"}) != "" {
			x.add("policy", Warning, "a preset is a .json file, and a module a .rego file", "baton does not read .claude/policies/%s", name)
		}
	}
}

// idleEntries reports the locks and exceptions that name no rule.
func (x *exam) idleEntries(ctx context.Context, e *engine.Engine) {
	set, errs := config.Load(new(workspace.Files), x.ws)
	if len(errs) > 0 || len(set.Locked)+len(set.Exceptions) == 0 {
		return
	}
	rules, err := e.Rules(ctx)
	if err != nil {
		return // a policy that cannot be listed is among the problems
	}
	names := func(id string) bool {
		id = strings.ToLower(strings.TrimSpace(id))
		start, open := strings.CutSuffix(id, "*")
		return e.Mentions(id) || slices.ContainsFunc(rules, func(r engine.Rule) bool {
			return strings.EqualFold(r.ID, id) || open && strings.HasPrefix(strings.ToLower(r.ID), start)
		})
	}
	const fix = "baton policy rules lists the ids"
	for _, id := range set.Locked {
		if !names(id) {
			x.add("policy", Warning, fix, "your configuration locks %q, but no rule here has such an id", id)
		}
	}
	for _, exception := range set.Exceptions {
		if exception.Source == config.Project && !names(exception.Rule) {
			x.add("policy", Warning, fix, "the configuration excepts %q, but no rule has that id", exception.Rule)
		}
	}
}
