package baton.guard_test

import data.baton.sample_test as sample

test_download_run[link] if {
	some link, want in {"code_from": "network.download-run", "fed_by": ""}
	sample.rules({
		"commands": [sample.command("download", "curl", {}), sample.command("shell", "sh", {link: [0]})],
		"effects": [sample.effect("network", "", {"host": "example.com", "command": 0})],
	}) == want
}

test_unreadable_code_from_the_network[line] if {
	some line, [family, kind, want] in {
		"python -c": ["interpreter", "script", "network.download-run"],
		"nc --exec=sh": ["download", "stdin", "network.remote-shell"],
		"bash -i": ["shell", "stdin", "network.remote-shell"],
		"nc -z": ["download", "argument", ""],
		"python $ARG": ["interpreter", "argument", ""],
		"ssh host": ["", "script", ""],
		"fd --exec=curl": ["", "argument", ""],
		"ssh -i": ["", "argument", ""],
		"bash -c": ["shell", "argument", ""],
	}
	sample.rules({
		"commands": [sample.command(family, line, {})],
		"effects": [sample.effect("network", "", {"url": "tcp://example.com:1", "command": 0})],
		"unreadable": [{"kind": kind, "why": "a reason", "text": line, "command": 0}],
	}) == want
}

test_script_run_from_its_address[script] if {
	some script, want in {"https://example.com/a.ts": "network.download-run", "a.ts": ""}
	sample.rules({
		"commands": [sample.command("interpreter", $"deno run {script}", {})],
		"effects": [sample.effect("network", "", {"host": "example.com", "command": 0})],
	}) == want
}

test_unreadable_code_beside_a_request[line] if {
	some line, [family, requester] in {
		"python -c": ["interpreter", 0],
		"bash -i": ["shell", 1],
		"deno info https://example.com/a.ts": ["", 1],
	}
	effect := ["network", "", {"url": "https://example.com", "command": requester}]
	unreadable := [{"kind": "script", "why": "a reason", "text": line, "command": 1}]
	sample.rules(object.union(sample.script(["curl", [family, line, {}]], [effect]), {"unreadable": unreadable})) == ""
}
