// Package install puts baton's hooks into the agent clients' settings, takes
// them out again, and says what is there. [Prepare] works out the changes and
// [Plan.Apply] makes them.
package install

import (
	"cmp"
	"path/filepath"
	"slices"

	"baton/engine/client"
	"baton/engine/workspace"
)

// Scope says whom a hook is installed for.
type Scope string

// The scopes.
const (
	Project Scope = "project" // everyone who clones the project
	Local   Scope = "local"   // this user, in this checkout
	User    Scope = "user"    // this user, in every project
)

// Client is where one agent client keeps its hooks, and in what form.
type Client struct {
	Name, Title string
	// Events are the moments that baton hooks; none for a client that takes a plugin.
	Events []Event
	// Caveat is what stands between installed hooks and active ones.
	Caveat string

	// project and local are the hooks' files, from the project's root.
	project, local string
	// home is the client's folder under the user's, unless homeVar names
	// another; user is the hooks' file in it.
	home, homeVar, user string
	// settings and userSettings are further files that can switch hooks off.
	settings, userSettings []string
	// marks are the files of a project that uses the client.
	marks []string
	// grouped is set where an event lists groups of hooks, and not hooks; a
	// file of the other kind needs a version.
	grouped bool
	// comments is set where the file may hold comments.
	comments bool
	// entry returns one hook in the client's own keys.
	entry func(command string, before bool) entry
}

// Event is a client's name for a moment that baton hooks.
type Event struct {
	Name  string
	Phase client.Phase
}

// entry has the keys of every client's hooks.
type entry struct {
	Name       string `json:"name,omitempty"`
	Type       string `json:"type,omitempty"`
	Command    string `json:"command,omitempty"`
	Bash       string `json:"bash,omitempty"`
	Timeout    int    `json:"timeout,omitempty"`
	TimeoutSec int    `json:"timeoutSec,omitempty"`
	OnFailure  string `json:"onFailure,omitempty"`
	FailClosed bool   `json:"failClosed,omitempty"`
}

// timeout is how many seconds a client waits for a hook. baton answers well before.
const timeout = 10

// Clients lists the clients that baton can be installed for.
var Clients = []*Client{
	{
		Name: client.Claude, Title: "Claude Code",
		Events: []Event{
			{"PreToolUse", client.Before}, {"PostToolUse", client.After},
			{"PostToolUseFailure", client.Failure}, {"Stop", client.Stop},
		},
		Caveat: "start it at the project's root and accept its trust dialog: in a subfolder it loads no project hooks, and with --bare none at all",

		project: ".claude/settings.json", local: ".claude/settings.local.json",
		home: ".claude", homeVar: "CLAUDE_CONFIG_DIR", user: "settings.json",
		marks:   []string{"CLAUDE.md", ".claude/settings.json", ".claude/settings.local.json", ".claude/agents", ".claude/commands"},
		grouped: true,
		entry: func(command string, before bool) entry {
			e := entry{Type: "command", Command: command, Timeout: timeout}
			if before {
				e.OnFailure = "block"
			}
			return e
		},
	},
	{
		Name: client.Copilot, Title: "Copilot CLI",
		Events: []Event{
			{"preToolUse", client.Before}, {"postToolUse", client.After},
			{"postToolUseFailure", client.Failure}, {"agentStop", client.Stop},
		},
		Caveat: "trust the folder when it asks: it skips an untrusted folder's hooks in silence",

		project: ".github/hooks/baton.json", local: ".github/hooks/baton.local.json",
		home: ".copilot", homeVar: "COPILOT_HOME", user: "hooks/baton.json",
		settings:     []string{".github/copilot/settings.json", ".github/copilot/settings.local.json"},
		userSettings: []string{"settings.json", "config.json"},
		marks:        []string{".github/hooks", ".github/copilot", ".github/copilot-instructions.md", ".github/agents"},
		entry: func(command string, _ bool) entry {
			return entry{Type: "command", Bash: command, TimeoutSec: timeout}
		},
	},
	{
		Name: client.Codex, Title: "Codex",
		Events: []Event{{"PreToolUse", client.Before}, {"PostToolUse", client.After}, {"Stop", client.Stop}},
		Caveat: "trust the folder, then trust each of baton's hooks in /hooks, and again whenever one changes: until then it skips them in silence",

		project: ".codex/hooks.json", local: ".codex/hooks.json",
		home: ".codex", homeVar: "CODEX_HOME", user: "hooks.json",
		settings: []string{".codex/config.toml"}, userSettings: []string{"config.toml"},
		marks:   []string{".codex"},
		grouped: true,
		entry: func(command string, _ bool) entry {
			return entry{Type: "command", Command: command, Timeout: timeout}
		},
	},
	{
		Name: client.Gemini, Title: "Gemini CLI",
		Events: []Event{{"BeforeTool", client.Before}, {"AfterTool", client.After}, {"AfterAgent", client.Stop}},
		Caveat: "trust the folder and start it at the project's root: in a subfolder, or with --skip-trust, it loads no project hooks",

		project: ".gemini/settings.json", local: ".gemini/settings.json",
		home: ".gemini", user: "settings.json",
		marks:   []string{".gemini", "GEMINI.md"},
		grouped: true, comments: true,
		entry: func(command string, _ bool) entry {
			return entry{Name: "baton", Type: "command", Command: command, Timeout: timeout * 1000}
		},
	},
	{
		Name: client.Cursor, Title: "Cursor",
		Events: []Event{
			{"preToolUse", client.Before}, {"postToolUse", client.After},
			{"postToolUseFailure", client.Failure}, {"stop", client.Stop},
		},
		Caveat: "trust the workspace, and see that baton is on the PATH that Cursor itself is started with",

		project: ".cursor/hooks.json", local: ".cursor/hooks.json",
		home: ".cursor", user: "hooks.json",
		marks: []string{".cursor", ".cursorrules"},
		entry: func(command string, before bool) entry {
			return entry{Command: command, Timeout: timeout, FailClosed: before}
		},
	},
	{
		Name: client.OpenCode, Title: "OpenCode",
		Caveat: "restart it, as it loads plugins only when it starts",

		project: ".opencode/plugins/baton.js", local: ".opencode/plugins/baton.local.js",
		home: ".config/opencode", user: "plugins/baton.js",
		marks: []string{".opencode", "opencode.json", "opencode.jsonc"},
	},
}

