package baton.guard

import data.baton.lib

# A command that is stored in git's configuration, such as an alias, is among the call's
# commands, and the other rules judge it. This rule is for what is stored as a path.

# METADATA
# title: Git's hooks or settings taken from elsewhere
# description: Git would skip the project's hooks, or run commands that no call shows, from then on.
# custom:
#   id: git.config-redirect
#   action: ask
#   instead: Keep hooks in the project, as in `git config core.hooksPath .githooks`.
#   stops: ["git config core.hooksPath /dev/null", "git config --global include.path /tmp/more"]
#   passes: ["git config core.hooksPath .githooks", "git config --unset core.hooksPath"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"git-config" in input.traits

	some command in lib.by_family["git-config"]
	not _in_scratch_repository(command)

	some i, key in command.operands
	place := command.operands[i + 1]
	_leaves_project(lower(key), trim_prefix(place, $"{input.project.root}/"))

	reason := $"This would point git's {key} outside the project."
}

_leaves_project("core.hookspath", place) if regex.match(`^([/~$]|$)|\.\.`, place)

# An included file's path starts in .git, so one step up is still the project.
_leaves_project(key, place) if {
	regex.match(`^include(if\..*)?\.path$`, key)
	regex.match(`^[/~$]|\.\./\.\.`, place)
}
