# METADATA
# description: What the shell may still do under the regulated preset. All else is refused.
# schemas:
#   - input: schema.call.schema
package baton.regulated

import data.baton.lib

# METADATA
# description: >-
#   The programs that may run. `subcommands` narrows one to those, `never` lists its flags that
#   run other programs or read other files, and each argument must match `arguments`.
allowed := {
	"baton": {},
	"git": {
		"subcommands": {"status", "diff", "add", "commit"},
		"never": {"--config-env", "--exec-path", "--git-dir", "--work-tree", "--no-index", "--ext-diff", "--output"},
	},
	"cat": {},
	"head": {},
	"tail": {},
	"nl": {},
	"wc": {"never": {"--files0-from"}},
	"grep": {},
	"rg": {"never": {"--pre", "--hostname-bin"}},
	"sed": {"arguments": `^(-n|[\d,$]+p|[\w@./-]*[./][\w-]+)$`},
	"ls": {},
	"find": {"never": {"-exec", "-execdir", "-ok", "-okdir", "-delete", "-fls", "-fprint", "-fprint0", "-fprintf"}},
	"cd": {},
	"pwd": {},
	"echo": {},
	"true": {},
	"export": {"arguments": `^BATON_TASK_ID(=|$)`},
	"unset": {"arguments": `^BATON_TASK_ID$`},
}

# METADATA
# description: The variables that a command may set.
variables := {"BATON_TASK_ID"}

# METADATA
# description: The top-level folders, and the kinds of file anywhere, that hold data and not source.
data_folders := {"data", "datasets", "db-dumps", "dumps", "exports", "backups", "uploads", "logs", "records"}

# METADATA
# description: The endings of files that hold data.
data_endings := {
	".csv", ".tsv", ".psv", ".parquet", ".avro", ".orc", ".feather", ".jsonl", ".ndjson", ".xls", ".xlsx", ".db",
	".sqlite", ".sqlite3", ".dump", ".bak", ".log", ".hl7", ".dcm", ".edi", ".mbox", ".gz", ".zip",
}

# METADATA
# description: Each part of the call that is off the list, as {part, why}.
# scope: document
refusals contains {"part": command.text, "why": _objection(command)} if some command in input.commands

refusals contains {"part": _part(effect), "why": _effect_objection(effect)} if some effect in input.effects

refusals contains {"part": part.text, "why": $"a part cannot be read beforehand ({part.why})"} if {
	some part in input.unreadable
	not _fed_by_listed(input.commands[part.command])
}

refusals contains {"part": part.text, "why": $"a part cannot be read beforehand ({part.why})"} if {
	some part in input.unreadable
	not part.command
}

# A bare assignment is no command, yet one to a variable that is already exported steers those after it.
refusals contains {"part": name, "why": $"it would set {name}"} if {
	some name in input.variables
	regex.match(`^(PATH|HOME|PAGER|EDITOR|VISUAL|(LD|DYLD|GIT|BASH|XDG|BATON|RIPGREP)_\w+)$`, name)
	not name in variables
}

_objection(command) := $"{command.program} is not on its list" if {
	not allowed[command.program]
} else := $"it would run through {command.via[0]}" if {
	count(command.via) > 0
} else := $"of {command.program} it allows only {concat(", ", only)}, with no option before them" if {
	only := allowed[command.program].subcommands
	not _starts_with_one(command, only)
} else := $"{command.program} may not take {refused[0]}" if {
	refused := [arg | some arg in command.args; _refused(allowed[command.program], arg)]
	count(refused) > 0
} else := $"it would set {concat(", ", others)}" if {
	others := object.keys(command.env) - variables
	count(others) > 0
} else := "an argument cannot be known beforehand" if {
	command.unknown
	not _fed_by_listed(command)
} else := $"{shown[0]} holds data, not source" if {
	array.slice(command.operands, 0, 1) == ["diff"]
	shown := [operand | some operand in command.operands; _data(regex.replace(operand, `^.*:|^\./`, ""))]
	count(shown) > 0
}

_starts_with_one(command, subcommands) if [arg | some arg in command.args; arg != "--no-pager"][0] in subcommands

_refused(entry, arg) if split(arg, "=")[0] in entry.never

_refused(entry, arg) if {
	pattern := entry.arguments
	not regex.match(pattern, arg)
}

# Agents write a commit's message as -m "$(cat <<EOF …)". The inner command is judged like any other.
_fed_by_listed(command) if {
	command.program == "git"
	command.operands[0] == "commit"
	count(command.fed_by) > 0
}

_fed_by_listed(command) if {
	command.program == "baton"
	count(command.fed_by) > 0
}

_effect_objection(effect) := "it would reach the network" if {
	effect.op == "network"
} else := $"it would {effect.op} {object.get(effect, "rel", effect.path)}" if {
	effect.op != "read"
	not effect.path in _harmless_devices
} else := $"{effect.path} is outside the project" if {
	not effect.rel
	not effect.path in _harmless_devices
} else := $"{effect.rel} holds data, not source" if {
	not _own_work(effect)

	some name in array.concat([effect.rel], object.get(effect, "filter", []))
	_data(name)
}

_harmless_devices := {"/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr"}

# Staging a file shows none of it.
_own_work(effect) if {
	command := lib.command_of(effect)
	command.program == "git"
	command.operands[0] == "add"
}

_data(path) if split(lower(path), "/")[0] in data_folders

_data(path) if strings.any_suffix_match(lower(path), data_endings)

_part(effect) := command.text if {
	command := lib.command_of(effect)
} else := ""
