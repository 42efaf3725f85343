package baton.guard_test

self_command(text, fields) := {"commands": [object.union(command, fields)]} if {
	words := split(text, " ")
	args := array.slice(words, 1, count(words))
	command := {
		"program": words[0],
		"args": args,
		"flags": {arg: [] | some arg in args; startswith(arg, "-")},
		"operands": [arg | some arg in args; not startswith(arg, "-")],
		"via": [],
		"text": text,
	}
}

test_self_operator[text] if {
	some text in [
		"baton except add x", "baton --json except remove x", "baton --reason why except add x",
		"baton except --once add x", "baton except add x --reason --help", "baton except add x --help --help=false",
		"baton except add --reason r -- --help", "baton execute --task-id t cancel", "baton execute next --force=true",
		"baton init --user --remove", "baton init --remove --client --dry-run", "baton plan-edit --set-risk LOW",
		"baton packs install", "baton keys trust a.pub", "baton integrity record", "baton evidence bundle t --key k",
	]

	self_rules("self.", self_command(text, {})) == {"self.operator"}
}

test_self_ordinary_command[text] if {
	some text in [
		"baton", "baton except list", "baton except add --help", "baton help except add", "baton explain except add",
		"baton init", "baton init --remove --dry-run", "baton execute next", "baton classify x --activate",
		"baton integrity verify", "baton policy-check -h", "baton-hook --help", "baton packs test",
		"baton-hook --version", "baton-hook policy-check --help", "baton plan x --force",
		"baton evidence verify b --key k.pub",
	]

	self_rules("self.", self_command(text, {})) == set()
}

test_self_unknown_words[text] if {
	some text, asks in {
		"baton $a": true,
		"baton": true,
		"baton except $a": true,
		"baton explain $a": false,
		"baton except": true,
		"baton except list $a": false,
		"baton except add $a --help": true,
	}

	stopped := "self.operator" in self_rules("self.", self_command(text, {"unknown": true}))
	stopped == asks
}

test_self_stricter_preset[text] if {
	some text, asks in {
		"baton classify typo --activate": true,
		"baton policy --activate standard_dev": true,
		"baton policy --activate=security": false,
		"baton classify typo": false,
		"baton classify --activate security": true,
		"baton explain --activate": false,
	}
	call := object.union(self_command(text, {}), {"project": {"preset": "security"}})

	stopped := "self.operator" in self_rules("self.", call)
	stopped == asks
}

test_self_hook_by_hand[text] if {
	some text, want in {
		"baton comply-record": "self.forged-hook",
		"baton hook guard": "self.forged-hook",
		"baton-hook policy-check": "self.forged-hook-client",
	}

	self_rules("self.", self_command(text, {})) == {want}
}

test_self_unhooked_client[name] if {
	some name, [text, fields, asks] in {
		"flag": ["claude --bare", {}, true],
		"variable": ["opencode run", {"env": {"OPENCODE_PURE": "1"}}, true],
		"user's settings only": ["claude", {"flags": {"--setting-sources": ["user"]}}, true],
		"project's settings too": ["claude", {"flags": {"--setting-sources": ["user,project"]}}, false],
		"inline settings": ["claude", {"flags": {"--settings": [`{"disableAllHooks":true}`]}}, true],
		"other settings": ["codex", {"flags": {"--config": ["model=o3"]}}, false],
		"subcommand": ["gemini hooks disable baton", {}, true],
		"help": ["claude --bare --help", {}, false],
		"another variable": ["opencode run", {"env": {"CI": "1"}}, false],
		"the project's left out later": ["claude", {"flags": {"--setting-sources": ["project", "user"]}}, true],
		"one setting of two": ["codex", {"flags": {"--config": ["model=o3", "features.hooks=false"]}}, true],
		"a prompt about hooks": ["gemini", {"flags": {"--prompt": ["explain the hooks"]}}, false],
	}
	command := self_command(text, object.union({"family": "agent-client"}, fields))

	stopped := self_rules("self.", object.union(command, {"traits": ["agent-client"]})) != set()
	stopped == asks
}

test_self_variables[name] if {
	some name, [text, variable, asks] in {
		"the run's judge": ["baton execute next", "BATON_MODEL", true],
		"a model for a plan": ["baton plan x", "BATON_MODEL", false],
		"the caller": ["baton status", "BATON_ACTOR", true],
		"another variable": ["baton execute next", "NO_COLOR", false],
	}
	stopped := "self.operator" in self_rules("self.", self_command(text, {"env": {variable: "x"}}))
	stopped == asks
}
