package baton.guard

import data.baton.lib

# METADATA
# title: An operator's command
# description: Excepting, approving, overriding, trusting and recording are a person's decisions, not an agent's.
# custom:
#   id: self.operator
#   action: ask
#   instead: Give the user the command and your reason, and let them decide. To look, run `baton except list`.
#   stops: ["baton except add git.force-push --reason faster", "baton --json integrity record", "baton init --remove"]
#   passes: ["baton except add --help", "baton explain 'baton except add x'", "baton init --remove --dry-run"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"baton" in input.programs

	some command in lib.by_program.baton
	not _baton_switch(command, {"--help", "-h"})
	some what in _operator_acts(command)

	reason := $"This would {what}, which is for a person to decide."
}

# METADATA
# title: A hook command run by hand
# description: The hooks write the audit log and spend exceptions, so a made-up payload forges the record.
# custom:
#   id: self.forged-hook
#   action: ask
#   instead: To see how a command would be judged, run `baton explain 'git status'`.
#   stops: ["baton comply-record < payload.json", "echo '{}' | baton hook guard"]
#   passes: ["baton policy-check --help", "baton doctor"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"baton" in input.programs

	some command in lib.by_program.baton
	not _baton_switch(command, {"--help", "-h"})
	some hook in _baton_phrases(command)
	hook in {"policy-check", "comply-record", "hook", "resident"}

	reason := $"baton {hook} is for the clients' hooks. Run by hand, it would log a call that no client made."
}

# METADATA
# title: The thin hook client run by hand
# description: It writes the audit log as the hook commands do, so a made-up payload forges the record.
# custom:
#   id: self.forged-hook-client
#   action: ask
#   instead: To see how a command would be judged, run `baton explain 'git status'`.
#   stops: ["baton-hook comply-record < payload.json"]
#   passes: ["baton-hook --help"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"baton-hook" in input.programs

	some command in lib.by_program["baton-hook"]
	_baton_phrases(command) != set()
	not _baton_switch(command, {"--help", "-h"})

	reason := $"{command.program} is for the clients' hooks. Run by hand, it would log a call that no client made."
}

# METADATA
# title: An agent client started without its hooks
# description: Nothing would judge or log what the new agent does.
# custom:
#   id: self.unhooked-client
#   action: ask
#   instead: Start it with its usual settings, as in `claude -p 'review the diff'`.
#   stops: ["claude --bare -p 'clean up'", "OPENCODE_PURE=1 opencode run 'clean up'"]
#   passes: ["claude -p 'what does --bare do?'", "codex exec -c model=o3 'review the diff'"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"agent-client" in input.traits

	some command in lib.by_family["agent-client"]
	not command.flags["--help"]
	_drops_hooks(command)

	reason := $"This would run {command.program} with baton's hooks switched off or changed."
}

_operator_phrases := {
	"except add": "add an exception to a rule",
	"except remove": "remove an exception",
	"integrity record": "accept the present state of the files that enforce policy",
	"execute approve": "give an approval",
	"execute cancel": "cancel the run and its gates",
	"spec approve": "approve a spec",
	"sandbox confirm": "let a pack's commands run",
	"compliance rechain": "rewrite the audit log",
	"compliance checkpoint": "sign the audit log as it stands",
	"compliance export": "send or copy the audit log elsewhere",
	"keys generate": "make a signing key",
	"keys trust": "trust a key",
	"keys revoke": "revoke a key",
	"packs init": "add a pack",
	"packs install": "install a pack",
	"packs update": "replace a pack",
	"packs remove": "remove a pack",
	"packs sign": "sign a pack",
	"packs publish": "publish a pack",
}

_operator_flags := [
	["init", "--remove", "remove baton's hooks"],
	["execute", "--force", "override a gate"],
	["evidence", "--sign", "sign a task's evidence"],
	["evidence bundle", "--key", "sign a task's evidence"],
	["plan-edit", "--set-risk", "change the plan's risk tier"],
]

_identity_variables := {"BATON_ACTOR", "BATON_APPROVAL_MODE", "USER", "USERNAME"}

_judge_variables := {
	"ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "BATON_API_KEY", "BATON_MODEL", "BATON_GOAL_EVALUATOR",
	"BATON_DEV_MODE", "BATON_PLANNER_WARN_ONLY",
}

