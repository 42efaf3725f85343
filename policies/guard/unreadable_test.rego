package baton.guard_test

import data.baton.sample_test as sample

test_unreadable[name] if {
	some name, [kind, text, presets, want] in {
		"limit": ["limit", "f", [], "unreadable.limit"],
		"destructive": ["program", "$RM -rf ~", [], "unreadable.destructive"],
		"broken quote": ["syntax", `git reset --hard "`, [], "unreadable.destructive"],
		"compiler": ["program", "$CC -o app", [], ""],
		"compiler, strict": ["program", "$CC -o app", ["security"], "unreadable.strict"],
		"compiler, under the base preset": ["program", "$CC -o app", ["standard_dev"], ""],
		"an argument that only sounds so": ["argument", "$note rm -rf", [], ""],
	}
	part := {"kind": kind, "why": "a reason", "text": text}

	sample.rules({"unreadable": [part], "project": {"presets": presets}}) == want
}

test_unreadable_argument_under_a_strict_preset[line] if {
	some line, [family, op, want] in {
		"psql $URL": ["sql", "execute", "unreadable.strict"],
		"rm $FILE": ["", "delete", "unreadable.strict"],
		"ls $DIR": ["", "execute", ""],
	}
	sample.rules({
		"commands": [sample.command(family, line, {})],
		"effects": [sample.effect(op, "a", {"command": 0})],
		"unreadable": [{"kind": "argument", "why": "a reason", "text": line, "command": 0}],
		"project": {"presets": ["infrastructure"]},
	}) == want
}

test_decoded_code[source] if {
	some source, want in {"base64 -d": "unreadable.encoded", "ssh-agent -s": ""}
	sample.rules({
		"commands": [sample.command("", source, {}), sample.command("shell", "sh", {"code_from": [0]})],
		"unreadable": [{"kind": "stdin", "why": "a reason", "text": "sh", "command": 1}],
	}) == want
}

test_strict_preset_and_a_delete_nearby[name] if {
	facts := sample.script(["rm $F", "rm b", "ls $DIR"], [["delete", "a", {"command": i}] | some i in [0, 1]])
	some name, [at, want] in {"its own": [0, "unreadable.strict"], "another's": [2, ""]}
	sample.rules(object.union(facts, {
		"unreadable": [{"kind": "argument", "why": "a reason", "text": "$F", "command": at}],
		"project": {"presets": ["security"]},
	})) == want
}

test_only_a_decoder_that_feeds_the_shell_counts[name] if {
	unreadable := [{"kind": "stdin", "why": "a reason", "text": "sh", "command": 2}]
	some name, [sources, want] in {"in the pipe": [[0, 1], "unreadable.encoded"], "before it": [[1], ""]}
	facts := sample.script(["base64 -d", "cat", ["shell", "sh", {"code_from": sources}]], [])
	sample.rules(object.union(facts, {"unreadable": unreadable})) == want
}
