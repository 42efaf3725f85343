// Package doctor finds out whether baton's hooks are at work in a project. It
// changes nothing, and the calls that it shows to the hooks are never run.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"baton/engine"
	"baton/engine/audit"
	"baton/engine/client"
	"baton/engine/config"
	"baton/engine/git"
	"baton/engine/hint"
	"baton/engine/install"
	"baton/engine/workspace"
)

// Status is how a check came out.
type Status string

// The statuses. Only a Fault makes a report unhealthy.
const (
	OK      Status = "ok"
	Note    Status = "note" // something that cannot be checked from here
	Warning Status = "warning"
	Fault   Status = "fault"
)

// Check is one thing that was looked at.
type Check struct {
	// Subject is a client's name, or "path", "git", "hooks", "policy" or "log".
	Subject string `json:"subject"`
	Status  Status `json:"status"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
}

// Report is all the checks.
type Report struct {
	Healthy bool    `json:"healthy"`
	Checks  []Check `json:"checks"`
}

type exam struct {
	ws     *workspace.Workspace
	checks []Check
	// observing is set in observe mode.
	observing bool
}

// A file is one of a client's files that exists.
type file struct {
	install.File
	install.Settings
	// name is what messages call it.
	name  string
	raw   []byte
	codex codexConfig
}

func (x *exam) add(subject string, status Status, fix, format string, args ...any) {
	x.checks = append(x.checks, Check{Subject: subject, Status: status, Message: fmt.Sprintf(format, args...), Fix: fix})
}

// Examine checks the project that opts names.
func Examine(ctx context.Context, opts engine.Options) Report {
	x := &exam{ws: workspace.Find(opts.Dir, opts.Env)}
	if missing, fatal := install.CheckPath(x.ws.Env); fatal {
		x.add("path", Fault, missing, "baton is not on PATH")
	} else if missing != "" {
		x.add("path", Warning, missing, "one of baton's two programs is not on PATH")
	}
	x.git(ctx)
	x.mode()
	x.clients(ctx, workspace.Resolve(opts.Dir))
	x.misnamed()
	x.policy(ctx, opts)
	x.log(ctx)
	return Report{Checks: x.checks, Healthy: !slices.ContainsFunc(x.checks, func(c Check) bool { return c.Status == Fault })}
}

// git checks that git answers here, as the rules on unsaved work ask it.
func (x *exam) git(ctx context.Context) {
	const cost = "the guard asks before a call that may lose work, and baton check and runs do not work"
	if !x.ws.Git {
		x.add("git", Note, "", "this folder is in no git repository, so baton cannot see what a run changes, and baton check does not work")
		return
	}
	repo, err := git.Open(ctx, x.ws.Root, x.ws.Env)
	if err == nil {
		_, err = repo.Run(ctx, "rev-parse", "--git-dir")
	}
	if err != nil {
		x.add("git", Warning, hint.Of(err), "git does not answer here, so %s: %v", cost, err)
	}
}

func (x *exam) mode() {
	if set, _ := config.Load(new(workspace.Files), x.ws); set.Mode == "observe" { // the policy's check reports a broken file
		x.observing = true
		x.add("policy", Warning, `to enforce, remove "mode" from .claude/baton.json`, "observe mode is on: calls are logged, and only locked rules stop one")
	}
}

func (x *exam) clients(ctx context.Context, dir string) {
	files := x.read()
	installed := false
	for _, c := range install.Clients {
		own := slices.DeleteFunc(slices.Clone(files), func(f file) bool { return f.Client != c })
		hooked := slices.DeleteFunc(slices.Clone(own), func(f file) bool { return !f.runsBaton() })
		if len(hooked) == 0 {
			if slices.ContainsFunc(own, func(f file) bool { return f.Scope != install.User }) {
				x.add(c.Name, Warning, "run baton init --client "+c.Name, "%s has settings in this project, but no hooks of baton's", c.Title)
			}
			continue
		}
		installed = true
		x.coverage(c, hooked)
		x.switches(c, files)
		for _, f := range hooked {
			x.probe(ctx, f, x.environment(c, own))
		}
		x.activation(c, own, hooked, dir)
	}
	if !installed {
		x.add("hooks", Fault, "run baton init", "baton's hooks are not installed for any client")
	}
}

// read returns the clients' files, and reports those that a client would drop.
func (x *exam) read() []file {
	var files []file
	for _, found := range append(install.HookFiles(x.ws), managed()...) {
		f := file{File: found, name: x.ws.Rel(found.Path)}
		var err error
		if f.raw, err = new(workspace.Files).Read(f.Path); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil && filepath.Ext(f.Path) == ".json" {
			f.Settings, err = f.Parse(f.name, f.raw)
		} else if err == nil && filepath.Ext(f.Path) == ".toml" {
			f.codex, err = parseCodex(f.name, f.raw)
		}
		if err != nil {
			x.add(f.Client.Name, f.severity(), "mend the file", "%v; %s runs none of that file's hooks", err, f.Client.Title)
			continue
		}
		x.encoding(f)
		files = append(files, f)
	}
	return files
}

func (f file) runsBaton() bool {
	return f.Client.Events == nil || slices.ContainsFunc(f.Hooks, install.Hook.Baton)
}

// reinstall is the advice that mends baton's hooks in this file.
func (f file) reinstall() string {
	if f.Scope == install.Project {
		return "run baton init --client " + f.Client.Name
	}
	return fmt.Sprintf("run baton init --%s --client %s", f.Scope, f.Client.Name)
}

// coverage checks that baton is called before and after every tool, and at the end.
func (x *exam) coverage(c *install.Client, hooked []file) {
	for _, event := range c.Events {
		var hooks []install.Hook
		for _, f := range hooked {
			hooks = append(hooks, f.batonHooks(event.Name)...)
		}
		status, fix := Warning, hooked[0].reinstall()
		if event.Phase == client.Before {
			status = Fault
		}
		everyTool := func(h install.Hook) bool { return slices.Contains([]string{"", "*", ".*"}, h.Matcher) }
		switch {
		case len(hooks) == 0:
			x.add(c.Name, status, fix, "%s has no %s hook of baton's", hooked[0].name, event.Name)
		case !slices.ContainsFunc(hooks, everyTool):
			x.add(c.Name, status, fix, "the %s hook fires only for %q, so baton sees no other tool", event.Name, hooks[0].Matcher)
		case event.Phase == client.Before && hooks[0].Entry.Get("async").Bool():
			x.add(c.Name, Fault, fix, "the %s hook is async, so calls do not wait for its answer", event.Name)
		}
	}
}

func (f file) batonHooks(event string) []install.Hook {
	return slices.DeleteFunc(slices.Clone(f.Hooks), func(h install.Hook) bool { return h.Event != event || !h.Baton() })
}

// activation reports what may keep installed hooks from being loaded.
func (x *exam) activation(c *install.Client, own, hooked []file, dir string) {
	forUser := slices.ContainsFunc(hooked, func(f file) bool { return f.Scope == install.User })
	rootOnly := c.Name == client.Claude || c.Name == client.Gemini
	switch {
	case c.Name == client.Codex:
		x.codexTrust(own, hooked)
	case rootOnly && !forUser && dir != x.ws.Root:
		x.add(c.Name, Warning, "start it in "+x.ws.Root+", or run baton init --user --client "+c.Name,
			"%s loads no project hooks when it is started in a subfolder such as this one", c.Title)
	case !forUser:
		x.add(c.Name, Note, "", "%s", c.Caveat)
	}
}

func (x *exam) policy(ctx context.Context, opts engine.Options) {
	e, err := engine.Load(ctx, opts)
	if err != nil {
		x.add("policy", Fault, "", "the policy cannot be loaded: %v", err)
		return
	}
	for _, problem := range e.Problems() {
		x.add("policy", Fault, "", "%s: %s", problem.Source, problem.Message)
	}
	unknown, _ := e.UnknownRules(ctx) // a policy that cannot be listed is among the problems
	for _, id := range unknown {
		x.add("policy", Warning, "baton policy rules lists the ids", "the configuration sets an action for %q, but no rule has that id", id)
	}
	x.idleEntries(ctx, e)
	for _, doubt := range e.Doubts() {
		if !slices.Contains(e.Problems(), doubt) {
			x.add("policy", Warning, "compare it with what baton input prints", "%s; that rule may never match", doubt.Message)
		}
	}
	drift := e.Describe(ctx, engine.Request{}).Project.Drift
	for _, path := range drift {
		x.add("policy", Fault, "see what changed with baton integrity verify; if it was meant, run baton integrity record",
			"%s has drifted from the integrity manifest", path)
	}
	if len(e.Problems())+len(drift) == 0 {
		x.add("policy", OK, "", "every part loads; the preset is %s", e.Preset())
	}
}

func (x *exam) log(ctx context.Context) {
	log := audit.Open(x.ws)
	name := x.ws.Rel(log.Path())
	// Finding out would make the folder, in a project that has no use for it.
	if x.ws.InUse() {
		if err := log.Writable(ctx); err != nil {
			x.add("log", Fault, "free some space, or mend the permissions of "+name, "the log cannot be written: %v", err)
			return
		}
	}
	switch report, err := log.Verify(ctx); {
	case err != nil:
		x.add("log", Fault, "", "the log cannot be read: %v", err)
	case report.Fault != nil:
		x.add("log", Fault, "run baton compliance verify", "%s is broken at line %d: %s", name, report.Fault.Line, report.Fault.Message)
	case len(report.Torn) > 0:
		x.add("log", Warning, "", "%s is intact, but an interrupted write left line %d torn", name, report.Torn[0])
	default:
		x.add("log", OK, "", "%s is intact (entries: %d)", name, report.Entries)
	}
}
