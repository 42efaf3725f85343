package baton.guard

import data.baton.lib

# METADATA
# title: Work while the policy has drifted
# description: A file that enforces policy differs from the manifest, so no one has vouched for the rules in force.
# custom:
#   id: integrity.drift
#   action: deny
#   instead: >-
#     Run `baton integrity verify`, and show the user what it reports. They can restore
#     the files, or review them and run baton integrity record.
findings contains lib.finding(rego.metadata.rule(), reason) if {
	"drift" in input.traits

	not recovery

	named := concat(", ", array.slice(input.project.drift, 0, 5))
	more := {true: " and more", false: ""}[count(input.project.drift) > 5]
	reason := $"The integrity check finds drift in {named}{more}, so only reads pass."
}

# METADATA
# description: >-
#   Holds if the call only reads, or runs the commands that diagnose baton. Such a
#   call passes drift and a policy that cannot be loaded; every other rule still holds for it.
# scope: document
recovery if input.tool.kind in {"read", "search", "list"}

recovery if {
	input.tool.kind == "shell"
	every part in input.unreadable {
		part.kind == "argument"
	}
	every effect in input.effects {
		_leaves_no_trace(effect)
	}
	every command in input.commands {
		not command.remote
		not command.env
		_only_looks(command)
	}
}

_leaves_no_trace(effect) if effect.op in {"read", "execute"}

_leaves_no_trace(effect) if regex.match(`^/dev/(null|stdout|stderr)$`, object.get(effect, "named", effect.path))

# A program that the table does not know has no effects, so only these count as reading.
_looking_programs := {
	":", "[", "basename", "bash", "cat", "cd", "cmp", "cut", "diff", "dirname", "echo", "egrep", "false", "fgrep", "file",
	"find", "grep", "head", "jq", "ls", "nl", "printf", "pwd", "readlink", "realpath", "rg", "sh", "sha256sum", "shasum",
	"sort", "stat", "tail", "test", "tr", "tree", "true", "uniq", "wc", "which",
}

_looking_git := {"blame", "diff", "log", "ls-files", "rev-parse", "show", "status"}

_diagnosing := [["doctor"], ["explain"], ["help"], ["integrity", "verify"], ["integrity", "record"]]

_only_looks(command) if {
	command.program in _looking_programs
	not strings.any_prefix_match(command.args, ["--pre=", "--compress-program", "--hostname-bin"])
	not "--pre" in command.args
}

_only_looks(command) if {
	command.program == "sed"
	command.args[0] == "-n"
	regex.match(`^[\d,$]+p$`, command.args[1])
	not strings.any_prefix_match(array.slice(command.args, 2, count(command.args)), "-")
}

_only_looks(command) if {
	command.program == "git"
	command.operands[0] in _looking_git
	not strings.any_prefix_match(command.args, ["-c", "--config", "--exec-path", "--output", "--ext-diff"])
}

_only_looks(command) if {
	some entry in _diagnosing
	_begins(_role_words(command), array.concat(["baton"], entry))
}
