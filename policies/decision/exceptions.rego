package baton.decision

# A lasting exception is used before a once-only one is spent.
_exception_for(f) := [exception |
	some once in [false, true]
	some exception in data.workspace.config.exceptions
	lower(exception.rule) == lower(f.rule)
	_once(exception) == once
	_may_except(exception, f)
	not _expired(exception)
	_unspent(exception)
	_path_in_scope(exception, f)
	_command_in_scope(exception, f)
][0]

_once(exception) := object.get(exception, "once", false)

_may_except(_, f) if not _locked(f.rule)

# The user's locks hold against projects, not against the user.
_may_except(exception, f) if {
	exception.source == "user"
	_locked_by(f.rule) == "user"
}

_expired(exception) if _past(exception.expires)

_past(moment) if time.parse_rfc3339_ns(moment) <= time.parse_rfc3339_ns(input.now)

_unspent(exception) if not exception.spent

# A second hook that fires for the same call gets the same answer.
_unspent(exception) if {
	exception.spent.call == input.use.call
	not input.use.hook in exception.spent.hooks
	not _past(exception.spent.until)
}

_path_in_scope(exception, _) if not exception.path

_path_in_scope(exception, f) if {
	some path in _spellings(exception.path, f.path, input.root)
	_path_matches(exception, path)
}

# A relative scope never reaches outside the project.
_spellings(scope, path, root) := {path} if {
	regex.match(`^(/|[A-Za-z]:/)`, scope)
} else := {"."} if {
	path == root
} else := {trim_prefix(path, $"{root}/")} if {
	startswith(path, $"{root}/")
}

_path_matches(exception, path) if exception.path == path

_path_matches(exception, path) if startswith(path, $"{exception.path}/")

# A once-only scope is literal, because baton suggests it from the text of a call.
_path_matches(exception, path) if {
	not exception.once
	path != "."
	some pattern in {exception.path, trim_prefix(exception.path, "**/")}
	some ending in ["", "/**"]
	glob.match($"{pattern}{ending}", ["/"], path)
}

_command_in_scope(exception, _) if not exception.command

_command_in_scope(exception, _) if _command_matches(exception, trim_space(input.command))

# In a longer script the scope covers its own command alone, and only where the
# rest of the script has not changed what that command would do.
_command_in_scope(exception, f) if {
	same := [command | some command in input.commands; command.text == f.part]
	same != []
	every command in same {
		_runs_as_written(command)
		_command_matches(exception, command.text)
	}
}

_runs_as_written(command) if {
	command.cwd == input.cwd
	count(command.via) == 0
	not command.env
	not command.unknown
	not command.fed_by
	not regex.match(`[$\x60]`, command.text)
}

_command_matches(exception, text) if exception.command == text

# A "*" stands for part of one plain name: no blank, slash, flag or shell syntax.
_command_matches(exception, text) if {
	not exception.once
	literals := [regex.replace(literal, `[\\.+?()|\[\]{}^$]`, `\$0`) | some literal in split(exception.command, "*")]
	regex.match($`^{concat(`(\w[\w.@=,-]*)?`, literals)}$`, text)
}
