# METADATA
# description: Whether a command may run in the sandbox, and what it may see and write there.
# schemas:
#   - input: schema.sandbox.schema
package baton.gates.sandbox

# METADATA
# description: Why the command is refused ("" if it is not), whose confirmation it lacks, and what to tell the user.
verdict := {"refused": concat("; ", _refusals), "needs": sort(_needs), "notices": sort(_notices)}

# METADATA
# description: The gates of every loaded pack.
pack_gates := [{"origin": $"pack:{name}", "gate": gate.id, "command": gate.command} |
	some name, files in data.workspace.packs
	some gate in files.gates.gates
	is_string(gate.id)
	is_string(gate.command)
]

_command := input.command

_pack := trim_prefix(_command.origin, "pack:")

_foreign if foreign(_command.origin, _command.installed)

# METADATA
# scope: document
# description: >-
#   True for a command from outside the project. A pack that was written in the project is
#   the project's own, and one that is no longer there may have been anyone's.
foreign(origin, installed) if trim_prefix(origin, "pack:") in installed

foreign(origin, _) if {
	not origin in {"", "local", "project"}
	not data.workspace.packs[trim_prefix(origin, "pack:")]
}

# No confirmation lifts an objection, so none is asked for beside one.
_refusals := sort(_objections) if {
	count(_objections) > 0
} else := [ask | some who, ask in _asks; who in _needs]

# Nobody is there to answer a rule that asks.
_objections contains $"the guard's rule {finding.rule} stops it: {trim_suffix(finding.reason, ".")}" if {
	some finding in _command.findings
	finding.action in {"deny", "ask"}
	not _moot(finding)
}

_objections contains $"it comes from the pack {_pack}, and cannot be isolated: {_command.not_isolated}" if {
	_foreign
	_command.not_isolated != ""
}

_objections contains "it could write to the whole disk; run it from a project's folder" if _command.root == "/"

_objections contains $"{_command.dir} is outside the worktree" if {
	not startswith(_as_folder(_command.dir), _as_folder(_command.root))
}

# These ask about secrets in the environment, and an isolated command has none within reach.
_moot(finding) if {
	_command.not_isolated == ""
	finding.action == "ask"
	finding.rule in {"secrets.variable-read", "secrets.variable-echo", "secrets.variable-search"}
}

_as_folder(path) := $"{trim_suffix(replace(path, `\`, "/"), "/")}/"

_needs contains "operator" if {
	count(_objections) == 0
	_foreign
	not _command.operator_confirmed
}

_needs contains "auditor" if {
	count(_objections) == 0
	_foreign
	upper(_command.risk) in {"HIGH", "CRITICAL"}
	not _command.auditor_confirmed
}

_asks["operator"] := $"an operator must confirm this pack's command once: baton sandbox confirm {_pack}"

_asks["auditor"] := $"in a {upper(_command.risk)} run the auditor must confirm a command from the pack {_pack}"

_notices contains $"the command is not isolated from the network or your files: {_command.not_isolated}" if {
	_refusals == []
	_command.not_isolated != ""
}

_notices contains "the memory limit is not enforced on this system" if {
	_refusals == []
	not _command.limits_memory
}

_notices contains $"{finding.rule}: {finding.reason}" if {
	some finding in _command.findings
	finding.action == "warn"
}
