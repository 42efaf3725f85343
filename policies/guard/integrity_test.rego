package baton.guard_test

import data.baton.sample_test as sample

default drift_stops(_) := false

drift_stops(fields) if {
	drifted := {"traits": ["drift"], "project": {"drift": [".claude/baton.json"]}}
	self_rules("integrity.", object.union(fields, drifted)) == {"integrity.drift"}
}

test_drift_by_tool[kind] if {
	some kind, stops in {"read": false, "search": false, "list": false, "write": true, "mcp": true, "fetch": true}

	drift_stops({"tool": {"kind": kind}}) == stops
}

test_drift_by_command[text] if {
	some text, stops in {
		"cat a": false,
		"sed -n 1,20p a": false,
		"git diff .claude": false,
		"baton doctor": false,
		"baton --json integrity verify": false,
		"baton integrity record": false,
		"baton except add x": true,
		"make test": true,
		"git commit": true,
		"git diff --output=a": true,
		"rg --pre ./run x": true,
		"sed -n 1p -e 1e a": true,
		"rg --pre=./run x": true,
		"make -n 1p": true,
		"sed -i 1p a": true,
		"sed -n 1e a": true,
		"terraform show": true,
		"brew doctor": true,
	}

	drift_stops(self_command(text, {})) == stops
}

test_drift_by_effect[path] if {
	some path, stops in {"/dev/null": false, "/repo/a": true}

	drift_stops(object.union(self_command("cat a", {}), self_effect("write", path, {}))) == stops
}

test_drift_lets_a_command_read if not drift_stops(self_effect("read", "/repo/a", {}))

test_drift_by_unreadable_part[kind] if {
	some kind, stops in {"argument": false, "program": true}

	drift_stops({"unreadable": [{"kind": kind, "why": "w", "text": "t"}]}) == stops
}

test_drift_stops_a_read_that_may_run_something_else[name] if {
	some name, fields in {"elsewhere": {"remote": true}, "with a variable set": {"env": {"GIT_PAGER": "./run"}}}
	drift_stops(self_command("git log", fields))
}

test_drift_names_five_files[want] if {
	some want, files in {"d, e, so": "a b c d e", "d, e and more, so": "a b c d e f"}
	facts := {"traits": ["drift"], "tool": {"kind": "write"}, "project": {"drift": split(files, " ")}}
	contains(sample.reasons(facts), want)
}
