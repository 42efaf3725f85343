# METADATA
# description: Builds the inputs of the guard's tests. The project is /home/dev/app.
package baton.sample_test

import data.baton.guard

project := {"root": "/home/dev/app", "cwd": "/home/dev/app", "home": "/home/dev", "temp": ["/tmp"], "presets": []}

# METADATA
# description: A command from its words. Flags are in their canonical spelling, with any value after "=".
command(family, line, more) := object.union(
	{
		"program": words[0], "family": family, "args": args, "text": line, "via": [], "cwd": "/home/dev/app",
		"operands": [arg | some arg in args; not startswith(arg, "-")],
		"flags": {parts[0]: array.slice(parts, 1, 2) | some arg in args; startswith(arg, "-"); parts := _cut(arg)},
	},
	more,
) if {
	words := split(line, " ")
	args := array.slice(words, 1, count(words))
}

_cut(arg) := array.slice(regex.find_all_string_submatch_n(`^([^=]+)=(.*)`, arg, 1)[0], 1, 3) if {
	contains(arg, "=")
} else := [arg]

# METADATA
# description: An effect. A relative path is in the project.
effect(op, path, more) := object.union({"op": op, "path": path}, more) if {
	regex.match(`^(/|$)`, path)
} else := object.union({"op": op, "path": trim_suffix($"/home/dev/app/{path}", "/."), "rel": path}, more)

# METADATA
# description: The input for a call with these facts, and the flat lists that follow from them.
call(facts) := object.union(
	{
		"tool": {"kind": "shell", "input": {}}, "actor": {"role": "", "agent": ""}, "project": project,
		"commands": [], "effects": [], "unreadable": [],
		"programs": sort({c.program | some c in facts.commands}),
		"ops": sort({e.op | some e in facts.effects}),
		"traits": sort(union({
			{c.family | some c in facts.commands},
			{"content" | facts.effects[_].content},
			{"outside-write" | some e in facts.effects; e.op == "write"; not e.rel; e.path != "/dev/null"},
			{"unreadable" | facts.unreadable},
		})),
	},
	facts,
)

# METADATA
# description: The ids of the rules that object to a call with these facts, in order and joined by spaces.
rules(facts) := concat(" ", {finding.rule | some finding in findings(facts)})

# METADATA
# description: Their reasons, likewise.
reasons(facts) := concat(" ", {finding.reason | some finding in findings(facts)})

findings(facts) := found if {
	given := call(facts)
	found := guard.findings with input as given # regal ignore:with-outside-test-context
}

# METADATA
# description: The paths on which the rules want git's word, from the project's root.
git_paths(facts) := {trim_prefix(path, "/home/dev/app/") | some path in paths} if {
	given := call(facts)
	paths := guard.git_paths with input as given # regal ignore:with-outside-test-context
}

# METADATA
# description: The facts of a script. A command is a line, or [family, line, more]. An effect is [op, path, more].
script(commands, effects) := {
	"commands": [_command_from(row) | some row in commands],
	"effects": [effect(op, path, more) | some [op, path, more] in effects],
}

_command_from(row) := command("", row, {}) if {
	is_string(row)
} else := command(row[0], row[1], row[2])

# METADATA
# description: The rules that object to a script.
on_script(commands, effects) := rules(script(commands, effects))

# METADATA
# description: The rules that object to one command.
on_command(family, line) := rules({"commands": [command(family, line, {})]})

# METADATA
# description: The rules that object to one effect.
on_effect(op, path, more) := rules({"effects": [effect(op, path, more)]})

# METADATA
# description: The rules that object to one effect of one command.
on_effect_of(line, op, path, more) := rules({
	"commands": [command("", line, {})],
	"effects": [effect(op, path, object.union(more, {"command": 0}))],
})
