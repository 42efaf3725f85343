package doctor

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"baton/engine/client"
	"baton/engine/install"
	"baton/engine/text"
)

// codexConfig is what a config.toml says of hooks.
type codexConfig struct {
	Features map[string]any `toml:"features"`
	Hooks    struct {
		State map[string]codexState `toml:"state"`
	} `toml:"hooks"`
}

// codexState is the user's decision on one hook.
type codexState struct {
	Hash    string `toml:"trusted_hash"`
	Enabled *bool  `toml:"enabled"`
}

func parseCodex(name string, raw []byte) (config codexConfig, err error) {
	if raw, err = text.Exact(name, raw); err != nil {
		return config, err
	}
	if err = toml.Unmarshal(raw, &config); err == nil {
		return config, nil
	}
	fault := &text.FileError{File: name, Message: "not valid TOML: " + strings.TrimPrefix(err.Error(), "toml: ")}
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		fault.Line, _ = placed.Position()
	}
	return config, fault
}

func codexDefects(f file) []string {
	var all []string
	for _, key := range []string{"hooks", "codex_hooks"} {
		if on, set := f.codex.Features[key].(bool); set && !on {
			all = append(all, "features."+key+" is false, which switches off the hooks of Codex")
		}
	}
	if f.runsBaton() && slices.ContainsFunc(f.Hooks, func(h install.Hook) bool { return h.Entry.Get("type").Str == "http" }) {
		all = append(all, `a hook of type "http" makes Codex drop the whole file`)
	}
	return all
}

// codexTrust checks that the user has trusted each hook as it now stands.
func (x *exam) codexTrust(own, hooked []file) {
	states := map[string]codexState{}
	for _, f := range own {
		if f.Scope == install.User {
			maps.Copy(states, f.codex.Hooks.State)
		}
	}
	// Hooks that came with a clone are no fault on a machine that has never run Codex.
	status := Fault
	if _, err := os.Stat(hooked[0].Client.Home(x.ws)); err != nil {
		status = Warning
	}
	for _, f := range hooked {
		var untrusted []string
		for _, event := range f.Client.Events {
			for _, h := range f.batonHooks(event.Name) {
				name := strings.ToLower(strings.NewReplacer("Tool", "_tool", "Use", "_use").Replace(h.Event))
				switch state := states[fmt.Sprintf("%s:%s:%d:%d", f.Path, name, h.Group, h.Index)]; {
				case state.Enabled != nil && !*state.Enabled:
					untrusted = append(untrusted, h.Event+" (switched off)")
				case state.Hash == "":
					untrusted = append(untrusted, h.Event)
				case state.Hash != codexHash(name, h):
					untrusted = append(untrusted, h.Event+" (changed since it was trusted)")
				}
			}
		}
		if untrusted == nil {
			x.add(client.Codex, OK, "", "the hooks in %s are trusted", f.name)
			continue
		}
		x.add(client.Codex, status, "start Codex here, trust the folder, and trust them in /hooks",
			"Codex skips these hooks in %s until you trust them: %s", f.name, strings.Join(untrusted, ", "))
	}
}

// codexHash is the digest by which Codex trusts a hook: that of its entry,
// with the defaults filled in, as compact JSON with sorted keys.
func codexHash(event string, h install.Hook) string {
	entry := map[string]any{"async": false, "timeout": 600}
	for key, value := range h.Entry.Map() {
		entry[key] = value.Value()
	}
	identity := map[string]any{"event_name": event, "hooks": []any{entry}}
	if h.Matcher != "" {
		identity["matcher"] = h.Matcher
	}
	var out strings.Builder
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(identity) // it came from JSON
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(strings.TrimSpace(out.String()))))
}
