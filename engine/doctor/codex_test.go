package doctor

import (
	"strings"
	"testing"

	"baton/engine/client"
	"baton/engine/install"
	"baton/engine/workspace"
)

func TestCodexTrust(t *testing.T) {
	const hooks = `{"hooks":{"Stop":[{"hooks":[{"type":"command","timeout":10,"command":"if hash baton-hook 2>&-; ` +
		`then baton-hook comply-record --event-type session_stop; else baton comply-record --event-type session_stop; fi ` +
		`|| { echo 'baton did not log the end of this session.' >&2; exit 1; }"}]}]}}`
	// The hash is the one that Codex 0.169.0 reports for that hook.
	const trust = "[hooks.state.\"/repo/.codex/hooks.json:stop:0:0\"]\r\n" +
		"trusted_hash = \"sha256:c11284fc6e6099377a88ef0a99e91f84bab7f3dc533b4f267e34e3dad17693b7\"\r\n"
	codex := install.Named(client.Codex)
	for _, c := range []struct{ hooks, config, want string }{
		{hooks, trust, "are trusted"},
		{hooks, "hooks.state = {'/repo/.codex/hooks.json:stop:0:0' = {enabled = false}}", "switched off"},
		{hooks, "", "until you trust them: Stop"},
		{hooks, trust + "enabled = false", "switched off"},
		{strings.Replace(hooks, "10", "11", 1), trust, "changed since"},
	} {
		hooked := file{File: install.File{Client: codex, Path: "/repo/.codex/hooks.json"}}
		var err error
		if hooked.Settings, err = hooked.Parse("hooks.json", []byte(c.hooks)); err != nil {
			t.Fatal(err)
		}
		config := file{File: install.File{Client: codex, Scope: install.User, Path: "config.toml"}, raw: []byte(c.config)}
		if config.codex, err = parseCodex("config.toml", config.raw); err != nil {
			t.Fatal(err)
		}
		x := &exam{ws: &workspace.Workspace{}}
		x.codexTrust([]file{config}, []file{hooked})
		if len(x.checks) != 1 || !strings.Contains(x.checks[0].Message, c.want) {
			t.Errorf("got %+v, want %q", x.checks, c.want)
		}
	}
}
