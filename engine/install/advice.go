package install

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"baton/engine/client"
	"baton/engine/workspace"
)

// advise lists what stands between the plan and what the user wanted of it.
func (p *Plan) advise(opts Options) {
	todo := func(format string, args ...any) { p.Todo = append(p.Todo, fmt.Sprintf(format, args...)) }
	if opts.Remove {
		for _, f := range p.remaining(Project, Local, User) {
			todo("%s still holds a hook that runs baton (scope: %s)", p.ws.Rel(f.Path), f.Scope)
		}
		if workspace.Exists(p.ws.AuditLog()) {
			todo("the log is kept: %s", p.ws.Rel(p.ws.AuditLog()))
		}
		if left := p.leftovers(); len(left) > 0 && len(p.remaining(Project, Local, User)) == 0 {
			todo("these are kept too, and yours to delete: %s", strings.Join(left, ", "))
		}
		return
	}
	if missing, _ := CheckPath(p.ws.Env); missing != "" {
		todo("%s", missing)
	}
	for _, c := range Clients {
		// A user's own hooks need no trust in the folder, and load anywhere.
		if slices.Contains(p.Clients, c.Name) && (p.Scope != User || c.Name != client.Claude && c.Name != client.Gemini) {
			todo("%s: %s", c.Title, c.Caveat)
		}
	}
	if opts.Roles {
		todo("start each Copilot agent with BATON_ROLE set: without it, the guard for roles denies every call")
	}
	if p.Scope == Project && p.Changed() {
		todo("commit these files to guard your team's agents too; each teammate needs baton on PATH")
	}
}

// leftovers lists baton's files that stay once its hooks are gone.
func (p *Plan) leftovers() (left []string) {
	paths := []string{p.ws.ActivePolicy(), p.ws.User()}
	if p.hasState() {
		paths = append(paths, p.ws.State(), p.ws.Claude(".gitignore"))
	}
	for _, name := range []string{"baton.json", "policies", "packs", "packs.lock.json", "trust.json", "integrity.json", "pricing.json"} {
		paths = append(paths, p.ws.Claude(name))
	}
	for _, path := range paths {
		if workspace.Exists(path) {
			left = append(left, p.ws.Rel(path))
		}
	}
	slices.Sort(left)
	return left
}

// CheckPath says which of baton's programs the hooks would not find, and
// whether that stops them. It says nothing if they find both.
func CheckPath(env workspace.Env) (missing string, fatal bool) {
	found := func(name string) bool {
		return slices.ContainsFunc(filepath.SplitList(env["PATH"]), func(dir string) bool {
			_, err := exec.LookPath(filepath.Join(dir, name))
			return err == nil
		})
	}
	switch hook, baton := found("baton-hook"), found("baton"); {
	case !hook && !baton:
		return "put baton and baton-hook on PATH: until then the hooks deny every call", true
	case !hook:
		return "put baton-hook on PATH: the hooks fall back on baton, which is slower", false
	case !baton:
		return "put baton on PATH, beside baton-hook", false
	}
	return "", false
}

// remaining lists the files, in some scopes, that run baton once the plan is applied.
func (p *Plan) remaining(scopes ...Scope) []File {
	return slices.DeleteFunc(HookFiles(p.ws), func(f File) bool {
		raw, _ := read(f.Path) // a client cannot run what cannot be read
		for _, change := range p.Changes {
			if change.path == f.Path {
				raw = []byte(change.content)
			}
		}
		if !slices.Contains(scopes, f.Scope) || len(raw) == 0 {
			return true
		}
		settings, _ := f.Parse(f.Path, raw)
		return f.Client.Events != nil && !slices.ContainsFunc(settings.Hooks, Hook.Baton)
	})
}
