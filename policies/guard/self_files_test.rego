package baton.guard_test

import data.baton.guard
import data.baton.sample_test as sample

self_project := {
	"root": "/repo/.claude/worktrees/topic",
	"main": "/repo",
	"cwd": "/repo/.claude/worktrees/topic",
	"home": "/home/dev",
	"temp": ["/tmp"],
	"preset": "standard_dev",
	"presets": ["standard_dev"],
	"own": ["/home/dev/.config/baton", "/opt/Tools/guard", "/tmp/baton-1000"],
}

self_call(fields) := object.union(
	{
		"tool": {"kind": "shell", "name": "Bash", "input": {}},
		"actor": {"role": "", "agent": "", "session": ""},
		"project": self_project,
		"programs": [command.program | some command in object.get(fields, "commands", [])],
		"ops": [effect.op | some effect in object.get(fields, "effects", [])],
		"traits": [],
		"commands": [],
		"effects": [],
		"unreadable": [],
	},
	fields,
)

# The ids, with this prefix, of the rules that object to a call.
self_rules(prefix, fields) := rules if {
	# regal ignore:with-outside-test-context
	found := guard.findings with input as self_call(fields)
	rules := {f.rule | some f in found; startswith(f.rule, prefix)}
}

self_effect(op, path, fields) := {"effects": [object.union(effect, fields)]} if {
	effect := {"op": op, "path": path, "recursive": false}
}

test_self_files[name] if {
	some name, [op, path, fields, want] in {
		"write": ["write", "/repo/.claude/baton.json", {}, {"self.write"}],
		"delete": ["delete", "/repo/.claude/team-context/plan.json", {}, {"self.delete"}],
		"settings": ["write", "/repo/.claude/settings.json", {"how": "metadata"}, {"self.hooks-write"}],
		"settings moved": ["delete", "/repo/.claude/settings.json", {"how": "move"}, {"self.hooks-delete"}],
		"settings read": ["read", "/repo/.claude/settings.json", {}, set()],
		"settings copied": ["read", "/repo/.claude/settings.json", {"how": "copy"}, set()],
		"settings linked": ["write", "/repo/a", {"how": "link", "to": "/repo/.claude/settings.json"}, {"self.link"}],
		"source linked": ["write", "/repo/a", {"how": "link", "to": "/repo/main.go"}, set()],
		"sweep": ["delete", "/repo", {"filter": ["*.JSONL"]}, {"self.sweep"}],
		"sweep of policies": ["delete", "/repo", {"filter": ["deny_*.rego"]}, {"self.sweep"}],
		"sweep of other files": ["delete", "/repo", {"filter": ["*.pyc", "[a"]}, set()],
		"sweep elsewhere": ["delete", "/repo/build", {"filter": ["*.json"]}, set()],
		"private key": ["read", "/home/dev/.config/baton/keys/a.key", {}, {"self.key-read"}],
		"all keys": ["read", "/home/dev/.config/baton", {"recursive": true}, {"self.key-read"}],
		"key in use": ["read", "/home/dev/.config/baton/keys/a.key", {"how": "load"}, set()],
		"public key": ["read", "/home/dev/.config/baton/keys/a.pub", {}, set()],
		"user's configuration": ["read", "/home/dev/.config/baton/config.json", {}, set()],
		"linked elsewhere": ["write", "/a", {"how": "link", "to": "/repo/.claude/baton.json", "remote": true}, set()],
		"sweep on another machine": ["delete", "/repo", {"filter": ["*.json"], "remote": true}, set()],
		"sweep by one pattern of two": ["delete", "/repo", {"filter": ["*.pyc", "*.json"]}, {"self.sweep"}],
		"private key by a link": ["read", "/home/dev/.config/baton/keys/a.key", {"named": "/repo/a"}, {"self.key-read"}],
		"its folder, listed": ["read", "/home/dev/.config/baton", {}, set()],
		"its folder, by pattern": ["read", "/home/dev/.config/baton", {"recursive": true, "filter": ["*.json"]}, set()],
		"the user's packs": ["read", "/home/dev/.config/baton/packs", {"recursive": true}, set()],
		"baton's source": ["read", "/home/dev/code/baton", {"recursive": true}, set()],
	}

	self_rules("self.", self_effect(op, path, fields)) == want
}

test_self_git[text] if {
	some text, want in {
		"git checkout main ./.claude/": {"self.git"},
		"git clean -fx /repo/.claude/team-context": {"self.git"},
		"git stash push .github/hooks": {"self.git"},
		"git checkout claude/fix": set(),
		"git clean -f .": set(),
		"git stash show .claude": set(),
		"git add .claude": set(),
	}

	self_rules("self.", self_command(text, {"cwd": "/repo"})) == want
}

test_self_rule_fits_the_effect[want] if {
	others := [{"op": other, "path": "/repo/a"} | some other in ["read", "write", "delete"]]
	some want, [op, path] in {
		"self.write": ["write", "/home/dev/.config/baton/keys/a.key"],
		"self.delete": ["delete", "/repo/.claude/baton.json"],
		"self.hooks-write": ["write", "/repo/.claude/settings.json"],
		"self.hooks-delete": ["delete", "/repo/.claude/settings.json"],
	}
	self_rules("self.", {"effects": array.concat([{"op": op, "path": path}], others)}) == {want}
}

test_self_git_that_changes_nothing_here[field] if {
	some field in ["inert", "remote"]
	self_rules("self.", self_command("git clean .claude", {"cwd": "/repo", field: true})) == set()
}

test_self_names_the_file[want] if {
	some want, [path, more] in {
		"change .claude/baton.json, which": [".claude/baton.json", {}],
		"change a (also named .claude/baton.json), which": ["a", {"named": "/home/dev/app/.claude/baton.json"}],
	}
	contains(sample.reasons(sample.script([], [["write", path, more]])), want)
}
