package baton.guard

import data.baton.lib

# Paths are matched in lower case, since many disks ignore case, and at any depth:
# in the project, its main checkout, its worktrees and the user's home.
_guarded_patterns := {
	"own": `/\.claude/(policies|packs|team-context|(baton|active-policy|integrity|packs\.lock|trust)\.json)/`,
	"hooks": concat("|", [
		`/(\.claude|\.github/copilot)/settings(\.local)?\.json/`,
		`/\.claude\.json/`,
		`/\.(github|copilot)/hooks/`,
		`/\.copilot/(config|settings)\.json/`,
		`/\.codex/(hooks\.json|config\.toml)/`,
		`/\.gemini/(settings|trustedfolders|trusted_hooks)\.json/`,
		`/\.cursor/hooks\.json/`,
		`/(\.|\.config/)opencode/plugins?/`,
		`/\.(claude|copilot|codex|gemini|cursor)/(plugins|installed-plugins|extensions)/.*/hooks\.json/`,
		`^(/private)?/etc/(claude-code|codex|cursor|gemini-cli)/`,
		`^/library/application support/(claudecode|cursor|geminicli)/`,
	]),
}

# Each guarded path holds one of these, unless the input names it as baton's own.
_guarded_marks := ["claude", "/.github", "copilot", "codex", "gemini", "cursor", "opencode", "/baton"]

# The folders that hold hook settings, under the project's root or the user's home.
_client_folders := {".codex", ".copilot", ".cursor", ".gemini", ".opencode", ".config/opencode", ".github/copilot"}

# Names that are in those folders, to try a search's patterns on.
_guarded_names := {
	".claude", "team-context", "settings.json", "settings.local.json", "baton.json", "baton.js", "active-policy.json",
	"integrity.json", "packs.lock.json", "trust.json", "hooks.json", "config.toml", "compliance-audit.jsonl",
	"policy.rego",
}

# Each write or delete of something guarded, paired with what that is: "own" or "hooks".
_guarded_changes contains [effect, kind] if {
	some effect in _maybe_guarded
	effect.op in {"write", "delete"}
	not _makes_usual_folder(effect)
	some kind in _guarded_as(effect)
}

# A cheap sieve, so that a long script's other effects cost little.
_maybe_guarded contains effect if some effect in lib.effects_naming(_guarded_marks)

_maybe_guarded contains effect if some effect in _near_own

_maybe_guarded contains effect if {
	some effect in lib.by_op.delete
	effect.type == "folder"
	strings.any_prefix_match(_own_places, lower(effect.path))
}

# The sieve sees paths from the root, and so misses a root that is a client's own folder.
_maybe_guarded contains effect if {
	root := replace(lower(input.project.root), "/.claude/worktrees/", "/")
	regex.match(`/\.(claude|codex|config|copilot|cursor|gemini|github|opencode)/`, $"{root}/")
	some effect in input.effects
}

_guarded_as(effect) := {kind |
	not effect.remote
	some path in {effect.path, object.get(effect, "named", effect.path)}
	kind := _guarded_kind(effect, lower(path))
}

_guarded_kind(effect, path) := kind if {
	some kind, pattern in _guarded_patterns
	regex.match(pattern, $"{path}/")
} else := "own" if {
	strings.any_prefix_match($"{path}/", _own_places)
} else := "own" if {
	_is_batons_program(effect, path)
} else := "own" if {
	_holds_own(effect, path)
	_reaches_inside(effect)
} else := "hooks" if {
	_holds_hooks(effect, path)
	_reaches_inside(effect)
}

_own_places contains $"{lower(own)}/" if some own in input.project.own

_near_own contains effect if {
	some effect in lib.effects_naming({regex.replace(lower(own), `(?s)^.*/`, "/") | some own in input.project.own})
	some path in {effect.path, object.get(effect, "named", effect.path)}
	strings.any_prefix_match($"{lower(path)}/", _own_places)
}

# Another program of this name, early on the PATH, would answer for baton.
_is_batons_program(effect, path) if {
	not effect.rel
	regex.match(`/s?bin/baton(-hook)?(\.exe)?$`, path)
	not lib.temporary(effect.path)
}

_is_batons_program(effect, path) if {
	regex.match(`/baton(-hook)?$`, path)
	regex.match(`(which|command -v|type -[pP])\s+baton\b|\$\{?BATON_BIN`, lib.command_of(effect).text)
}

_holds_own(effect, path) if {
	regex.match(`/\.claude$`, _known_folder(effect, path))
	not lib.temporary(effect.path)
	not contains(path, "/node_modules/")
}

# The project, the home folder and what holds them have rules of their own.
_holds_own(effect, path) if {
	effect.op == "delete"
	not effect.filter
	strings.any_prefix_match(_own_places, $"{path}/")
	not strings.any_prefix_match(_wide_places, $"{trim_suffix(path, "/")}/")
}

_wide_places := _self_bases | {$"{lower(temp)}/" | some temp in input.project.temp}

_self_bases contains $"{lower(base)}/" if some base in [input.project.root, input.project.main, input.project.home]

_holds_hooks(effect, path) if _below_a_base(_known_folder(effect, path)) & _client_folders != set()

# Much else lives in .github, so tools that write all over it pass.
_holds_hooks(effect, path) if {
	effect.op == "delete"
	not effect.filter
	".github" in _below_a_base(path)
}

_below_a_base(path) := {trim_prefix(path, base) | some base in _self_bases}

# Where the last name is a variable, it may be any file of the folder.
_known_folder(effect, path) := regex.replace(path, `/[$*][^/]*$`, "") if {
	effect.unknown
	not endswith(path, ".md")
} else := regex.replace(path, `/[^/]*$`, "") if {
	# A pattern that matches nothing yet is judged by what it could match.
	contains(lib.base_name(path), "*")
	_name_pattern_takes(lib.base_name(path))
} else := path

_reaches_inside(effect) if {
	not effect.filter
	not effect.how == "mkdir"
	not effect.how == "empty"
}

_reaches_inside(effect) if _filter_takes_guarded(effect)

_filter_takes_guarded(effect) if {
	some pattern in effect.filter
	_name_pattern_takes(lower(lib.base_name(pattern)))
}

_name_pattern_takes(pattern) if endswith(pattern, ".rego")

_name_pattern_takes(pattern) if {
	simple := regex.replace(pattern, `\[[^\]]*\]|\{[^}]*\}|[\[\]{}\\]`, "*")
	some name in _guarded_names
	glob.match(simple, [], name)
}

# An empty folder where baton or a client expects one changes nothing.
_makes_usual_folder(effect) if {
	effect.how == "mkdir"
	effect.rel in {".claude/policies", ".claude/packs", ".claude/team-context", ".github/hooks", ".opencode/plugins"}
}
