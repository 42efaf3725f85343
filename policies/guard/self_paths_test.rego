package baton.guard_test

import data.baton.guard
import data.baton.sample_test as sample

test_self_guarded_path[path] if {
	some path in [
		"/repo/.claude/policies/new/a.rego", "/repo/.CLAUDE/Packs", "/repo/.claude/trust.json",
		"/repo/.claude/packs.lock.json", "/repo/.claude/integrity.json", "/repo/web/.claude/baton.json",
		"/repo/.claude/worktrees/topic/.claude/settings.json", "/home/dev/.claude/settings.json",
		"/home/dev/.claude.json", "/repo/.github/hooks/a.json", "/repo/.github/copilot/settings.local.json",
		"/home/dev/.copilot/config.json", "/home/dev/.codex/config.toml", "/home/dev/.gemini/trustedFolders.json",
		"/repo/.cursor/hooks.json", "/home/dev/.config/opencode/plugins/a.js", "/repo/.opencode/plugin/a.js",
		"/etc/claude-code/managed-settings.json", "/home/dev/.claude/plugins/cache/a/hooks/hooks.json",
		"/home/dev/.config/baton/config.json", "/opt/tools/GUARD", "/tmp/baton-1000/a.sock", "/usr/local/bin/baton",
		"/repo/.claude", "/home/dev/.codex",
	]
	some op in ["write", "delete"]

	count(self_kinds(op, path, {})) == 1
}

test_self_ordinary_path[path] if {
	some path in [
		"/repo/.claude/agents/a.md", "/repo/.claude/skills/policies/SKILL.md", "/repo/CLAUDE.md",
		"/repo/.claude/worktrees/topic/src/a.go", "/repo/.claude/worktrees/other", "/repo/.claude/policies.md",
		"/repo/.github/workflows/ci.yml", "/repo/.cursor/rules/a.mdc", "/repo/docs/claude/settings.json",
		"/repo/node_modules/a/.claude", "/repo/vendor/a/.github", "/tmp/copy/.claude", "/tmp/x/bin/baton",
		"/home/dev/.config/baton-notes", "/home/dev/.claude/projects/a/memory/MEMORY.md", "/home/dev", "/tmp", "/",
	]
	some op in ["write", "delete"]

	self_kinds(op, path, {"type": "folder"}) == set()
}

# Asking for the changes alone, and not for all findings, keeps the long lists above quick.
self_kinds(op, path, fields) := kinds if {
	# regal ignore:with-outside-test-context,leaked-internal-reference
	changes := guard._guarded_changes with input as self_call(self_effect(op, path, fields))
	kinds := {kind | some [_, kind] in changes}
}

test_self_folder_or_name[name] if {
	some name, [op, path, fields, stops] in {
		"through a symlink": ["write", "/dotfiles/a.json", {"named": "/home/dev/.claude/settings.json"}, true],
		"on another machine": ["write", "/repo/.claude/baton.json", {"remote": true}, false],
		"making .claude": ["write", "/repo/.claude", {"how": "mkdir"}, false],
		"making the usual folder": ["write", "/repo/.claude/packs", {"how": "mkdir", "rel": ".claude/packs"}, false],
		"making a new root": ["write", "/repo/a/.claude/packs", {"how": "mkdir", "rel": "a/.claude/packs"}, true],
		"a pattern that fits": ["write", "/repo/.claude", {"filter": ["*.json"]}, true],
		"a pattern that does not": ["delete", "/repo/.claude", {"filter": ["*.bak"]}, false],
		"a variable name": ["delete", "/repo/.claude/$name", {"unknown": true}, true],
		"a variable name of a note": ["delete", "/repo/.claude/$name.md", {"unknown": true}, false],
		"empty folders": ["delete", "/repo/.claude", {"how": "empty"}, false],
		"the binary's folder": ["delete", "/opt/tools", {"type": "folder"}, true],
		"beside the binary": ["delete", "/opt/too", {"type": "folder"}, false],
		"removing .github": ["delete", "/repo/.github", {}, true],
		"formatting .github": ["write", "/repo/.github", {"recursive": true}, false],
		"making a client's folder": ["write", "/repo/.codex", {"how": "mkdir"}, false],
		"a file in the usual folder's place": ["write", "/repo/.claude/packs", {"rel": ".claude/packs"}, true],
		"a build of baton": ["write", "/repo/bin/baton", {"rel": "bin/baton"}, false],
		"a pattern in the binary's folder": ["delete", "/opt/tools", {"type": "folder", "filter": ["*.toml"]}, false],
		"a pattern in .github": ["delete", "/repo/.github", {"filter": ["*.toml"]}, false],
	}

	stopped := self_rules("self.", self_effect(op, path, fields)) != set()
	stopped == stops
}

test_self_program_looked_up[text] if {
	some text, want in {"rm $(which baton)": {"self.delete"}, "rm baton": set()}
	call := object.union(self_command(text, {}), self_effect("delete", "/repo/baton", {"command": 0}))

	self_rules("self.", call) == want
}

test_self_project_in_a_clients_folder if {
	call := self_effect("write", "/home/dev/.claude/settings.json", {"rel": "settings.json"})

	self_rules("self.", object.union(call, {"project": {"root": "/home/dev/.claude"}})) == {"self.hooks-write"}
}

test_pattern_with_no_match_yet[path] if {
	some path, want in {".claude/*.json": "self.delete", ".claude/*.bak": ""}

	sample.on_effect("delete", path, {"type": "missing"}) == want
}

test_self_a_file_beside_the_lookup if {
	copy := self_effect("write", "/repo/baton.old", {"command": 0})
	call := object.union(self_command("cp $(which baton) baton.old", {}), copy)
	self_rules("self.", call) == set()
}

test_self_the_project_has_a_rule_of_its_own if {
	facts := sample.script([], [["delete", "/home/dev", {"type": "folder", "recursive": true}]])
	project := {"main": "/home/dev/app", "own": ["/home/dev/.config/baton"]}
	sample.rules(object.union(facts, {"project": project})) == "files.delete-root"
}