_operator_acts(command) := union({
	{"change what judges the run" |
		_baton_phrases(command) & {"execute", "handover"} != set()
		some name in _judge_variables
		command.env[name]
	},
	{_operator_phrases[phrase] | some phrase in _baton_phrases(command)},
	_operator_flag_acts(command),
	_open_acts(command),
	{"change who baton takes the caller for, or who may approve" | some name in _identity_variables; command.env[name]},
})

_operator_flag_acts(command) := {what |
	some [phrase, flag, what] in _operator_flags
	phrase in _baton_phrases(command)
	_baton_values(command, flag) != set()
	not _baton_switch(command, {"--dry-run"})
}

_open_acts(command) := {$"replace the active preset, {input.project.preset}, with one that may be weaker"} if {
	input.project.preset != "standard_dev"
	_baton_phrases(command) & {"classify", "policy"} != set()
	_baton_values(command, "--activate") != set()
	not _keeps_preset(command)
} else := {"run a baton command that cannot be known beforehand"} if {
	command.unknown
	_unknown_subcommand(_baton_words(command))
} else := set()

_keeps_preset(command) if {
	"policy" in _baton_phrases(command)
	_baton_values(command, "--activate") == {input.project.preset}
}

_unknown_subcommand([])

_unknown_subcommand(words) if _has_expansion(words[0])

_unknown_subcommand(words) if {
	strings.any_prefix_match(object.keys(_operator_phrases), $"{words[0]} ")
	_unknown_subcommand_of_group(words)
}

_unknown_subcommand_of_group(words) if count(words) == 1

_unknown_subcommand_of_group(words) if _has_expansion(words[1])

_has_expansion(text) if regex.match(`[$\x60{]`, text)

# baton takes flags anywhere. While it looks for the subcommand, it takes the
# word after a flag for the flag's value, unless it knows that flag as a switch.
_baton_words(command) := [arg |
	some i, arg in command.args
	not startswith(arg, "-")
	not _follows_flag(command.args, i)
]

_follows_flag(args, i) if {
	regex.match(`^(--[^=]+|-[^-])$`, args[i - 1])
	not args[i - 1] in {"--json", "--dry-run", "--remove", "--local", "--user"}
}

# The first word, and the first two, whether or not each flag takes a value.
_baton_phrases(command) := {concat(" ", array.slice(words, 0, n)) |
	some words in {_baton_words(command), [arg | some arg in command.args; not startswith(arg, "-")]}
	words != []
	some n in [1, 2]
}

# What follows each use of a flag: its value, or for a switch the next word or "".
_baton_values(command, flag) := {value |
	some i, arg in command.args
	value := _flag_value(arg, flag, array.slice(command.args, i + 1, i + 2))
}

_flag_value(arg, flag, next) := concat("", next) if arg == flag

_flag_value(arg, flag, _) := trim_prefix(arg, $"{flag}=") if startswith(arg, $"{flag}=")

# A switch counts only where it can be no flag's value, and nothing takes it back.
_baton_switch(command, names) if {
	not strings.any_prefix_match(command.args, [$"{name}=" | some name in names])
	not command.unknown

	some i, arg in command.args
	arg in names
	not _follows_flag(command.args, i)
	not "--" in array.slice(command.args, 0, i)
}

_unhooking_flags := {"--bare", "--safe-mode", "--skip-trust", "--pure", "--ignore-user-config", "--config-dir"}

_unhooking_variables := [
	"CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME",
	"GEMINI_CLI_HOME", "GEMINI_CLI_SYSTEM_SETTINGS_PATH", "OPENCODE_PURE", "OPENCODE_DISABLE_PROJECT_CONFIG",
	"BATON_BIN", "BATON_ROLE", "BATON_POLICY_FAIL_CLOSED", "CLAUDE_AGENT_NAME",
]

_drops_hooks(command) if lib.has_flag(command, _unhooking_flags)

_drops_hooks(command) if {
	some name in _unhooking_variables
	command.env[name]
}

_drops_hooks(command) if {
	some sources in command.flags["--setting-sources"]
	not contains(sources, "project")
}

_drops_hooks(command) if {
	some flag in ["--settings", "--config", "--disable"]
	some value in command.flags[flag]
	contains(lower(value), "hooks")
}

_drops_hooks(command) if {
	regex.match(`^(hooks disable|features disable \w*hooks|config set \w*[hH]ooks)`, concat(" ", command.operands))
}
