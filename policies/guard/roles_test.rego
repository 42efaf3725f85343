package baton.guard_test

import data.baton.sample_test as sample

role_rules(role, fields) := self_rules("roles.", object.union(fields, {"traits": ["role"], "actor": {"role": role}}))

test_role_watched[text] if {
	some text, stops in {
		"tmux ls": true,
		"baton execute next": true,
		"baton --task wait execute next": true,
		"baton waiting": true,
		"baton-hook policy-check": true,
		"baton wait --timeout 5": false,
		"baton --json status": false,
		"baton --help": false,
		"baton explain tmux": false,
		"echo tmux": false,
		"tmux": true,
	}

	stopped := "roles.watched-command" in role_rules("implementer", self_command(text, {}))
	stopped == stops
	role_rules("orchestrator", self_command(text, {})) == set()
}

test_role_cannot_borrow_another if {
	call := self_command("baton handover", {"env": {"BATON_ROLE": "reviewer"}})

	role_rules("implementer", call) == {"roles.watched-command"}
	role_rules("reviewer", call) == set()
}

test_role_lists_are_the_projects[name] if {
	roles := {"watched": ["baton", " Git  push"], "allowed": {"*": ["baton gates"], "Releaser": ["git push"]}}
	some name, [role, text, fields, stops] in {
		"added": ["implementer", "git push origin", {}, true],
		"another subcommand": ["implementer", "git status", {}, false],
		"a subcommand from a variable": ["implementer", "git $what", {"unknown": true}, true],
		"one role's own": ["releaser", "git push origin", {}, false],
		"dropped": ["implementer", "tmux ls", {}, false],
		"everyone's": ["implementer", "baton gates", {}, false],
		"no longer everyone's": ["implementer", "baton wait", {}, true],
		"a variable after the subcommand": ["implementer", "git status $file", {"unknown": true}, false],
		"a dollar sign that is only text": ["implementer", "git $what", {}, false],
	}
	rules := role_rules(role, self_command(text, fields)) with data.workspace.config as {"roles": roles}

	stopped := rules != set()
	stopped == stops
}

test_role_unreadable[kind] if {
	some kind, want in {"syntax": {"roles.unreadable"}, "program": {"roles.unreadable"}, "argument": set()}

	role_rules("implementer", {"unreadable": [{"kind": kind, "why": "w", "text": "t"}]}) == want
}

test_role_runs_batons_program_unread if {
	role_rules("implementer", {"unreadable": [{"kind": "script", "why": "w", "text": "/opt/Tools/guard"}]}) == set()
}

test_role_own_files[path] if {
	some path, want in {
		"/repo/.Claude/team-context/new/a.json": {"roles.own-files"},
		"/opt/Tools/guard": {"roles.own-files"},
		"/home/dev/.copilot/installed-plugins/a/b.js": {"roles.own-files"},
		"/home/dev/.copilot/session-state/a/plan.md": set(),
		"/repo/src/a.go": set(),
	}

	role_rules("implementer", self_effect("write", path, {})) == want
}

test_role_secret_url[query] if {
	some query, stops in {
		"?api_key=q8Zr41LmT0x7Kd92": true,
		"?a=1&access%5Ftoken=q8Zr41LmT0x7Kd92": true,
		concat("", ["gh", "p_", "a1B2c3D4e5F6a1B2c3D4e5F6a1B2c3D4e5F6"]): true,
		concat(".", ["eyJhbGciOiJub25l", "eyJzdWIiOiJ0ZXN0", "c2lnbmF0dXJl"]): true,
		"?v=$DEPLOY_TOKEN": true,
		"?token=YOUR_TOKEN_HERE_1": false,
		"?page_token=q8Zr41LmT0x7Kd92": false,
		"?q=100%": false,
		"?token=q8Zr41LmT0x7": true,
		"?token=q8Zr41LmT0x": false,
		"?token=authentication": false,
		"?q=100%&token=q8Zr41LmT0x7Kd92": true,
	}
	call := self_effect("network", "", {"host": "example.com", "url": $"https://example.com/{query}"})

	stopped := "roles.secret-url" in role_rules("implementer", call)
	stopped == stops
}

test_own_command_without_the_role[name] if {
	some name, [wrapper, variables, want] in {
		"unset": ["env", ["BATON_ROLE"], "roles.watched-command"],
		"env -u": ["env --unset=BATON_ROLE", [], "roles.watched-command"],
		"env -i": ["env --ignore-environment", [], "roles.watched-command"],
		"another variable": ["env --unset=CI", ["CI"], ""],
	}
	sample.rules({
		"actor": {"role": "implementer"},
		"traits": ["role"],
		"variables": variables,
		"commands": [sample.command("", wrapper, {}), sample.command("", "baton wait", {"via": ["env"]})],
	}) == want
}

test_the_orchestrator_is_held_to_no_role[name] if {
	some name, call in {
		"script": {"unreadable": [{"kind": "program", "why": "w", "text": "t"}]},
		"file": self_effect("write", "/repo/.claude/team-context/a.json", {}),
		"URL": self_effect("network", "", {"url": "https://example.com/?v=$DEPLOY_TOKEN"}),
	}
	role_rules("orchestrator", call) == set()
}

test_role_reads_and_links[name] if {
	plugin := "/home/dev/.copilot/installed-plugins/a/b.js"
	some name, [call, want] in {
		"read": [self_effect("read", plugin, {}), set()],
		"written through a link": [self_effect("write", "/opt/b.js", {"named": plugin}), {"roles.own-files"}],
		"baton's files, read": [self_effect("read", "/repo/.claude/team-context/plan.json", {}), set()],
	}
	role_rules("implementer", call) == want
}

test_role_and_a_bare_baton_with_unknown_words if {
	role_rules("implementer", self_command("baton", {"unknown": true})) == {"roles.watched-command"}
}

test_role_beside_other_commands[name] if {
	some name, [more, variables, want] in {
		"its own role, restated": [{"env": {"BATON_ROLE": "implementer"}}, ["BATON_ROLE"], ""],
		"not under env": [{}, [], ""],
		"under one env of two": [{"via": ["env"]}, [], "roles.watched-command"],
	}
	facts := sample.script(["env A=1", "env --ignore-environment", ["", "baton wait", more]], [])
	role := {"actor": {"role": "implementer"}, "traits": ["role"], "variables": variables}
	sample.rules(object.union(facts, role)) == want
}