// Named returns the client of that name, or nil.
func Named(name string) *Client {
	if i := slices.IndexFunc(Clients, func(c *Client) bool { return c.Name == name }); i >= 0 {
		return Clients[i]
	}
	return nil
}

// Home returns the user's own folder for the client; "" if the user has no home.
func (c *Client) Home(ws *workspace.Workspace) string {
	if dir := ws.Env[c.homeVar]; filepath.IsAbs(dir) {
		return filepath.Clean(dir)
	}
	if dir := ws.Env["XDG_CONFIG_HOME"]; c.Name == client.OpenCode && filepath.IsAbs(dir) {
		return filepath.Join(dir, "opencode")
	}
	if ws.Home == "" {
		return ""
	}
	return filepath.Join(ws.Home, c.home)
}

// path returns the file that holds baton's hooks; "" if the user has no home for it.
func (c *Client) path(ws *workspace.Workspace, scope Scope) string {
	switch {
	case scope == Local:
		return filepath.Join(ws.Root, c.local)
	case scope != User:
		return filepath.Join(ws.Root, c.project)
	case c.Home(ws) == "":
		return ""
	}
	return filepath.Join(c.Home(ws), c.user)
}

// inUse returns the clients that have left files in the project or in the
// user's home. A project that shows none is taken to use Claude Code.
func inUse(ws *workspace.Workspace, scope Scope) []*Client {
	inProject := func(c *Client) bool {
		return slices.ContainsFunc(c.marks, func(mark string) bool { return workspace.Exists(filepath.Join(ws.Root, mark)) })
	}
	// baton keeps its own files in .claude, so the bare folder tells only before baton is there.
	claude := !slices.ContainsFunc(Clients, inProject) || workspace.Exists(ws.Claude()) && !ws.InUse()
	if scope == User && slices.ContainsFunc(Clients, func(c *Client) bool { return workspace.Exists(c.Home(ws)) }) {
		claude = false
	}
	return slices.DeleteFunc(slices.Clone(Clients), func(c *Client) bool {
		return !cmp.Or(inProject(c), workspace.Exists(c.Home(ws)), claude && c.Name == client.Claude)
	})
}
